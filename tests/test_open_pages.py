"""What a page shows besides its own game, and must still be told of."""

import pytest

from accounts.erasure import erase
from games.rules import Options
from games.services import clocks, moves
from leagues.season import league_settings
from schools.classes import merging
from schools.classes import services as classes
from schools.lessons.pairs import start_games
from tests import seasons
from tests.games_played import MONDAY, fresh, guess, new_game
from tests.live import OpenPage, totals_of
from tests.schools.factories import browser_of, make_class, make_school, sign_in_by_card
from tests.schools.imports.pages import Office


def test_a_board_leads_on_to_another_game_once_that_waits_for_the_player(ann, ben, olga):
    here, there = new_game(ben, ann), new_game(olga, ann)
    page = OpenPage(browser_of(ann), here.get_absolute_url())
    assert there.pk not in page.text
    guess(there, olga, "1234")
    assert there.pk in page.catch_up()


def test_an_erased_name_leaves_the_pages_of_a_finished_game(ann, olga):
    game = new_game(ann, olga)
    moves.resign(game_id=game.pk, player=ann, now=MONDAY)
    pages = [OpenPage(browser_of(ann), path) for path in ("/", game.get_absolute_url())]
    assert all("olga" in page.text for page in pages)
    erase(user=olga, now=MONDAY)
    assert not any("olga" in page.catch_up() for page in pages)


def test_a_board_shows_its_leagues_new_name(ann):
    league = seasons.club(ann, size=2)
    seasons.tick(seasons.at(0, 8))
    fixture = league.fixtures.get()
    page = OpenPage(browser_of(fixture.first.player), seasons.game_of(fixture).get_absolute_url())
    league_settings.rename(league=league, name="Winter Cup", by=ann, now=seasons.at(0, 9))
    assert "Winter Cup" in page.catch_up()


def test_at_own_pace_a_clock_that_moves_is_news_to_its_own_side_alone(ann, ben):
    game = new_game(ann, ben, own_pace=True)
    mine, theirs = totals_of(ann, ben)
    clocks.save(fresh(game).sides[0])
    assert (totals_of(ann) != [mine], totals_of(ben)) == (True, [theirs])


@pytest.mark.parametrize("change", ["rename", "move", "archive", "merge", "list", "undo"])
def test_a_lesson_follows_what_its_pupils_are_called(ann, change):
    school = make_school(ann)
    office = Office(browser_of(ann), school)
    office.add("Name,Class,ID\nTom Hale,4B,A417\nAmara Okoye,4B,A952")
    tom, amara = office.pupil("Tom Hale"), office.pupil("Amara Okoye")
    moved = "Name,Class,ID\nTom Hale,5C,A417\nAmara Okoye,4B,A952"
    if change == "undo":
        office.add(moved)
        classes.move(school=school, pupils=[amara], class_name="5C")
        tom.refresh_from_db()
    twin = make_class(school, "6D", ["Tim Vale"]).pupils.get()
    lesson = start_games(
        school_class=tom.school_class,
        present=[tom, amara],
        options=Options(turn_days=None),
        side_size=1,
        now=MONDAY,
    )
    screen = OpenPage(office.client, lesson.get_absolute_url())
    board = OpenPage(sign_in_by_card(amara), lesson.pairings.get().game.get_absolute_url())
    assert "Tom Hale" in board.text

    {
        "rename": lambda: classes.edit_pupil(pupil=tom, name="Tim", class_name="4B", reference=""),
        "move": lambda: classes.move(school=school, pupils=[tom], class_name="5C"),
        "archive": lambda: classes.archive(school=school, pupils=[tom], now=MONDAY),
        "merge": lambda: merging.merge(kept=tom, other=twin, details_of=twin, by=ann, now=MONDAY),
        "list": lambda: office.add(moved),
        "undo": office.undo,
    }[change]()

    assert "Tom Hale" not in board.catch_up()
    screen.catch_up()
    classes.rename_class(school_class=lesson.school_class, name="Willow")
    assert "Willow" in screen.catch_up()
