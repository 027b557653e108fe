import pytest

from core.errors import Stale
from games.models import Game
from lobby.models import Challenge
from lobby.open_play import pairing
from tests.games_played import MONDAY
from tests.races import at_once, overlapping
from tests.strangers import seek

pytestmark = pytest.mark.django_db(transaction=True)


def test_two_people_taking_one_challenge_make_one_game(ann, ben, olga):
    offer = seek(ann)
    outcomes = at_once(
        lambda: pairing.take(player=ben, challenge_id=offer.pk, now=MONDAY),
        lambda: pairing.take(player=olga, challenge_id=offer.pk, now=MONDAY),
    )
    assert {type(each) for each in outcomes} == {Game, Stale}
    assert Game.objects.count() == 1


@pytest.mark.postgres
@pytest.mark.parametrize(("has_lock", "games", "waiting"), [(True, 1, 0), (False, 0, 2)])
def test_two_who_press_together_meet(ann, ben, monkeypatch, has_lock, games, waiting):
    if not has_lock:
        monkeypatch.setattr(pairing, "_wait_for_the_queue", lambda: None)
    overlapping(lambda: seek(ann), lambda: seek(ben))
    assert (Game.objects.count(), Challenge.objects.open(MONDAY).count()) == (games, waiting)


@pytest.mark.postgres
def test_a_challenge_that_is_being_withdrawn_is_not_taken(ann, ben):
    offer = seek(ann)
    overlapping(lambda: pairing.withdraw(challenge=offer, now=MONDAY), lambda: seek(ben))
    assert not Game.objects.exists()
    assert Challenge.objects.open(MONDAY).get().challenger == ben
