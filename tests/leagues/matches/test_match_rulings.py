from datetime import timedelta

import pytest

from accounts.erasure import erase
from disputes.rules import Decision
from games.rules import Ending, Outcome, Verdict
from leagues.matches.ending import close_match, reopen_match, resign_match
from leagues.matches.finding import live_game
from tests.disputes.helpers import ben_is_wronged, open_dispute, question, resign, rule
from tests.games_played import MONDAY, fresh, sweep
from tests.live import totals_of
from tests.matches_played import games_of, lock_secrets, new_match, play_game, summary
from tests.smtp import deliver, text_of


@pytest.fixture
def timed_out(ann, ben):
    """Ben won the first of four games, and lost the second, in which he moved first, on time."""
    match = new_match(ann, ben, 4)
    play_game(match, ben)
    lock_secrets(live_game(match))
    sweep(MONDAY + timedelta(days=4))
    return match


@pytest.fixture
def miscounted(ann, ben):
    """In the first of three games, Ann has given Ben a wrong clue."""
    match = new_match(ann, ben, by_hand=True)
    ben_is_wronged(lock_secrets(live_game(match)))
    return match


def test_neither_side_scores_for_a_voided_game(ann, ben, decide):
    match = new_match(ann, ben)
    play_game(match, ann)
    decide(live_game(match), Decision.VOID)
    play_game(match, ann)

    assert summary(match) == ("finished", (2, 0), 0)
    assert len(games_of(match)) == 3


def test_a_ruling_on_an_earlier_game_changes_the_score_and_begins_nothing(ann, ben, decide):
    match = new_match(ann, ben)
    first = play_game(match, ann)
    told = totals_of(ann)

    decide(first, Decision.AWARD_SECOND)

    assert summary(match) == ("live", (0, 1), None)
    assert len(games_of(match)) == 2
    assert totals_of(ann) != told


def test_a_ruling_can_change_who_won_a_finished_match(ann, ben, decide):
    match = new_match(ann, ben)
    games = [play_game(match, winner) for winner in (ann, ann, ben)]

    decide(games[1], Decision.AWARD_FIRST)

    assert summary(match) == ("finished", (1, 2), 1)
    assert len(games_of(match)) == 3


def test_the_mail_about_a_ruling_gives_the_new_score(ann, ben, decide, smtp):
    match = new_match(ann, ben)
    games = [play_game(match, winner) for winner in (ann, ann, ben)]

    decide(games[0], Decision.AWARD_SECOND)
    deliver(MONDAY + timedelta(minutes=5))

    mails = [text_of(mail) for mail in smtp.messages if mail["To"] == ann.email]
    [ruling] = [mail for mail in mails if "Ruling:" in mail]
    assert "You lost the match 1 to 2." in ruling


def test_overturning_a_time_out_gives_the_games_back_once(timed_out, decide):
    second = games_of(timed_out)[1]

    decide(second, Decision.AWARD_DRAW)
    decide(second, Decision.AWARD_FIRST)

    assert summary(timed_out) == ("live", (0, 2), None)
    assert [entry.number for entry in timed_out.entries.all()] == [1, 2, 3]
    assert timed_out.finished_at is None


def test_a_ruling_on_another_game_leaves_the_forfeit(timed_out, decide):
    decide(games_of(timed_out)[0], Decision.VOID)

    assert summary(timed_out) == ("finished", (3, 0), 0)


def test_a_match_does_not_resume_for_a_player_who_has_been_erased(timed_out, ann, decide):
    erase(user=ann, now=MONDAY)

    decide(games_of(timed_out)[1], Decision.VOID)

    assert summary(timed_out) == ("finished", (0, 3), 1)


def test_a_game_replayed_by_a_ruling_takes_its_place_with_the_same_first_mover(
    miscounted, ann, ben, root
):
    rule(question(live_game(miscounted), ben), root, Decision.REPLAY)

    assert [(entry.number, entry.swapped) for entry in miscounted.entries.all()] == [(1, False)] * 2
    resign(live_game(miscounted), ann)
    assert summary(miscounted) == ("live", (0, 1), None)
    assert miscounted.entries.last().number == 2


def test_a_wronged_sides_resignation_of_the_match_is_held_and_then_withdrawn(miscounted, ben, root):
    game = resign_match(game_id=live_game(miscounted).pk, player=ben, now=MONDAY)
    assert summary(miscounted) == ("live", (0, 0), None)

    rule(open_dispute(game), root, Decision.STANDARD)
    resign(game, ben)

    assert summary(miscounted) == ("live", (1, 0), None)


@pytest.mark.parametrize(
    ("decision", "expected"),
    [
        (Decision.DISMISS, ("finished", (3, 0), 0)),
        (Decision.AWARD_FIRST, ("finished", (3, 0), 0)),
        (Decision.AWARD_SECOND, ("live", (0, 1), None)),
        (Decision.VOID, ("live", (0, 0), None)),
        (Decision.REPLAY, ("live", (0, 0), None)),
    ],
)
def test_a_held_resignation_of_the_match_stands_only_if_the_game_is_lost(
    miscounted, ben, root, decision, expected
):
    game = resign_match(game_id=live_game(miscounted).pk, player=ben, now=MONDAY)

    rule(open_dispute(game), root, decision)

    assert summary(miscounted) == expected


def test_the_offenders_resignation_is_final_and_a_void_does_not_undo_it(miscounted, ann, decide):
    game = resign_match(game_id=live_game(miscounted).pk, player=ann, now=MONDAY)
    assert summary(miscounted) == ("finished", (0, 3), 1)

    decide(game, Decision.VOID)

    assert summary(miscounted) == ("finished", (0, 2), 1)


def test_closing_voids_the_live_game_and_no_ruling_begins_another(ann, ben, decide):
    match = new_match(ann, ben, 5)
    play_game(match, ann)

    assert close_match(match_id=match.pk, now=MONDAY).points == (1, 0)
    decide(games_of(match)[1], Decision.AWARD_FIRST)

    assert summary(match) == ("finished", (1, 1), None)
    assert len(games_of(match)) == 2


def test_closing_with_an_outcome_can_be_undone_by_replaying_that_game(ann, ben):
    match = new_match(ann, ben)
    outcome = Outcome(Verdict.SECOND_WINS, Ending.CLOSING_DATE)
    close_match(match_id=match.pk, outcome=lambda game: outcome, now=MONDAY)
    assert summary(match) == ("finished", (0, 1), 1)

    reopen_match(match_id=match.pk, now=MONDAY)

    assert summary(match) == ("live", (0, 0), None)
    assert fresh(games_of(match)[0]).follower == live_game(match)


def test_erasing_a_player_resigns_their_match_without_beginning_its_games(ann, ben):
    match = new_match(ann, ben, 15)

    erase(user=ben, now=MONDAY)

    assert summary(match) == ("finished", (15, 0), 0)
    assert len(games_of(match)) == 1
