"""What meeting strangers leaves behind, besides challenges and games."""

from django.utils.translation import gettext_lazy as _

from privacy.inventory.shapes import About, Holding, Table

STRANGERS = Holding(
    about=About.ADULTS,
    title=_("Play someone"),
    what=_(
        "That you are waiting for a game, and the set phrases that you send in one. Whether you"
        " have lately abandoned several games is worked out from their results."
    ),
    why=_("To pair you with someone, and to keep out for a while anyone who spoils games."),
    who=_(
        "While you wait, your username is shown to confirmed accounts, except where either of you"
        " has blocked the other. Phrases are shown to the game's players. Pupils take no part."
    ),
    how_long=_("Phrases stay with the game until you delete your account."),
    tables=(Table("lobby.Remark", whose="author", exported="author game phrase said_at"),),
)
