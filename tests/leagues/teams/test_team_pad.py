"""Whose lines stay on a team's pad, and who may read them."""

import pytest

from accounts.erasure import erase
from accounts.export import everything_about
from games.services.pad import write_on_pad
from leagues.teams.roster import add_member
from leagues.teams.services import leave
from tests.games_played import fresh
from tests.matches_played import page_of, play_game


@pytest.fixture
def write(game, now):
    def write(player, notes, **marks):
        write_on_pad(game_id=game.pk, player=player, marks=marks, notes=notes, now=now)

    return write


@pytest.mark.parametrize("is_over", [False, True])
def test_an_erased_persons_lines_go_and_their_teammates_stay(
    match, game, write, ann, amy, now, is_over
):
    write(amy, "I am Amy Smith\nof Elm Road")
    write(ann, "no 7")
    if is_over:
        play_game(match, ann, now)

    erase(user=amy, now=now)

    side = fresh(game).sides[0]
    assert (side.pad_notes, side.pad_authors) == ("no 7", {"no 7": ann.pk})


def test_someone_who_changed_teams_reads_only_their_own_lines_afterwards(
    client, match, game, write, owls, foxes, ann, amy, now
):
    write(amy, "mine")
    leave(team=owls, player=amy, now=now)
    add_member(team=foxes, player=amy, now=now)
    write(ann, "always open with 1234", **{"7": "out"})

    play_game(match, ann, now)

    assert "always open with" in page_of(client, ann, game).text
    assert "always open with" not in page_of(client, amy, game).text
    [exported] = [each for each in everything_about(amy)["games"] if each["id"] == game.pk]
    assert exported["pad"] == {"marks": {}, "notes": "mine"}
