from io import StringIO

from django.core.management import call_command


def run(*arguments):
    call_command(*map(str, arguments), stdout=(said := StringIO()))
    return said.getvalue().strip()
