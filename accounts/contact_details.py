"""Spotting a name that tells a stranger how to get in touch. What it misses can be reported."""

import re

APPS = (
    r"discord|gmail|hotmail|instagram|snapchat|telegram|tiktok|whatsapp"
    r"|(?<![a-z])(insta|kik|snap)(?![a-z])"
)
IN_A_TITLE = re.compile(rf"{APPS}|@|://|\bwww\b|\w\.[a-z]{{2,}}\b|(\d[ .()-]*){{9}}")
# Narrower, because "ann.lee" and a pupil number are ordinary usernames.
IN_A_USERNAME = re.compile(rf"{APPS}|\bwww\.|\.(com|net|org|uk|io|gg|me|tv|xyz)(?![a-z])")
PHONE_NUMBER = re.compile(r"(?<!\d)(0\d{9,10}|(1|44)?[2-9]\d{9})(?!\d)")


def in_title(name: str) -> bool:
    """Of a team or a league."""
    return bool(IN_A_TITLE.search(name.lower()))


def in_username(name: str) -> bool:
    return bool(
        IN_A_USERNAME.search(name.lower()) or PHONE_NUMBER.search(re.sub(r"[_.-]", "", name))
    )
