from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _


def moment_in_words(moment: datetime) -> str:
    """A time in the reader's zone, with the zone named: "Mon 5 Jan, 16:00 (Europe/London)"."""
    zone = timezone.get_current_timezone_name().replace("_", " ")
    return f"{date_format(timezone.localtime(moment), _('D j M, H:i'))} ({zone})"
