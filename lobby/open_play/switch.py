from django.conf import settings


def is_on() -> bool:
    """Whether the operator lets strangers find each other. It makes no query."""
    return bool(settings.OPEN_PLAY)
