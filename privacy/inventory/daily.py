"""What the daily puzzle leaves behind."""

from django.utils.translation import gettext_lazy as _

from privacy.inventory.shapes import About, Holding, Table

PUZZLES = Holding(
    about=About.EVERYONE,
    title=_("Daily puzzles"),
    what=_(
        "The dates played, the guesses and the time zone. A visitor's are kept under a random"
        " cookie, with no name."
    ),
    why=_("To let a player finish a puzzle, and to show their streak."),
    who=_("The player. A school's download has how many guesses its pupils took."),
    how_long=_(
        "Until the account is erased. A visitor's go %(daily_visitors)s after they last began one,"
        " or when they ask, and go back no more than %(daily_history)s from that one."
    ),
    tables=(
        Table(
            "puzzles.DailyGame",
            whose="user",
            exported="user time_zone guesses gave_up",
            workings="secret visitor kept_until on_shared_device",
        ),
    ),
)
