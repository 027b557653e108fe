import html
import re

import pytest

from games.models import Game
from games.rules import CodeSpace, score
from games.solver.analysis import analyse
from games.solver.findings import Attempt
from schools.lessons.plans import PLANS, first_steps, going_further
from schools.models import Lesson

each_plan = pytest.mark.parametrize("plan", PLANS, ids=range(1, 7))


def fitting(example, rows):
    codes = CodeSpace(example.variant).codes()
    return [code for code in codes if all(score(code, line.guess) == clue for line, clue in rows)]


def review_of(example):
    sheet = [Attempt(line.guess, clue) for line, clue in example.rows]
    return analyse(CodeSpace(example.variant), sheet)


@each_plan
def test_an_example_draws_no_fault_in_the_review(plan):
    assert review_of(plan.example).clues_ignored == 0


@pytest.mark.parametrize("plan", [PLANS[week - 1] for week in (2, 3, 4, 6)], ids=[2, 3, 4, 6])
def test_an_example_claims_exactly_what_each_clue_proves(plan):
    claimed = [(set(line.out), set(line.found)) for line in plan.example.lines]
    learned = [step.learned for step in review_of(plan.example).steps]
    assert claimed == [(set(each.ruled_out), set(each.ruled_in)) for each in learned]


def test_the_clues_are_those_that_the_words_describe():
    assert [" ".join(f"{b}{c}" for _line, (b, c) in plan.example.rows) for plan in PLANS] == [
        "01 10 12 30",
        "00 03 03 30",
        "00 02 01",
        "10 10 01 20",
        "02 11 20",
        "00 11 13 04 40",
    ]


def test_what_the_words_say_of_places_and_numbers_is_so():
    def left(plan, clues):
        return fitting(plan.example, plan.example.rows[:clues])

    pictures = CodeSpace(first_steps.PICTURES).codes()
    assert sum(score("dfa", code) == (0, 3) for code in pictures) == 2
    assert [len(left(first_steps.RULING_OUT, clues)) for clues in range(4)] == [120, 6, 2, 1]
    assert "789" not in left(first_steps.FRESH_SYMBOLS, 2)
    assert {code[1] for code in left(going_further.COMPARING, 3)} == {"2"}
    assert {code[:2] for code in left(going_further.COMPARING, 4)} == {"52"}
    assert left(going_further.ALL_TOGETHER, 3) == ["5069", "5906", "9605"]
    assert left(going_further.ALL_TOGETHER, 4) == ["9605"]


def test_only_the_first_clue_can_be_the_wrong_one_and_it_takes_three_to_tell():
    example = going_further.A_WRONG_CLUE.example

    def suspects(rows):
        return [n for n in range(len(rows)) if fitting(example, rows[:n] + rows[n + 1 :])]

    assert (suspects(example.rows[:2]), suspects(example.rows)) == ([0, 1], [0])


@each_plan
def test_every_button_starts_what_it_says(plan, teacher, class_4b):
    week = f"{class_4b.get_absolute_url()}plans/{PLANS.index(plan) + 1}/"
    assert week in teacher.get(class_4b.get_absolute_url()).text
    for number, activity in enumerate(plan.activities):
        item = teacher.get(week).text.split('class="rows activities"')[1].split("<li>")[number + 1]
        url = html.unescape(re.search(r'(?:action|href)="([^"]+)"', item)[1])
        wanted = {name: str(value) for name, value in activity.choices.items()}
        if "<form" in item:
            teacher.post(url, dict(re.findall(r'name="(\w+)" value="([^"]*)"', item)))
            lesson = Lesson.objects.going().get()
            assert (lesson.kind, lesson.variant) == (activity.start, wanted["variant"])
            assert lesson.eases == ("eases" in wanted)
            assert f"{week}#activities" in teacher.get(lesson.get_absolute_url()).text
        elif activity.start == "puzzle":
            assert f"/{wanted['kind']}/{wanted['variant']}/" in teacher.get(url).url
        else:
            page = teacher.get(url).text
            chosen = re.findall(r'name="(\w+)"(?: value="([\w-]*)")?[^>]* checked', page)
            wanted.pop("count", None)
            assert {name: value or "on" for name, value in chosen}.items() >= wanted.items()


def test_pairs_keep_their_plan_through_the_places_and_more_games(teacher, class_4b, amara, tom):
    url = f"{class_4b.get_absolute_url()}pair-up/"
    sent = {"present": [amara.pk, tom.pk], "side_size": 1}
    assert 'name="week" value="4"' in teacher.get(url, {"week": 4}).text
    assert 'name="week" value="4"' in teacher.post(url, sent | {"week": 4, "choose": ""}).text
    assert "less than or equal to 6" in teacher.post(url, sent | {"week": 7}).text
    screen = teacher.post(url, sent | {"week": 4}).url
    teacher.post(f"{screen}stop/", {"game": Game.objects.get().pk})
    assert teacher.post(url, sent).url == screen
    assert "/plans/4/#activities" in teacher.get(screen).text


def test_a_plan_offers_to_end_the_pairs_left_from_another_week(teacher, class_4b, amara, tom):
    url = f"{class_4b.get_absolute_url()}pair-up/"
    sent = {"present": [amara.pk, tom.pk], "side_size": 1}
    teacher.post(url, sent | {"week": 4})
    old = Lesson.objects.get()
    assert "Nobody in this class is free" in teacher.get(url, {"week": 4}).text
    page = teacher.get(url, {"week": 5}).text
    assert (f'name="replaces" value="{old.pk}"' in page, "Tom Hale" in page) == (True, True)
    for _press in range(2):
        teacher.post(url, sent | {"week": 5, "replaces": old.pk})
    assert (Lesson.objects.going().get().week, Game.objects.live().count()) == (5, 1)


def test_there_are_six(teacher, class_4b):
    found = [teacher.get(f"{class_4b.get_absolute_url()}plans/{week}/") for week in (0, 6, 7)]
    assert [response.status_code for response in found] == [404, 200, 404]
