"""Django settings. Everything that an operator can change comes from the environment."""

import zoneinfo
from pathlib import Path

import django_stubs_ext
from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from accounts.settings import *  # noqa: F403
from ops import environment, provider_settings

django_stubs_ext.monkeypatch()
# Use the pinned `tzdata` alone. A laptop's own zones may be years old, and two machines must agree.
zoneinfo.reset_tzpath(to=[])

BASE_DIR = Path(__file__).resolve().parent.parent
# The wheel keeps templates/ and static/ here, so that they stay out of the top of site-packages.
_packaged = BASE_DIR / "config" / "assets"
_checkout = None if _packaged.exists() else BASE_DIR
_assets = _checkout or _packaged
DATA_DIR = environment.data_dir(_checkout)
TURN_MAIL_DELAY = environment.number("TURN_MAIL_DELAY", 120, most=24 * 60 * 60)
WEB_PROCESSES = environment.number("WEB_PROCESSES", 1, least=1, most=64)
WEB_THREADS = 4

_site = environment.site_url()
_https = _site.scheme == "https"
SITE_URL = _site.geturl()
ALLOWED_HOSTS = [split_domain_port(_site.netloc)[0], "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
ACCOUNT_SIGNUP_ENABLED = environment.switch("SIGNUP_OPEN", True)
SIGNUP_NEEDS_INVITATION = not (_https or environment.text("SIGNUP_OPEN"))
OPEN_PLAY = environment.switch("OPEN_PLAY", True)
_providers = provider_settings.apps(_site)
SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": _providers}}

# The server speaks plain HTTP, so an https site has at least one proxy in front of it.
ALLAUTH_TRUSTED_PROXY_COUNT = environment.number("TRUSTED_PROXIES", int(_https), most=9)
if ALLAUTH_TRUSTED_PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_SSL_REDIRECT = _https and ALLAUTH_TRUSTED_PROXY_COUNT > 0
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _https else 0
# Over plain HTTP, as on a classroom's network, browsers reject this header with an error.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
# HSTS for subdomains and preloading bind a school's whole domain, which is not ours to do.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Leagues open at 08:00 by default, and at that time of day Django takes it for a frozen "now".
SILENCED_SYSTEM_CHECKS += ["fields.W161"]

DEBUG = False
WSGI_APPLICATION = "config.wsgi.application"
ROOT_URLCONF = "config.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "privacy",
    "ops",
    "moderation",
    "lobby",
    "schools",
    "leagues",
    "puzzles",
    "disputes",
    "games",
    "presses",
    "accounts",
    "notifications",
    "core",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    *(["allauth.socialaccount.providers.openid_connect"] if _providers else []),
    "django_htmx",
    "template_partials",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.expired_sign_in_middleware",
    "accounts.middleware.eager_user_middleware",
    "accounts.other_tabs.other_tabs_middleware",
    "accounts.idle.shared_device_middleware",
    "accounts.middleware.time_zone_middleware",
    "core.request_sizes.size_middleware",
    "core.middleware.nul_in_url_middleware",
    "presses.middleware.SecondPressMiddleware",
]
CSRF_FAILURE_VIEW = "presses.views.csrf_failure"

# Class lists never touch the disk. One may be pasted whole, and a whole class may be ticked.
# `core.request_sizes` allows every other page far less.
FILE_UPLOAD_HANDLERS = ["schools.imports.uploads.MemoryOnlyUploadHandler"]
DATA_UPLOAD_MAX_MEMORY_SIZE = 6 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5100

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# One more thread reads the changes for live pages.
DATABASES = {"default": environment.database(DATA_DIR, threads=WEB_THREADS + 1)}
SECRET_KEY = environment.secret_key(DATA_DIR, may_generate=environment.is_new(DATABASES["default"]))

globals().update(environment.email())
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = SERVER_EMAIL = environment.from_email(_site)
REPLY_ADDRESS = environment.reply_address()
INBOX_URL = environment.inbox_url()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {
            "class": "core.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "INFO"},
    "loggers": {
        # Django's own handlers would mail error reports that quote the request.
        "django": {"handlers": [], "level": "WARNING"},
        # A refused or mistyped address is not a fault, and may be a private link.
        "django.request": {"level": "ERROR"},
        "psycopg": {"level": "WARNING"},
        "imapclient": {"level": "WARNING"},  # Below that, it logs the mail that it fetches.
    },
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "object-src": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "core.static_files.StaticFilesStorage"}}
WHITENOISE_KEEP_ONLY_HASHED_FILES = True
