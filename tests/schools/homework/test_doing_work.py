import io
import json
from zipfile import ZipFile

import pytest
from django.utils import timezone

from accounts.export import everything_about
from games.review.services import make_queued_reviews
from games.rules import CodeSpace, Variant
from games.services import moves
from games.solver.puzzles import new_miscount_puzzle
from schools.homework.kinds.wrong_clue import WrongClue
from schools.homework.standings import State, work_for
from schools.homework.sticking import step_needed
from schools.models import Homework, Piece, School
from tests.games_played import fresh, guess
from tests.live import OpenPage
from tests.schools.factories import browser_of, make_class
from tests.schools.homework.helpers import DAY, open_next, put, set_work, solve_next, states

CLUES = [["948", [0, 0]], ["617", [2, 0]], ["297", [2, 0]]]  # Only 217 fits.


@pytest.fixture
def work(class_4b):
    return set_work(class_4b)


@pytest.fixture
def hers(amara):
    return browser_of(amara.user)


def test_a_second_tab_gets_the_same_puzzle_and_a_get_makes_none(work, hers):
    url = f"/homework/{work.pk}/next/"
    assert (hers.get(url).url, Piece.objects.count()) == ("/", 0)
    assert hers.post(url).url == hers.post(url).url == Piece.objects.get().get_absolute_url()


def test_thirty_neighbours_share_no_answer_even_with_three_pictures(school, monkeypatch):
    seeds = map(str, range(1000))
    monkeypatch.setattr("schools.homework.doing.token_hex", lambda: next(seeds))
    big = make_class(school, "3A", [f"Child {n}" for n in range(30)])
    work = set_work(big, kind=Homework.Kind.COUNT, variant=Variant.THREE_PICTURES)
    first, second = (
        [solve_next(work, pupil).puzzle["secret"] for pupil in big.pupils.all()] for _ in range(2)
    )
    assert (len(set(first)), len(set(second))) == (30, 30)
    assert all(one != other for one, other in zip(first, second, strict=True))


def test_a_tab_left_on_a_shared_tablet_answers_nobody_elses_puzzle(work, amara, tom, teacher):
    url = put(open_next(work, amara), "217", CLUES)
    assert browser_of(tom.user).post(url, {"answer": "217"}).status_code == 404
    assert teacher.get(url).status_code == 403


def test_the_teacher_sees_live_where_each_pupil_and_the_class_stuck(
    work, teacher, amara, tom, hers
):
    page = OpenPage(teacher, work.get_absolute_url())
    url = put(open_next(work, amara), "217", CLUES)
    for press in [{"answer": "271"}, {"answer": "271"}, {"hint": 1}, {"hint": 2}, {"hint": 1}]:
        hers.post(url, press)
    assert "You used 2 twice" in hers.post(url, {"answer": "221"}).text
    browser_of(tom.user).post(put(open_next(work, tom), "217", CLUES), {"answer": "712"})

    shown = page.catch_up()
    assert (
        "1 wrong answer, breaking clue 2. 2 hints, for: Using bulls and cows to find places"
        in shown
    )
    assert teacher.get(work.get_absolute_url()).context["commonest"] == [
        ("Putting a clue's symbols in the wrong places", ["Amara Okoye", "Tom Hale"]),
        ("Using bulls and cows to find places", ["Amara Okoye"]),
    ]
    detail = teacher.get(f"{work.get_absolute_url()}pupils/{amara.pk}/").text
    assert '<span class="code">271</span> breaks clue 2.' in detail


@pytest.mark.parametrize(
    ("skills", "needed"),
    [
        ("ruling_out comparing placing", "placing"),
        ("ruling_out comparing placing finishing", "comparing"),
    ],
)
def test_the_step_needed_is_the_last_unless_the_hints_led_all_the_way(skills, needed):
    assert step_needed([{"skill": each} for each in skills.split()])["skill"] == needed


def test_an_old_tab_cannot_spoil_a_solved_puzzle(work, amara, hers):
    url = put(open_next(work, amara), "217", CLUES)
    for press in [{"answer": "217"}, {"answer": "271"}, {"hint": 1}]:
        assert "You cracked it!" in hers.post(url, press).text
    assert Piece.objects.get().is_unaided


def test_no_more_is_made_than_was_set(work, amara, hers):
    solve_next(work, amara)
    assert "1 of 2 done" in hers.get("/").text
    solve_next(work, amara)
    assert "homework is done" in hers.post(f"/homework/{work.pk}/next/", follow=True).text
    assert (Piece.objects.count(), states(work)["Amara"]) == (2, State.DONE)


def test_finished_work_leaves_the_home_page_the_next_day(work, amara, tom):
    for pupil in (amara, amara, tom):
        solve_next(work, pupil, work.set_at)
    days = (work.set_at, work.set_at + 2 * DAY)
    assert [len(work_for(each, now)) for each in (amara, tom) for now in days] == [1, 0, 1, 1]


def test_a_download_does_not_give_away_an_unsolved_puzzle(work, amara):
    solve_next(work, amara)
    open_next(work, amara)
    pieces = everything_about(amara.user)["homework_pieces"]
    assert [bool(piece["puzzle"]) for piece in pieces] == [True, False]


def test_picture_homework_has_a_sign_on_each_way_on(class_4b, amara, hers):
    work = set_work(class_4b, kind=Homework.Kind.COUNT, variant=Variant.THREE_PICTURES)
    assert 'sign-go"></span> Start' in hers.get("/").text
    url = put(open_next(work, amara), "abc", [["abd", [2, 0]]])
    assert 'sign-again"></span> Try it again' in hers.post(url, {"bulls": 0, "cows": 0}).text
    assert 'sign-go"></span> Next puzzle' in hers.post(url, {"bulls": 2, "cows": 0}).text
    assert 'sign-home"></span> Finish' in hers.get(solve_next(work, amara).get_absolute_url()).text


def test_a_download_names_pictures(class_4b, amara):
    solve_next(set_work(class_4b, variant=Variant.THREE_PICTURES), amara)
    puzzle = {"secret": "dbf", "clues": [["abc", [1, 0]]]}
    Piece.objects.update(puzzle=puzzle, wrong_answers=[{"answer": "fbd"}])

    [piece] = everything_about(amara.user)["homework_pieces"]

    assert piece["puzzle"] == {
        "secret": "duck, boat, frog",
        "clues": [["apple, boat, carrot", [1, 0]]],
    }
    assert piece["wrong_answers"] == [{"answer": "frog, boat, duck"}]


def test_a_puzzle_with_a_word_blocked_since_is_replaced(school, class_4b, amara, hers):
    work = set_work(class_4b, variant=Variant.WORDS)
    first = open_next(work, amara)
    word = first.puzzle["clues"][0][0]
    School.objects.update(blocked_words=[word])
    assert "That puzzle has gone" in hers.get(first.get_absolute_url(), follow=True).text
    assert word not in dict(open_next(work, amara).puzzle["clues"])
    assert Piece.objects.count() == 1


@pytest.mark.parametrize(
    ("level", "variant", "hint"),
    [(1, Variant.THREE_PICTURES, "Counting bulls and cows"), (3, Variant.WORDS, "clues disagree")],
)
def test_finding_the_wrong_clue(level, variant, hint, class_4b, amara, hers, teacher):
    work = set_work(class_4b, kind=Homework.Kind.WRONG_CLUE, variant=variant, level=level, count=1)
    piece = open_next(work, amara)
    url, wrong = piece.get_absolute_url(), piece.puzzle["wrong"]
    innocent = 2 if wrong == 1 else 1
    assert "Not that one" in hers.post(url, {"blame": innocent}).text
    hers.post(url, {"hint": 1})
    assert 'id="latest-hint"' in hers.get(url).text
    hers.post(url, {"blame": wrong})
    assert "You found it!" in hers.get(url).text
    shown = teacher.get(work.get_absolute_url()).text
    assert (f"Wrongly blamed clue {innocent}." in shown, hint in shown) == (True, True)
    detail = teacher.get(f"{work.get_absolute_url()}pupils/{amara.pk}/").text
    assert f"Clue {wrong} is the wrong one." in detail


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_stored_wrong_clue_comes_back_with_its_proofs(level):
    space = CodeSpace(Variant.THREE_DIGITS)
    stored = json.loads(json.dumps(WrongClue.make(space, level, "7")))
    assert WrongClue(stored, space, None).puzzle == new_miscount_puzzle(space, level, "7")


def test_a_wrong_count_is_named_and_must_be_put_right(class_4b, amara, hers, teacher):
    work = set_work(class_4b, kind=Homework.Kind.COUNT, count=1)
    url = put(open_next(work, amara), "427", [["724", [1, 2]]])
    for bulls, cows in [(2, 1), (1, 1), (0, 0)]:
        assert "Try it again" in hers.post(url, {"bulls": bulls, "cows": cows}).text
    assert "Pick a number" in hers.post(url, {"bulls": 9}).text
    assert [each["slip"] for each in Piece.objects.get().wrong_answers] == [
        *("mixed_up", "cows", "bulls")
    ]
    assert "homework is done" in hers.post(url, {"bulls": 1, "cows": 2}).text
    assert "3 wrong counts: Mixing up bulls" in teacher.get(work.get_absolute_url()).text
    assert (
        "Miscounting the cows" in teacher.get(f"{work.get_absolute_url()}pupils/{amara.pk}/").text
    )
    export = teacher.post(f"/schools/{class_4b.school_id}/export/").content
    assert b"2B 1C; 1B 1C; 0B 0C" in ZipFile(io.BytesIO(export)).read("homework-pieces.csv")


def test_a_game_counts_only_once_it_is_played_out(class_4b, amara, hers, teacher):
    work = set_work(class_4b, kind=Homework.Kind.GAMES, count=1)
    move = {"player": amara.user, "now": timezone.now()}
    moves.abort(game_id=open_next(work, amara).game_id, **move)
    resigned = open_next(work, amara).game
    moves.lock_secret(game_id=resigned.pk, text="123", **move)
    moves.resign(game_id=resigned.pk, **move)
    assert "does not count" in hers.get(resigned.get_absolute_url()).text
    assert states(work)["Amara"] == State.STARTED
    assert work_for(amara, move["now"] + 2 * DAY)

    game = open_next(work, amara).game
    assert open_next(work, amara).game == game
    page = OpenPage(teacher, work.get_absolute_url())
    moves.lock_secret(game_id=game.pk, text="123", **move)
    guess(game, amara.user, fresh(game).sides[1].secret, move["now"])
    assert "1 of 2 done" in page.catch_up()
    assert page.stale_in <= 10  # It waits for the review.
    ending = hers.get(game.get_absolute_url()).text
    assert ("Your homework is done" in ending, "Play again" in ending) == (True, False)
    assert "Computer · Easy" in ending

    assert not work_for(amara, move["now"] + 2 * DAY)

    make_queued_reviews(move["now"])
    detail = teacher.get(f"{work.get_absolute_url()}pupils/{amara.pk}/").text
    assert detail.count("Gave up") == 2
    assert f"{amara.get_absolute_url()}games/{game.pk}/" in detail


def test_the_teacher_sees_the_hints_taken_in_a_game(class_4b, amara, hers, teacher):
    work = set_work(class_4b, kind=Homework.Kind.GAMES)
    game, now = open_next(work, amara).game, timezone.now()
    moves.lock_secret(game_id=game.pk, player=amara.user, text="123", now=now)
    url, page = f"{game.get_absolute_url()}hint/", OpenPage(teacher, work.get_absolute_url())
    assert "Try " not in hers.get(url, {"hint": 3}).text
    for step in (1, 2, 3, 3):
        hers.post(url, {"hint": step})
    assert "3 hints, for: Choosing a guess (turn 1)." in page.catch_up()
    export = ZipFile(io.BytesIO(teacher.post(f"/schools/{class_4b.school_id}/export/").content))
    assert b"what the clues say (turn 1); Choosing" in export.read("homework-pieces.csv")
