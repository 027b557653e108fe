import re

import pytest

from games.models import Game
from tests.schools.factories import make_class

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed"]


@pytest.fixture
def send(teacher, school):
    school_class = make_class(school, "4B", NAMES)
    ids = dict(school_class.pupils.values_list("name", "pk"))

    def send(button, order=(), present=NAMES, **fields):
        places = {f"place_{number}": ids[name] for number, name in enumerate(order)}
        sent = {"present": [ids[name] for name in present], "side_size": 1, button: ""}
        return teacher.post(f"{school_class.get_absolute_url()}pair-up/", sent | places | fields)

    return send


def games():
    return sorted(
        sorted([player.pupil.name for player in side.players] for side in game.sides)
        for game in Game.objects.all()
    )


def test_the_draw_is_shown_with_the_rules_kept_and_nothing_starts(send):
    page = send("choose", by_hand="True").text
    assert len(set(re.findall(r'name="place_\d" value="(\d+)"', page))) == 5
    assert 'type="hidden" name="by_hand" value="True"' in page
    assert games() == []


def test_the_chosen_sides_play_and_a_double_click_adds_none(send):
    for _ in range(2):
        assert send("placed", ["Ed", "Ada", "Cy", "Di", "Bo"]).status_code == 302
    assert [[sorted(side) for side in game] for game in games()] == [
        [["Bo"], ["Di"]],
        [["Cy"], ["Ada", "Ed"]],
    ]
    speakers = {side.spokesperson.pupil.name for game in Game.objects.all() for side in game.sides}
    assert speakers == {"Ed", "Cy", "Di", "Bo"}


def test_a_pupil_placed_twice_is_named(send):
    page = send("placed", ["Ed", "Ada", "Cy", "Di", "Ed"]).text
    assert "No place: Bo. More than one: Ed." in page
    assert games() == []


def test_chosen_pairs_are_not_shifted_when_someone_has_started_meanwhile(send):
    send("start", present=["Ada", "Bo"])
    assert "Some of these pupils are no longer free." in send("placed", NAMES).text
    assert games() == [[["Ada"], ["Bo"]]]


def test_one_pupil_cannot_be_placed(send):
    assert "Tick at least two pupils." in send("choose", present=["Ada"]).text


def shown(page):
    return re.findall(r'name="swap"[^>]*> <span>(\w+)', page)


def test_each_pupil_is_on_the_page_once_however_many_there_are(send):
    page = send("choose").text
    assert [page.count(f">{name}<") for name in NAMES] == [1] * 5


def test_two_ticks_swap_pupils_without_a_script(send):
    page = send("swapping", NAMES, swap=["place_0", "place_3"]).text
    assert (shown(page), games()) == (["Di", "Bo", "Cy", "Ada", "Ed"], [])


@pytest.mark.parametrize("button", ["swapping", "placed"])
def test_one_tick_is_explained_and_keeps_the_places(send, button):
    page = send(button, NAMES, swap=["place_0"]).text
    assert "Tick exactly two pupils" in page
    assert (shown(page), games()) == (NAMES, [])
