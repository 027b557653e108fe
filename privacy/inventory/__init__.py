"""All the personal data that the site holds.

The privacy notice and each school's pack print it. `tests/privacy/` holds it against the models,
and against what downloading and erasing really do.
"""

from privacy.inventory import (
    accounts,
    daily,
    homework,
    lessons,
    open_play,
    organising,
    play,
    pupils,
    ratings,
)
from privacy.inventory.shapes import About, Holding, Table

__all__ = ["HOLDINGS", "About", "Holding", "Table"]

HOLDINGS = (
    pupils.RECORD,
    homework.HOMEWORK,
    accounts.ACCOUNT,
    accounts.MAIL,
    play.GAMES,
    play.REVIEWS,
    daily.PUZZLES,
    lessons.IDEAS,
    ratings.RATINGS,
    play.TEAMS,
    play.DISPUTES,
    play.CHALLENGES,
    open_play.STRANGERS,
    organising.SCHOOLS,
    organising.LEAGUES,
    organising.REFEREES,
    organising.STAFF,
    organising.MODERATION,
    accounts.SIGN_INS,
)
