"""The reasons that the site offers or gives.

They hold no digit and no word that could be a secret, such as "clue", "turn" or "game". Choosing
other words when one happened to be the secret would itself give it away.
"""

from django.utils.translation import gettext as _

from disputes.models import Case
from disputes.rules import Decision


def usual_reason(case: Case, decision: Decision) -> str:
    match decision:
        case Decision.STANDARD:
            return _("A count was wrong. It has now been put right.")
        case Decision.DISMISS if case.is_dispute:
            # The same whether or not a miscount is left, which the players must not be told.
            return _("The count stands as it was.")
        case Decision.DISMISS:
            return _("No wrong was found.")
        case Decision.REPLAY:
            return _("Another try is the right answer.")
        case Decision.VOID:
            return _("There can be no result.")
        case _:
            return _("The referee has decided the result.")


def owned_up() -> str:
    return _("A wrong count was admitted. It has now been put right.")


def chose_replay() -> str:
    return _("After a wrong count, a casual game may be started again.")
