import gc
import os

from django.core.wsgi import get_wsgi_application

from config.supervisor import end_with_web_server

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

end_with_web_server()
application = get_wsgi_application()

# What start-up made lives for good, and most of what a request makes is freed as it ends. By
# default the collector would stop to look through both several times in every page.
gc.freeze()
gc.set_threshold(10_000)
