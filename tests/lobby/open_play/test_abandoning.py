from datetime import timedelta

import pytest
from django.utils import timezone

from core.errors import Refused
from disputes.rules import Decision
from games.services import moves, readiness
from lobby.models import Challenge
from lobby.open_play import pairing
from lobby.open_play.abandoning import abandoned_by, kept_out_until
from lobby.open_play.paces import Pace
from tests.disputes.helpers import make_adjudicator, rule_on_a_report
from tests.games_played import MONDAY, fresh, play, sweep
from tests.strangers import meet, seek

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)


def blamed(game):
    assert fresh(game).is_over
    side = abandoned_by(fresh(game))
    return side and side.spokesperson


def lock_secrets(game, *players):
    for player in players:
        moves.lock_secret(game_id=game.pk, player=player, text="4271", now=MONDAY)


def call_off(quitter, other, now=MONDAY):
    return moves.abort(game_id=meet(other, quitter, now=now).pk, player=quitter, now=now)


def test_losing_on_time_counts_and_resigning_does_not(ann, ben):
    timed_out, resigned = meet(ann, ben), meet(ann, ben)
    for game in (timed_out, resigned):
        lock_secrets(game, ann, ben)
        play(game, "1234")
    moves.resign(game_id=resigned.pk, player=ann, now=MONDAY)
    sweep(MONDAY + 4 * DAY)
    assert (blamed(timed_out), blamed(resigned)) == (timed_out.sides[1].spokesperson, None)


def test_never_beginning_counts_unless_neither_did(ann, ben):
    one_came, none_came = meet(ann, ben), meet(ann, ben)
    lock_secrets(one_came, ben)
    sweep(MONDAY + 4 * DAY)
    assert (blamed(one_came), blamed(none_came)) == (ann, None)


def test_calling_off_counts_unless_the_other_has_kept_away_for_a_day(ann, ben):
    assert blamed(call_off(ann, ben)) == ann
    assert blamed(moves.abort(game_id=meet(ann, ben).pk, player=ben, now=MONDAY + DAY)) is None


def test_someone_who_is_stood_up_moves_on_after_a_minute(ann, ben):
    game = meet(ann, ben, Pace.NOW)
    moves.say_ready(game_id=game.pk, player=ben, now=MONDAY)
    pairing.give_up_on_absentees(player=ben, now=MONDAY + MINUTE / 2)
    assert not fresh(game).is_over

    pairing.give_up_on_absentees(player=ben, now=MONDAY + MINUTE)

    assert blamed(game) == ann
    assert isinstance(seek(ben, Pace.NOW, MONDAY + MINUTE), Challenge)


def test_three_missed_starts_are_excused_but_a_habit_is_not(ann, ben):
    for n in range(6):
        now = MONDAY + 2 * n * MINUTE
        assert kept_out_until([ann.pk], now) == {}
        moves.say_ready(game_id=meet(ann, ben, Pace.NOW, now).pk, player=ben, now=now)
        pairing.give_up_on_absentees(player=ben, now=now + MINUTE)
    assert kept_out_until([ann.pk, ben.pk], now + MINUTE) == {ann.pk: now + MINUTE + DAY}


def test_not_coming_back_after_an_outage_does_not_count(ann, ben):
    game = meet(ann, ben, Pace.NOW)
    for player in (ann, ben):
        moves.say_ready(game_id=game.pk, player=player, now=MONDAY)
    lock_secrets(game, ann, ben)
    readiness.ask_again_after(play(game, "1234"), 10 * MINUTE, MONDAY + 10 * MINUTE)
    moves.say_ready(game_id=game.pk, player=ben, now=MONDAY + 10 * MINUTE)
    sweep(MONDAY + 4 * DAY)
    assert fresh(game).outcome.winner == game.side_of(ben).seat
    assert blamed(game) is None


def test_the_third_keeps_them_out_for_a_day_and_the_fourth_for_two(ann, ben):
    for _ in range(3):
        call_off(ann, ben)
    assert kept_out_until([ann.pk, ben.pk], MONDAY) == {ann.pk: MONDAY + DAY}
    with pytest.raises(Refused, match=r"called the game off.*again from Tue"):
        seek(ann)
    call_off(ann, ben, MONDAY + DAY)
    assert kept_out_until([ann.pk], MONDAY + DAY) == {ann.pk: MONDAY + 3 * DAY}


def test_they_are_told_why_and_their_challenge_is_not_on_offer(client, ann, ben):
    now = timezone.now()
    seek(ann, Pace.NOW, now)
    for _ in range(3):
        call_off(ann, ben, now)
    client.force_login(ann)
    assert "you can play here again from" in client.get("/play/").text
    client.force_login(ben)
    assert "<strong>ann" not in client.get("/play/").text
    assert isinstance(seek(ben, Pace.NOW, now), Challenge)


def test_a_ruling_lets_them_back_in(ann, ben, olga):
    games = [call_off(ann, ben) for _ in range(2)]
    games.append(meet(ann, ben))
    lock_secrets(games[-1], ben)
    later = MONDAY + 4 * DAY
    sweep(later)
    assert ann.pk in kept_out_until([ann.pk], later)
    rule_on_a_report(fresh(games[-1]), make_adjudicator(olga), Decision.VOID, later)
    assert kept_out_until([ann.pk], later) == {}
