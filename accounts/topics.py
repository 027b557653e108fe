"""The topics of `core.live` that are about a person."""


def affairs_of(user_id: int) -> str:
    """Their games, challenges and invitations. It hears only of what they may see."""
    return f"affairs/{user_id}"


def sign_ins_of(user_id: int) -> str:
    """One of their sign-ins may have ended."""
    return f"sign-ins/{user_id}"
