"""What differs in the demo. `sandbox` chooses this module and gives it its data folder."""

from config.settings import *  # noqa: F403
from config.settings import DATABASES

IS_DEMO = True

# Browsers share cookies between the ports of a host, where a real site may be running.
SESSION_COOKIE_NAME = "demo_sessionid"
CSRF_COOKIE_NAME = "demo_csrftoken"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

# Nothing here outlives the run, so start-up waits neither for the disk nor for compression.
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
STATIC_ROOT = None  # type: ignore[assignment]
WHITENOISE_USE_FINDERS = True
