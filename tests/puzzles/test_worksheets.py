import re
from dataclasses import replace

import pytest
from lxml import html

from games.rules import Clue, CodeSpace, score
from puzzles.worksheets import views
from tests.schools.factories import browser_of, make_school

pytestmark = pytest.mark.django_db

CHOICES = {
    "kind": "crack",
    "variant": "three_digits",
    "level": 1,
    "per_sheet": 2,
    "copies": 5,
    "versions": 3,
    "number": 42,
}


def printed(client, **choices):
    return client.get("/puzzles/sheets/print/", CHOICES | choices)


def sheets_in(response):
    return html.fromstring(response.text).find_class("worksheet")


def texts(element, name):
    return [each.text_content() for each in element.find_class(name)]


def test_neighbours_get_different_sheets_and_a_label_always_means_the_same_one(client):
    sheets = sheets_in(printed(client))
    labels = [texts(sheet, "sheet-label")[0][:-4] for sheet in sheets]
    assert labels == ["Sheet 42A", "Sheet 42B", "Sheet 42C", "Sheet 42A", "Sheet 42B"]
    codes = [tuple(texts(sheet, "code")) for sheet in sheets]
    assert len(set(codes)) == 3
    assert tuple(texts(sheets_in(printed(client, copies=1))[0], "code")) == codes[0] == codes[3]
    assert tuple(texts(sheets_in(printed(client, number=43))[0], "code")) not in codes


def labels_in(response):
    on_sheets = [texts(sheet, "sheet-label")[0].split()[1] for sheet in sheets_in(response)]
    assert re.findall(r"Answers to sheet (\S+)", response.text) == on_sheets
    return on_sheets


def test_a_sheet_with_other_puzzles_has_another_label(client, ann):
    choices = {"variant": "words", "level": 0, "copies": 1}
    usual = printed(client, **choices)
    school = make_school(ann)
    school.blocked_words = texts(sheets_in(usual)[0], "code")[:1]
    school.save()
    signed_in = printed(browser_of(ann), **choices)
    longer = printed(client, **choices, per_sheet=4)
    assert len({labels_in(each)[0] for each in (usual, signed_in, longer)}) == 3
    assert "while you are signed in" in signed_in.text


def test_the_key_holds_the_one_answer_to_each_printed_puzzle(client):
    response = printed(client, level=0, per_sheet=6, copies=2)
    answers = []
    for sheet in sheets_in(response):
        assert re.findall(r"Level (\d)", sheet.text_content()) == list("112233")
        for puzzle in sheet.findall(".//ol"):
            clues = [Clue(*map(int, re.findall(r"\d", each))) for each in texts(puzzle, "clue")]
            guesses, every = texts(puzzle, "code"), CodeSpace("three_digits").codes()
            answers += [code for code in every if [score(code, g) for g in guesses] == clues]
    key = html.fromstring(response.text).find_class("answer-key")[0]
    assert texts(key, "key-answer") == answers
    assert re.findall(r"Answers to sheet (\w+)", key.text_content()) == ["42A", "42B"]


@pytest.mark.parametrize(
    ("kind", "variant", "answer", "count"),
    [
        ("wrong-clue", "four_pictures", r'key-answer">Clue \d<', 6),
        ("count", "words", r"</strong> \d bulls?, \d cows?<", 18),
    ],
)
def test_the_other_kinds_have_a_key_too(client, kind, variant, answer, count):
    assert len(re.findall(answer, printed(client, kind=kind, variant=variant).text)) == count


@pytest.mark.parametrize(
    "choice", [{"copies": 41}, {"versions": 7}, {"per_sheet": 60}, {"level": 4}]
)
def test_too_much_is_refused_on_the_form(client, choice):
    response = printed(client, **choice)
    assert list(response.context["form"].errors) == list(choice)
    assert not sheets_in(response)


def test_the_form_as_it_comes_makes_sheets_with_a_links_choices(client):
    form = html.fromstring(client.get("/puzzles/sheets/?variant=words&level=2").text).forms[-1]
    response = client.get(form.action, dict(form.form_values()))
    assert len(sheets_in(response)) == 4
    assert "Words: four letters · Level 2" in response.text


def test_sets_are_limited(client, monkeypatch):
    monkeypatch.setattr(views, "NEW_SETS", replace(views.NEW_SETS, most=1))
    assert [printed(client).status_code for _ in "ab"] == [200, 429]
