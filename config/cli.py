"""The entry point behind `manage.py` and the installed `bulls-and-cows` command."""

import os
import sys
from contextlib import nullcontext
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from config.demo import sandbox


def main() -> None:
    with sandbox.entered() if sandbox.is_asked_for(sys.argv[1:]) else nullcontext():
        _run_command()


def _run_command() -> None:
    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings"))
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(sys.argv)
