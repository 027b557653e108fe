import pytest

from accounts import hooks as accounts
from core.hooks import OrderedHook
from games import hooks as games


def modules_of(hook):
    return [function.__module__ for function in hook]


def test_steps_run_as_declared_whichever_is_added_first():
    hook = OrderedHook("first", "second")
    hook.add("second", max, min)
    hook.add("first", len)
    assert list(hook) == [len, max, min]


def test_an_unknown_step_is_refused():
    with pytest.raises(ValueError, match="no step 'third', only first, second"):
        OrderedHook("first", "second").add("third", len)


def test_a_dispute_is_closed_before_a_match_hears_of_the_result():
    assert modules_of(games.result_is_final)[:2] == [
        "disputes.services.opening",
        "leagues.matches.progress",
    ]


def test_erasure_locks_challenges_before_leagues():
    assert modules_of(accounts.lock_after_people) == ["lobby.personal_data", "leagues.locks"]


def test_an_erased_player_leaves_leagues_and_teams_before_their_games_are_resigned():
    steps = ["leagues.season.personal_data", "leagues.teams.personal_data", "games.personal_data"]
    assert [each for each in modules_of(accounts.erase_person) if each in steps] == steps
