"""Every ruling from every state."""

import pytest
from django.core.exceptions import PermissionDenied

from core.errors import Refused, Stale
from disputes.models import Case, Ruling
from disputes.rules import Decision
from disputes.services import refereeing
from games import hooks
from games.models import Venue
from games.services import lineup
from tests.disputes.helpers import (
    ben_is_wronged,
    by_hand,
    make_adjudicator,
    open_dispute,
    organisation_of,
    question,
    report,
    resign,
    result,
    rule,
    team_game,
    turns,
)
from tests.games_played import MONDAY, fresh

REFUSED, PLAYS_ON, STILL_STOPPED = "refused", "plays on", "still stopped"
REPLAYED = ("no_result", "replayed")
AWARDS_AND_VOID = {
    Decision.AWARD_FIRST: ("first_wins", "awarded"),
    Decision.AWARD_SECOND: ("second_wins", "awarded"),
    Decision.AWARD_DRAW: ("draw", "awarded"),
    Decision.VOID: ("no_result", "void"),
}


def true_question(game, ben):
    return question(ben_is_wronged(game), ben)


def false_question(game, ben):
    return question(turns(game, "1234", "1234"), ben)


def held_result(game, ben):
    return open_dispute(resign(ben_is_wronged(game), ben))


def live_report(game, ben):
    return report(ben_is_wronged(game), ben)


def report_beside_a_dispute(game, ben):
    held_result(game, ben)
    return report(game, ben)


def report_after_the_end(game, ben):
    return report(resign(game, ben), ben)


RESIGNED = ("first_wins", "resigned")
# What follows the standard ruling, a dismissal and a replay of the whole game.
STATES = {
    true_question: (PLAYS_ON, PLAYS_ON, REPLAYED),
    false_question: (REFUSED, PLAYS_ON, REPLAYED),
    held_result: (PLAYS_ON, RESIGNED, REPLAYED),
    live_report: (REFUSED, PLAYS_ON, REFUSED),
    report_beside_a_dispute: (REFUSED, STILL_STOPPED, REFUSED),
    report_after_the_end: (REFUSED, RESIGNED, REFUSED),
}


@pytest.mark.parametrize("decision", Decision)
@pytest.mark.parametrize("reach", STATES)
def test_each_ruling_from_each_state(game, ben, judy, reach, decision):
    others = (Decision.STANDARD, Decision.DISMISS, Decision.REPLAY)
    expected = (AWARDS_AND_VOID | dict(zip(others, STATES[reach], strict=True)))[decision]
    case = reach(game, ben)
    if expected == REFUSED:
        with pytest.raises(Refused, match="cannot be made in this case"):
            rule(case, judy, decision)
        assert not Ruling.objects.exists()
        return
    game = rule(case, judy, decision)
    assert (result(game) or (PLAYS_ON if game.is_running else STILL_STOPPED)) == expected
    assert bool(open_dispute(game)) == (expected == STILL_STOPPED)
    with pytest.raises(Stale, match="settled already"):
        rule(case, judy, decision)


def test_a_replay_keeps_the_rules_and_the_first_mover(ann, ben, judy, monkeypatch):
    followers = []
    monkeypatch.setattr(hooks, "result_is_final", [lambda old, now: followers.append(old.follower)])
    game = by_hand(ann, ben, three_strikes=True)
    rule(true_question(game, ben), judy, Decision.REPLAY)
    (replay,) = followers
    assert replay.options == game.options
    assert [(side.spokesperson, side.secret) for side in replay.sides] == [(ann, ""), (ben, "")]


def test_a_player_cannot_rule_even_as_a_superuser(root, ben):
    case = true_question(by_hand(make_adjudicator(root), ben), ben)
    with pytest.raises(PermissionDenied):
        rule(case, root, Decision.DISMISS)


def test_someone_who_left_a_team_still_cannot_rule(ann, ben, judy):
    game = team_game([ann, judy], [ben])
    lineup.remove_player(game.sides[0], judy, MONDAY)
    case = true_question(game, ben)
    assert not Case.objects.heard_by(judy).exists()
    with pytest.raises(PermissionDenied):
        rule(case, judy, Decision.DISMISS)


def test_each_referee_hears_only_their_own_cases(ann, ben, olga, judy, root):
    site_case = true_question(by_hand(ann, ben), ben)
    league_case = true_question(
        by_hand(ann, ben, venue=Venue(organisation=organisation_of(olga))), ben
    )
    heard = {user: list(Case.objects.heard_by(user)) for user in (olga, judy, root, ann)}
    assert heard == {
        olga: [league_case],
        judy: [site_case],
        root: [site_case, league_case],
        ann: [],
    }
    for case, stranger in [(site_case, olga), (league_case, judy)]:
        with pytest.raises(PermissionDenied):
            rule(case, stranger, Decision.DISMISS)
    assert rule(league_case, olga, Decision.STANDARD).is_running


def test_one_action_rules_on_every_proven_miscount(ann, ben, judy):
    for _ in range(2):
        true_question(by_hand(ann, ben), ben)
    left = [
        false_question(by_hand(ann, ben), ben),
        live_report(by_hand(ann, ben), ben),
        true_question(by_hand(judy, ben), ben),
    ]
    ruled = refereeing.rule_on_proven_miscounts(cases=Case.objects.all(), referee=judy, now=MONDAY)
    assert (ruled, list(Case.objects.open())) == (2, left)


def overturn(case, referee, decision, result_id=None):
    refereeing.overturn(
        case_id=case.pk,
        referee=referee,
        decision=decision,
        reason="On appeal.",
        result_id=result_id or fresh(case.game).result_id,
        now=MONDAY,
    )


@pytest.mark.parametrize("decision", Decision)
def test_a_superuser_overturns_only_by_award_or_void(game, ben, judy, root, decision):
    case = held_result(game, ben)
    rule(case, judy, Decision.DISMISS)
    if decision not in AWARDS_AND_VOID:
        with pytest.raises(Refused, match="cannot be made"):
            overturn(case, root, decision)
        return
    overturn(case, root, decision)
    assert result(game) == AWARDS_AND_VOID[decision]
    assert [ruling.made_by for ruling in case.rulings.all()] == [judy, root]
    assert game.results.count() == 2


def test_overturning_needs_a_superuser_and_the_present_final_result(game, ann, ben, judy, root):
    case = true_question(game, ben)
    rule(case, judy, Decision.STANDARD)
    with pytest.raises(Refused, match="once its game has finished"):
        overturn(case, root, Decision.VOID)
    seen = resign(game, ann).result_id
    with pytest.raises(PermissionDenied):
        overturn(case, judy, Decision.VOID)
    overturn(case, root, Decision.VOID, seen)
    with pytest.raises(Stale, match="has changed"):
        overturn(case, root, Decision.VOID, seen)


def test_a_league_can_find_its_cases_and_its_replay_rulings(ann, ben, olga):
    organisation = organisation_of(olga)
    games = [by_hand(ann, ben, venue=Venue(organisation=organisation)) for _ in range(2)]
    first, second = (true_question(game, ben) for game in games)
    true_question(by_hand(ann, ben), ben)
    assert list(Case.objects.open().of_organisation(organisation)) == [first, second]
    assert list(Case.objects.open().of_games(games[1:])) == [second]
    rule(first, olga, Decision.STANDARD)
    rule(second, olga, Decision.DISMISS)
    assert [ruling.case for ruling in Ruling.objects.replays()] == [first]


def test_an_award_on_a_report_is_on_the_record_and_never_a_players_own(ann, ben, olga):
    case = report(by_hand(ann, ben, venue=Venue(organisation=organisation_of(olga, ann))), ben)
    with pytest.raises(PermissionDenied):
        rule(case, ann, Decision.AWARD_FIRST, "They were away.")
    game = rule(case, olga, Decision.AWARD_SECOND, "They were away.")
    ruling = Ruling.objects.get()
    assert (ruling.made_by, ruling.reason) == (olga, "They were away.")
    assert result(game) == ("second_wins", "awarded")
    assert not Case.objects.open().exists()
