"""What rated games leave behind."""

from django.utils.translation import gettext_lazy as _

from privacy.inventory.shapes import About, Holding, Table

RATINGS = Holding(
    about=About.ADULTS,
    title=_("Ratings"),
    what=_("A rating after each rated game, and any wish to stay off the leaderboard."),
    why=_("To pair players of like strength, and to show progress."),
    who=_(
        "The player. Signed-in adults see a settled rating on the leaderboard, unless its owner"
        " stays off it."
    ),
    how_long=_(
        "As long as the games, because opponents' ratings rest on it. An erased player's has no"
        " name, and is shown to nobody."
    ),
    tables=(
        Table(
            "lobby.Rating",
            whose="player",
            exported="player mean doubt games",
            workings="game finished_at is_current",
            erasure_keeps="mean doubt games",
        ),
        Table("lobby.LeaderboardOptOut", whose="player", exported="player"),
    ),
)
