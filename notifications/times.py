from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _


def moment_in_words(moment: datetime) -> str:
    """A time in the reader's zone, with the zone named: "Mon 5 Jan, 16:00 (Europe/London)"."""
    local = timezone.localtime(moment)
    zone = str(local.tzinfo).replace("_", " ")
    if (local.hour, local.minute) != (0, 0):
        return f"{date_format(local, _('D j M, H:i'))} ({zone})"
    # Days off put many deadlines here, and "Friday, 00:00" reads as if Friday were still to play.
    day = date_format(local - timedelta(days=1), _("D j M"))
    return _("%(day)s, midnight (%(zone)s)") % {"day": day, "zone": zone}
