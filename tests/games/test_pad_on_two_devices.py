"""One player, one game, two pages: neither writes over the other."""

from random import Random

import pytest
from django.utils import timezone

from games.rules.notes import merge_notes
from tests.games_played import fresh, new_game
from tests.live import totals_of


@pytest.mark.parametrize(
    ("before", "saved", "typed", "merged"),
    [
        ("", "phone", "laptop", "phone\nlaptop"),
        ("a", "a\nphone", "a", "a\nphone"),
        ("a\nb\nc", "A\nb\nc", "a\nb\nC", "A\nb\nC"),
        ("a\nb", "b", "a\nb\nc", "b\nc"),
        ("no 3", "no 3 or 4", "no 3 or 5", "no 3 or 4\nno 3 or 5"),
        ("a", "a!", "", "a!"),
        ("a", "a\nphone\nlaptop", "a\nlaptop", "a\nphone\nlaptop"),
        ("a", "a", "", ""),
    ],
)
def test_both_changes_are_kept(before, saved, typed, merged):
    assert merge_notes(before=before, typed=typed, saved=saved) == merged


def test_a_line_is_kept_exactly_if_one_wrote_it_or_neither_removed_it():
    random = Random(1)
    before = [f"old {number}" for number in range(6)]

    def edited(device):
        lines = [line for line in before if random.random() < 0.7]
        for number in range(random.randrange(4)):
            lines.insert(random.randint(0, len(lines)), f"{device} {number}")
        return lines

    for _ in range(300):
        saved, typed = edited("phone"), edited("laptop")
        merged = merge_notes(
            before="\n".join(before), saved="\n".join(saved), typed="\n".join(typed)
        )
        expected = ({*saved, *typed} - {*before}) | ({*saved} & {*typed})
        assert sorted(merged.splitlines()) == sorted(expected)


@pytest.fixture
def game(ann, ben):
    return new_game(ann, ben, now=timezone.now())


@pytest.fixture
def save(client, game, ann):
    client.force_login(ann)
    return lambda **fields: client.post(game.get_absolute_url(), {"form": "pad", **fields})


def test_a_mark_from_an_old_page_keeps_the_newer_notes_and_marks(game, save):
    save(notes_before="", notes="no 3\r\nno 4", mark="3:out")
    save(notes_before="", notes="", mark="7:in")
    save(notes_before="no 3\r\nno 4", notes="no 3")
    side = fresh(game).sides[0]
    assert (side.pad_notes, side.pad_marks) == ("no 3", {"3": "out", "7": "in"})


def test_only_the_writers_own_pages_hear_of_a_change(game, save, ann, ben):
    mine, theirs = totals_of(ann, ben)
    save(notes_before="", notes="no 3")
    told = totals_of(ann, ben)
    assert (told[0] != mine, told[1]) == (True, theirs)
    save(notes_before="", notes="no 3")
    assert totals_of(ann, ben) == told


def test_notes_too_long_together_are_refused_and_both_are_kept(game, save):
    save(notes_before="", notes="x" * 1500)
    page = save(notes_before="", notes="y" * 600).text
    assert "With what you wrote on another page, your notes have 2101 characters." in page
    assert "y" * 600 in page
    assert 'name="notes_before" value=""' in page
    assert fresh(game).sides[0].pad_notes == "x" * 1500
