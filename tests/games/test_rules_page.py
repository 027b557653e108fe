"""The worked example on the rules page is true."""

import re

import pytest
from django.utils.html import strip_tags

from games.rules import CodeSpace, score


@pytest.fixture
def worked_example(client, db):
    text = strip_tags(client.get("/rules/").text)
    turns = re.findall(r"(\d{4})\s+(\d) bulls?, (\d) cows?", text)
    return [(guess, (int(bulls), int(cows))) for guess, bulls, cows in turns]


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
