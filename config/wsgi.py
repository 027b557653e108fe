import os

from django.core.wsgi import get_wsgi_application

from config.supervisor import end_with_web_server

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

end_with_web_server()
application = get_wsgi_application()
