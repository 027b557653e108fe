"""The topics of `core.live` that are about a school."""


def homework_in(school_id: int) -> str:
    """What its teachers see of homework. A whole school's, since a pupil's name is the school's."""
    return f"homework/{school_id}"
