"""Login cards and the links in mail are made from the secret key, so a lost one is not replaced."""

import django
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import connection

from ops import environment

LOST = """\
The database holds a site, but its secret key is not in {path}.
A new key would end every login card and every link in mail, so nothing was done.
Put the file back, set SECRET_KEY to the key, or take it from one of this site's backups:
  bulls-and-cows restore --key-only BACKUP.zip
If it is gone for good, write 50 random characters in that file, and print new cards."""


def is_missing() -> bool:
    try:
        return not settings.SECRET_KEY
    except ImproperlyConfigured:
        return True


def make_unless_lost() -> None:
    django.setup()
    from ops import startup  # It reads models.

    startup.check_database()
    # Accounts first: a server that starts alongside writes the key before it makes any.
    holds_a_site = _has_accounts()
    settings.SECRET_KEY = environment.secret_key(settings.DATA_DIR, may_generate=not holds_a_site)
    if is_missing():
        raise CommandError(LOST.format(path=environment.key_file(settings.DATA_DIR)))


def _has_accounts() -> bool:
    users = get_user_model()
    return users._meta.db_table in connection.introspection.table_names() and users.objects.exists()
