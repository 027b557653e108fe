"""The named ways to play, and the custom rules that win over them."""

from itertools import product

import pytest
from django.template.loader import render_to_string

from games.models import Game
from games.picker import CLOCKS, OptionsForm
from games.rules import Options, Variant
from lobby.challenges.starting import ORIGIN
from lobby.models import Challenge
from tests.disputes.helpers import resign
from tests.forms import browser, form_on
from tests.games_played import MONDAY, new_game
from tests.matches_played import new_team
from tools.drills.posts import Forms


def chosen(**sent):
    form = OptionsForm(sent)
    assert form.is_valid(), form.errors
    return form.chosen_options()


def as_it_comes(form):
    html = render_to_string("parts/picker.html", {"form": form})
    [found] = Forms(f'<form method="post">{html}</form>').found
    return {name: value for name, [value] in found.values.items()}


@pytest.mark.parametrize(
    ("sent", "options"),
    [
        ({}, Options()),
        ({"way": "days"}, Options(turn_days=3)),
        ({"way": "now"}, Options(turn_minutes=2)),
        ({"way": "paper"}, Options(by_hand=True)),
        ({"way": "paper", "casual": "True"}, Options(by_hand=True, casual=True)),
        ({"way": "now", "turn_days": "7"}, Options(turn_days=7)),
        ({"way": "now", "turn_days": "none"}, Options(turn_days=None)),
        ({"way": "paper", "by_hand": "False"}, Options()),
        ({"way": "now", "three_strikes": "True"}, Options(turn_minutes=2, three_strikes=True)),
        ({"by_hand": "True", "turn_days": "1min"}, Options(by_hand=True, turn_minutes=1)),
    ],
)
def test_a_way_fills_in_only_what_custom_leaves_to_it(sent, options):
    assert chosen(**sent) == options
    assert chosen(**as_it_comes(OptionsForm()) | sent) == options


def test_any_rules_that_are_shown_come_back_as_they_were():
    every_rule = dict.fromkeys(OptionsForm.custom_rules, "True") | {"variant": "five_digits"}
    for clock, rules in product(CLOCKS, [{}, every_rule]):
        options = chosen(**rules | {"turn_days": clock})
        assert chosen(**as_it_comes(OptionsForm(options=options))) == options


def test_a_named_way_means_what_it_says_whatever_was_played_last():
    for clock, by_hand in product(CLOCKS, ["True", "False"]):
        shown = as_it_comes(OptionsForm(options=chosen(turn_days=clock, by_hand=by_hand)))
        assert chosen(**shown | {"way": "days"}) == Options(turn_days=3)
        assert chosen(**shown | {"way": "now"}) == Options(turn_minutes=2)


@pytest.mark.parametrize(
    ("options", "ways"),
    [
        (Options(turn_minutes=2), ["Over days", "Right now", "As on paper"]),
        (Options(turn_minutes=5), ["Over days", "Right now", "As on paper", "As before"]),
    ],
)
def test_last_times_clock_is_offered_as_a_way_if_none_has_it(options, ways):
    first = OptionsForm(options=options)
    refused = OptionsForm(as_it_comes(first) | {"variant": "runes"})
    for form in (first, refused):
        assert [way.name for way in form.picker().ways] == ways
        assert chosen(**as_it_comes(form)) == options


def test_a_choice_that_does_not_exist_is_refused_and_the_others_are_kept():
    form = OptionsForm({"way": "<b>soon", "variant": "words"})
    html = render_to_string("parts/picker.html", {"form": form})
    assert "Way to play: Select a valid choice. &lt;b&gt;soon is not" in html
    assert as_it_comes(form)["variant"] == "words"


def test_a_challenge_starts_from_ones_own_last_but_as_one_game_with_a_toss(ann, ben):
    anns = browser(ann)
    path, blank = form_on(anns, "/challenge/", "secret")
    rules = {"way": "now", "variant": "words", "three_strikes": "True", "game_count": "3"}
    anns.post(path, blank | rules | {"first_move": "me"})

    anns.post(*form_on(anns, path, "secret"))

    again = Challenge.objects.order_by("pk")[1]
    assert again.options == Options(variant=Variant.WORDS, three_strikes=True, turn_minutes=2)
    assert (again.game_count, again.first_move) == (1, "toss")
    assert form_on(browser(ben), path, "secret")[1]["variant"] == ["classic"]


def test_neither_a_teams_match_nor_a_rematch_is_remembered_for_a_friend(client, ann, ben, olga):
    client.force_login(ann)
    client.post("/challenge/", {"variant": "words"})
    team = new_team("Night Owls", ann, olga)
    client.post(f"/challenge/?team={team.pk}", {"variant": "five_digits"})
    game = resign(new_game(ben, ann), ann, MONDAY)
    Game.objects.update(origin=ORIGIN)
    client.post(f"/challenge/?rematch={game.pk}", {"opponent": "ben"})
    assert Challenge.objects.count() == 3

    friends, teams = (
        form_on(client, f"/challenge/{to}", "way")[1] for to in ("", f"?team={team.pk}")
    )
    assert (friends["variant"], teams["variant"]) == (["words"], ["five_digits"])


def test_a_program_that_sends_no_rules_gets_the_defaults_whatever_it_sent_before(client, ann):
    client.force_login(ann)
    client.post("/challenge/", {"by_hand": "True", "turn_days": "1"})
    client.post("/challenge/", {"secret": "4271"})
    made = [each.options for each in Challenge.objects.order_by("pk")]
    assert made == [Options(by_hand=True, turn_days=1), Options()]


def test_a_new_league_starts_from_the_last_for_the_same_kind_of_people(client, ann):
    client.force_login(ann)

    def start(who):
        return client.post("/leagues/new/", {"name": f"For {who}", "who": who}).url

    client.post(start("players"), {"way": "paper", "game_count": 3, "cycles": 2})
    adults, children = (form_on(client, start(who), "way")[1] for who in ("teams", "school"))
    assert (adults["way"], adults["game_count"], adults["cycles"]) == (["paper"], ["3"], ["2"])
    assert (children["way"], children["game_count"]) == (["untimed"], ["1"])
