import re

import pytest

from games.rules import CodeSpace, Variant
from games.solver.puzzles import new_count_question, new_miscount_puzzle, new_puzzle
from games.wording.codes import code_in_words
from tests.schools.factories import browser_of, make_class, make_school

pytestmark = pytest.mark.django_db

CRACK = "/puzzles/crack/classic/2/7/"
WORDS = CodeSpace(Variant.WORDS)


def test_every_link_on_the_index_starts_a_puzzle_and_leaves_no_cookie(client):
    index = client.get("/puzzles/?variant=three_pictures").text
    links = re.findall(r'href="(/puzzles/new/[^"]*)"', index)
    assert len(links) == 7
    for link in links:
        page = client.get(link.replace("&amp;", "&"), follow=True)
        assert re.fullmatch(r"/puzzles/[a-z-]+/three_pictures/[\d/]+", page.redirect_chain[0][0])
        assert 'data-aloud="' in page.text
    assert not client.cookies


@pytest.mark.parametrize("variant", Variant)
def test_the_answer_is_not_in_the_page_until_it_is_given(client, variant):
    space, path = CodeSpace(variant), f"/puzzles/crack/{variant}/3/12/"
    answer = new_puzzle(space, 3, 12).answer
    typed = code_in_words(answer, space)
    assert not re.search(rf"\b({answer}|{typed})\b", client.get(path).text)
    assert "You cracked it!" in client.get(path, {"answer": typed}).text


def test_hints_are_kept_through_a_wrong_answer(client):
    page = client.get(CRACK, {"hints": 2, "answer": new_puzzle(CodeSpace(), 2, 7).clues[0][0]}).text
    assert "That breaks clue" in page
    assert "Hint 2" in page
    assert 'name="hint" value="3"' in page


def test_a_query_that_a_shared_link_gained_is_no_answer(client):
    assert 'role="alert"' not in client.get(CRACK, {"utm_source": "mail"}).text


@pytest.mark.parametrize(
    "path",
    [
        "crack/chess/1/1/",
        "crack/classic/4/1/",
        "crack/classic/1/0/",
        "wrong-clue/classic/1/100000/",
        "count/chess/1/",
        "new/?kind=riddle",
        "new/?level=x",
    ],
)
def test_an_address_that_names_no_puzzle_is_not_found(client, path):
    assert client.get(f"/puzzles/{path}").status_code == 404


@pytest.mark.parametrize(
    "path", [CRACK, "/puzzles/wrong-clue/words/3/7/", "/puzzles/count/words/7/"]
)
def test_nonsense_in_a_query_shows_the_puzzle(client, path):
    names = ["answer", "hint", "hints", "blame", "mark", "marks", "bulls", "cows", "run"]
    for nonsense in ("<b>", "9" * 30, "-1", "²"):
        page = client.get(path, dict.fromkeys(names, nonsense))
        assert page.status_code == 200
        assert "<b>" not in page.text


@pytest.mark.parametrize("level", [1, 2, 3])
def test_only_the_wrong_clue_can_be_blamed(client, level):
    puzzle = new_miscount_puzzle(CodeSpace(), level, 7)
    path = f"/puzzles/wrong-clue/classic/{level}/7/"
    numbers = range(1, len(puzzle.clues) + 1)
    found = [n for n in numbers if "You found it!" in client.get(path, {"blame": n}).text]
    assert found == [puzzle.wrong]
    assert (f">{puzzle.secret}<" in client.get(path).text) == (level == 1)


def test_a_right_count_adds_to_the_run_and_a_wrong_one_ends_it(client):
    path, (bulls, cows) = "/puzzles/count/classic/7/", new_count_question(CodeSpace(), 7).clue
    right = client.get(path, {"bulls": bulls, "cows": cows, "run": 2}).text
    assert "That is 3 in a row." in right
    assert 'href="/puzzles/count/classic/8/?run=3"' in right
    wrong = client.get(path, {"bulls": 4, "cows": 4, "run": 2}).text
    assert 'href="/puzzles/count/classic/8/"' in wrong
    assert (wrong.count("<small>bull<"), wrong.count("<small>cow<")) == (bulls, cows)


@pytest.mark.parametrize("path", [CRACK, "/puzzles/wrong-clue/words/3/7/"])
def test_a_visitors_puzzle_needs_no_database_so_a_whole_school_can_start_at_once(
    client, path, django_assert_num_queries
):
    with django_assert_num_queries(0):
        assert client.get(path, {"hint": 1}).status_code == 200


def test_a_school_sees_no_word_that_it_blocked_and_the_usual_puzzle_otherwise(client, ann):
    word = new_puzzle(WORDS, 1, 7).clues[0][0]
    school = make_school(ann)
    school.blocked_words = [word]
    school.save()
    pupil = make_class(school, "4B", ["Tom Hale"]).pupils.get().user
    assert f">{word}<" in client.get("/puzzles/crack/words/1/7/").text
    for person in ann, pupil:
        browser = browser_of(person)
        assert f">{word}<" not in browser.get("/puzzles/crack/words/1/7/").text
        assert browser.get("/puzzles/crack/words/1/8/").context["part"].puzzle == new_puzzle(
            WORDS, 1, 8
        )


def test_a_school_that_blocked_every_word_is_told_so(ann):
    school = make_school(ann)
    school.blocked_words = list(WORDS.everyday_codes())
    school.save()
    page = browser_of(ann).get("/puzzles/count/words/7/", follow=True)
    assert "blocked too many words" in page.text
