"""The guided game can be played through, and every worked example is true and draws no fault."""

import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from games.guide.steps import OPEN_SECRET, SPACE, steps
from games.rules import Clue, CodeSpace, score
from games.solver.analysis import analyse
from games.solver.findings import Attempt
from games.wording.codes import clue_in_words

pytestmark = pytest.mark.django_db

LAST_PAGE = "/rules/?step=6&answer=645"


def examples_on(page):
    """Each list of guesses with their clues."""
    turn = r"(\d{3,5})\s+(\d) bulls?, (\d) cows?"
    lists = (strip_tags(each) for each in re.findall(r"(?s)<ol.*?</ol>", page.text))
    found = (re.findall(turn, text) for text in lists)
    return [[(guess, Clue(int(b), int(c))) for guess, b, c in turns] for turns in found if turns]


def reply_on(page):
    found = re.search(r'id="guide-reply" class="notice (\w+)"[^>]*>(.*?)</p>', page.text)
    return found and (found[1], unescape(found[2]))


@pytest.fixture
def worked_example(client):
    [example] = examples_on(client.get("/rules/"))
    return example


def test_every_clue_is_the_true_one(worked_example):
    guesses = ["1234", "5678", "1290", "4290", "4218", "4271"]
    assert worked_example == [(guess, score("4271", guess)) for guess in guesses]


def test_two_codes_fit_after_the_fourth_guess(worked_example):
    fitting = [
        code
        for code in CodeSpace().codes()
        if all(score(code, guess) == clue for guess, clue in worked_example[:4])
    ]
    assert fitting == ["4218", "4271"]


def test_no_example_draws_a_fault_in_the_review(client):
    guided, worked = examples_on(client.get(LAST_PAGE))

    assert guided == [(guess, score("645", guess)) for guess in ("123", "456", "564", "645")]
    for space, example in ((SPACE, guided), (CodeSpace(), worked)):
        analysis = analyse(space, [Attempt(*turn) for turn in example])
        assert (len(analysis.judgements), analysis.clues_ignored) == (len(example), 0)


def test_each_question_has_one_right_answer_which_alone_leads_on(client):
    address, right_answers = "?step=1", []
    for number in range(1, 6):
        page = client.get(f"/rules/{address}")
        assert not reply_on(page)
        for answer in re.findall(r'<button[^>]* name="answer" value="([^"]+)"', page.text):
            page = client.get("/rules/", {"step": number, "answer": answer})
            onwards = re.search(r'href="([^"]+)">Next<', page.text)
            assert reply_on(page)[0] == ("success" if onwards else "warning")
            if onwards:
                address = onwards[1]
                right_answers.append(answer)

    assert right_answers == ["4", "2", "1 bull, 2 cows", "They are not in the secret", "564"]
    assert "What is the secret?" in client.get(f"/rules/{address}").text
    assert "Play the computer" in client.get(LAST_PAGE).text


def test_what_the_guide_teaches_follows_from_the_rules():
    bull, cow, count, *cracking = steps()
    assert (bull.animals, cow.animals) == (["bull", "", ""], ["", "cow", ""])
    assert clue_in_words(score(OPEN_SECRET, count.to_count)) == "1 bull, 2 cows"

    for step, expected in zip(cracking[1:], (["564", "645"], ["645"]), strict=True):
        fits = [c for c in SPACE.codes() if all(score(c, g) == clue for g, clue in step.turns)]
        assert fits == expected
        for code in fits:
            cells = {*code, *(f"{digit}@{place}" for place, digit in enumerate(code, 1))}
            assert all((key in cells) == (mark == "in") for key, mark in step.marks.items())


@pytest.mark.parametrize(
    ("answer", "reply"),
    [
        ("654", "Not that one. Then 4 5 6 would get 1 bull, 2 cows, but it got 0 bulls, 3 cows."),
        ("664", "You used 6 twice. Pick three different digits."),
        ("", "The box is empty. Pick three different digits."),
    ],
)
def test_a_wrong_guess_is_told_why(client, answer, reply):
    assert reply_on(client.get("/rules/", {"step": 6, "answer": answer})) == ("warning", reply)


@pytest.mark.parametrize(
    ("query", "number"), [("step=0", 1), ("step=-1", 1), ("step=x&answer=maybe", 1), ("step=99", 6)]
)
def test_an_address_that_names_no_step_shows_the_nearest(client, query, number):
    page = client.get(f"/rules/?{query}")
    assert (f"Step {number} of 6" in page.text, reply_on(page)) == (True, None)


def test_the_full_rules_lead_to_the_paper_checker(client):
    rules = client.get("/rules/").text.partition('id="full-rules"')[2].partition("</main>")[0]
    assert 'href="/check/"' in rules
    assert "Three Strikes means ten turns" in rules
