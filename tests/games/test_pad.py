"""The pad's grid, as a page without a script uses it."""

import re
from importlib import import_module
from itertools import pairwise

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.export import everything_about
from core.errors import Refused
from games.models import Side, Venue
from games.rules import Variant
from games.services.pad import write_on_pad
from leagues.matches.finding import live_game
from tests.factories import UserFactory
from tests.games_played import fresh, new_game, play
from tests.matches_played import new_match, new_team, page_of

MIGRATION = "games.migrations.0015_pad_grid"


@pytest.fixture
def game(ann, ben):
    return new_game(ann, ben, now=timezone.now())


def buttons(page):
    """What each button of the grid sends, by its name."""
    found = re.findall(r'<button name="mark" value="([^"]+)" aria-label="([^"]+)"', page.text)
    return {name: value for value, name in found}


def write(game, player, marks, notes=None, **more):
    now = timezone.now()
    write_on_pad(game_id=game.pk, player=player, marks=marks, notes=notes, now=now, **more)


@pytest.mark.parametrize(
    ("variant", "count", "last"),
    [
        (Variant.THREE_PICTURES, 6 * 4, "frog, place 3"),
        (Variant.FOUR_PICTURES, 6 * 5, "frog, place 4"),
        (Variant.THREE_DIGITS, 10 * 4, "9, place 3"),
        (Variant.CLASSIC, 10 * 5, "9, place 4"),
        (Variant.FIVE_DIGITS, 10 * 6, "9, place 5"),
        (Variant.WORDS, 26 * 5, "z, place 4"),
    ],
)
def test_each_symbol_has_a_button_and_one_for_each_place(client, ann, ben, variant, count, last):
    game = new_game(ann, ben, secrets=("", ""), now=timezone.now(), variant=variant)

    names = list(buttons(page_of(client, ann, game)))

    assert (len(names), names[-1]) == (count, last)


@pytest.mark.parametrize(
    "names",
    [
        ["3", "3: out", "3: in", "3"],
        ["3, place 2", "3, place 2: not here", "3, place 2: here", "3, place 2"],
    ],
)
def test_taps_say_no_then_yes_then_rub_out_and_touch_no_other_cell(client, game, ann, names):
    blank = shown = buttons(page_of(client, ann, game))
    for name, next_name in pairwise(names):
        fields = {"form": "pad", "mark": shown[name]}
        shown = buttons(client.post(game.get_absolute_url(), fields, follow=True))
        assert shown.keys() == blank.keys() - {names[0]} | {next_name}
    assert fresh(game).sides[0].pad_marks == {}


def test_marks_that_are_wrong_or_contradict_each_other_are_kept_as_made(game, ann):
    marks = {"9": "out", "9@1": "here", "9@2": "here", "0@1": "here"}
    write(game, ann, marks)
    assert fresh(game).sides[0].pad_marks == marks


def test_neither_clues_nor_the_other_sides_marks_show_on_a_pad(client, game, ann, ben):
    blank = buttons(page_of(client, ben, game))

    write(game, ann, {"3": "out", "5@3": "here"})
    play(game, "1234", "5689", now=timezone.now())

    assert buttons(page_of(client, ben, game)) == blank


@pytest.mark.parametrize(
    "mark", ["3:here", "3@2:out", "3@5:here", "3@0:here", "3@:in", "a:out", "3:placed", ":", "34:"]
)
def test_a_mark_that_fits_no_cell_is_refused_with_all_that_came_with_it(client, game, ann, mark):
    client.force_login(ann)

    page = client.post(game.get_absolute_url(), {"form": "pad", "mark": ["1:out", mark]})

    assert page.text.count("That is not a mark for this pad.") == 1
    assert fresh(game).sides[0].pad_marks == {}


def test_an_export_gives_marks_in_words(ann, ben):
    now = timezone.now()
    game = new_game(ann, ben, secrets=("abc", "def"), now=now, variant=Variant.THREE_PICTURES)
    write(game, ann, {"d@2": "not_here", "d": "in", "a": "out"})
    play(game, "def", "abd", now=now)

    [exported] = everything_about(ann)["games"]

    assert exported["pad"]["marks"] == {"apple": "out", "duck": "in", "duck, place 2": "not here"}


def upgrade(game, marks, notes=""):
    """Give the first side a pad as 1.0 stored it, and migrate."""
    Side.objects.filter(game=game, seat=0).update(pad_marks=marks, pad_notes=notes)
    import_module(MIGRATION).write_out_placed(apps, None)
    side = fresh(game).sides[0]
    return side.pad_marks, side.pad_notes


def test_an_old_pad_keeps_its_marks_and_notes_and_says_what_was_placed(game):
    assert upgrade(game, {"7": "placed", "1": "out", "2": "in", "0": "placed"}, "try 9") == (
        {"7": "in", "1": "out", "2": "in", "0": "in"},
        "try 9\nPlaced: 0, 7",
    )
    assert upgrade(game, {"1": "out", "2": "in"}, "placed") == ({"1": "out", "2": "in"}, "placed")


def test_an_old_pad_that_was_full_still_takes_marks_and_can_be_shortened(game, ann):
    _, notes = upgrade(game, {"7": "placed"}, "x" * 2000)

    write(game, ann, {"7@1": "here"}, notes, notes_before=notes)
    assert fresh(game).sides[0].pad_notes == "x" * 2000 + "\nPlaced: 7"
    write(game, ann, {}, "Placed: 7", notes_before=notes)

    side = fresh(game).sides[0]
    assert (side.pad_marks, side.pad_notes) == ({"7": "in", "7@1": "here"}, "Placed: 7")


def test_pupils_read_and_rub_out_what_was_placed_but_still_write_nothing(client, ann, ben):
    teams = new_team("Owls", ann, UserFactory()), new_team("Foxes", ben, UserFactory())
    game = live_game(new_match(*teams, now=timezone.now(), venue=Venue(presets_only=True)))
    upgrade(game, {"7": "placed"})

    write(game, ann, {"7@1": "here"})
    with pytest.raises(Refused, match="marks only"):
        write(game, ann, {}, "hello")

    page = page_of(client, ann, game).text
    assert ("<span>Placed: 7</span>" in page, "<textarea" in page) == (True, False)
    assert fresh(game).sides[0].pad_authors == {}
    write(game, ann, {}, rub_out="Placed: 7")
    assert fresh(game).sides[0].pad_notes == ""
