from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused


def findable_players() -> QuerySet[User]:
    """The people whom anyone may look up. A pupil reads as if there were no such name."""
    return User.objects.filter(is_pupil=False, is_active=True)


def find_player(username: str) -> User:
    if player := findable_players().filter(username__iexact=username).first():
        return player
    raise Refused(_("Nobody here is called %(name)s. Check the spelling.") % {"name": username})
