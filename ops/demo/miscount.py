"""A clue counted wrongly by hand, which waits for an adjudicator."""

from datetime import datetime, timedelta

from django.contrib.auth.models import Group
from django.urls import reverse

from disputes.models import Preset
from disputes.services import opening
from disputes.services.texts import Words
from games.rules import Clue, Options
from ops.demo.people import Person, sign_up
from ops.demo.playing import challenge


def build(now: datetime) -> list[Person]:
    joined = now - timedelta(days=30)
    judge = sign_up("judith", "an adjudicator", joined, is_staff=True)
    judge.user.groups.add(Group.objects.get(name="Adjudicators"))
    admin = sign_up("amara", "the administrator", joined, is_staff=True, is_superuser=True)
    wronged = sign_up("priya", "guessed 1234 and has questioned the clue", joined)
    offender = sign_up("oscar", "hides 4271, and gave Priya one cow too few", joined)

    start = now - timedelta(hours=3)
    board = challenge(wronged.user, offender.user, ("8605", "4271"), start, Options(by_hand=True))
    board.guess(board.mover, "1234", counted_as=Clue(bulls=1, cows=1))
    board.play("1357", "5678", "2468", "1290", "9680", "7214", "8506")
    words = Words(Preset.DOES_NOT_FIT, "7214 has all four digits, so 1234 must have three.")
    game = opening.question(
        game_id=board.game_id, player=wronged.user, number=1, words=words, now=board.later()
    )

    wronged.pages = {"Her stopped game": board.path}
    offender.pages = {"Where he can own up": board.path}
    judge.pages = {"The open miscount": game.cases.get().get_absolute_url()}
    admin.pages = {"The admin": reverse("admin:index")}
    return [wronged, offender, judge, admin]
