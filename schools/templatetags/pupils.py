from django import template

from accounts.models import User
from accounts.names import names_seen_by

register = template.Library()


@register.filter
def own_name(user: User) -> str:
    """A pupil's real name costs one query, and anyone else's none."""
    return names_seen_by(user, [user])[user.pk]
