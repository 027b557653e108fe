"""Whatever happens to results, the stored ratings come to equal a replay from nothing."""

from collections import defaultdict
from math import exp, sqrt
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.erasure import erase
from core import jobs
from disputes.rules.decisions import AWARD_OR_VOID, Decision
from disputes.services import refereeing
from games.models import Game
from games.rules import Ending, Fate, Outcome, Verdict
from games.services import endings, moves
from games.services.starting import start_replay
from lobby.models import OpenGame, Rating, RatingCheck
from lobby.open_play.marking import mark
from lobby.ratings import ledger
from ops.demo.ratings import rated_game
from tests.disputes.helpers import reported, resign, rule_on_a_report
from tests.factories import UserFactory
from tests.games_played import MONDAY, fresh, new_game, play
from tests.lobby.ratings.helpers import DAY, HOUR, rating_of, settle, win
from tests.ops.backups.commands import run
from tests.races import at_once, overlapping
from tests.thorough import THOROUGH

SCORES = {Fate.WON: 1, Fate.DRAWN: 0.5, Fate.LOST: 0}


@pytest.fixture
def judge(db):
    return UserFactory(is_staff=True, is_superuser=True)


def replay_from_nothing():
    """Weng and Lin's update, written out, so that it shares no code with the site or openskill."""
    skills, met, rows = defaultdict(lambda: (1500, 70, 0)), defaultdict(list), {}
    games = Game.objects.filter(open_game__is_rated=True).exclude(result=None)
    for game in sorted(games, key=lambda each: (each.finished_at, each.pk)):
        if (fate := game.outcome.fate_of(0)) not in SCORES:
            continue
        one, two = (side.spokesperson_id for side in game.sides)
        meetings = met[frozenset((one, two))]
        weight = 0.75 ** sum(game.finished_at - then < 30 * DAY for then in meetings)
        meetings.append(game.finished_at)
        before = {one: skills[one], two: skills[two]}
        scale = sqrt(sum(doubt**2 + 3**2 + 123**2 for _, doubt, _ in before.values()))
        for me, other, score in (one, two, SCORES[fate]), (two, one, 1 - SCORES[fate]):
            mean, doubt, count = before[me]
            variance, chance = doubt**2 + 3**2, 1 / (1 + exp((before[other][0] - mean) / scale))
            new_doubt = sqrt(variance * (1 - variance / scale**2 * chance * (1 - chance)))
            rows[game.pk, me] = skills[me] = (
                mean + weight * variance / scale * (score - chance),
                doubt + weight * (new_doubt - doubt),
                count + 1,
            )
    return rows, dict(skills)


def assert_equal_to_a_replay():
    settle()
    rows, present = replay_from_nothing()
    stored = list(Rating.objects.all())
    assert {(r.game_id, r.player_id): (r.mean, r.doubt, r.games) for r in stored} == {
        key: pytest.approx(row, abs=1e-9) for key, row in rows.items()
    }
    assert {r.player_id: (r.mean, r.doubt, r.games) for r in stored if r.is_current} == {
        key: pytest.approx(row, abs=1e-9) for key, row in present.items()
    }


def rule_again(game, judge, decision, now):
    game = fresh(game)
    if not (case := game.cases.first()):
        return rule_on_a_report(game, judge, decision, game.finished_at or now)
    given = {"referee": judge, "decision": decision, "reason": "Seen.", "now": now}
    return refereeing.overturn(case_id=case.pk, result_id=game.result_id, **given)


def order_a_replay(game, now):
    """As a dispute's ruling does."""
    game = fresh(game)
    replay = start_replay(game, now)
    endings.declare(game, Outcome(Verdict.NO_RESULT, Ending.REPLAYED), now)
    return replay


@pytest.mark.unwatched  # A replay is ordered outside a ruling's transaction.
@pytest.mark.parametrize("seed", range(20 if THOROUGH else 2))
def test_ratings_equal_a_replay_after_rulings_erasures_and_late_results(judge, seed):
    random, players, games = Random(seed), UserFactory.create_batch(4), []
    events = ["win"] * 12 + ["draw", "abort", "replay"] * 2 + ["ruling"] * 8 + ["erasure"]
    for step, event in enumerate(["win", *random.sample(events, len(events))]):
        # Some finish at one instant, and some commit after a game that finished later.
        now = MONDAY + 3 * DAY * (step - random.choice([0, 0, 1, 4]))
        first, second = random.sample(players, 2)
        if event == "win":
            games.append(win(first, second, now))
        elif event == "draw":
            games.append(play(rated_game(first, second, now), "9053", "4271", now=now))
        elif event == "abort":
            moves.abort(game_id=rated_game(first, second, now).pk, player=first, now=now)
        elif event == "replay":
            replayed = rated_game(first, second, now)
            games += [replayed, resign(order_a_replay(replayed, now), first, now + HOUR)]
        elif event == "ruling":
            rule_again(random.choice(games), judge, random.choice(AWARD_OR_VOID), now)
        else:
            rated_game(first, second, now)  # Erasure resigns it.
            erase(user=first, now=now)
            players[players.index(first)] = UserFactory()
            games = [g for g in games if g.cases.exists() or not g.side_of(first)] or games[-1:]
        for _ in range(random.choice([0, 1, 5])):  # The worker is often part of the way through.
            ledger.check_earliest(now)
        if step % 9 == 8:
            assert_equal_to_a_replay()
    assert_equal_to_a_replay()
    assert Rating.objects.count() >= 20


def test_a_ruling_corrects_later_games_of_people_who_were_not_in_it(ann, ben, olga, judge):
    first = win(ann, ben)
    win(olga, ann, MONDAY + HOUR)
    assert [rating_of(each).points for each in (ann, ben, olga)] == [1500, 1488, 1513]
    rule_again(first, judge, Decision.VOID, MONDAY + DAY)
    assert [rating_of(each).points for each in (ann, olga)] == [1488, 1512]
    assert (rating_of(ann).games, rating_of(ben)) == (1, None)


def test_a_game_and_its_replay_never_both_count(ann, ben, judge):
    game = rated_game(ann, ben, MONDAY)
    resign(order_a_replay(game, MONDAY), ann, MONDAY + HOUR)
    assert rating_of(ann).points == 1488
    rule_again(game, judge, Decision.AWARD_FIRST, MONDAY + DAY)
    assert (rating_of(ann).points, rating_of(ann).games) == (1512, 1)
    rule_again(game, judge, Decision.VOID, MONDAY + DAY)
    assert (rating_of(ann).points, rating_of(ann).games) == (1488, 1)


def test_an_erased_opponent_leaves_the_survivors_rating_as_it_was(ann, ben):
    win(ann, ben)
    before = rating_of(ann).mean
    erase(user=ben, now=MONDAY + DAY)
    assert rating_of(ann).mean == before


def test_only_default_games_of_open_play_between_confirmed_adults_are_rated(ann, ben):
    open_play = {"setting": {"origin": OpenGame.ORIGIN}}
    resign(new_game(ann, ben), ben)
    for rival, rules in (
        (UserFactory(pupil=True), {}),
        (UserFactory(email_verified=False), {}),
        (ben, {"three_strikes": True}),
    ):
        resign(mark(new_game(ann, rival, **open_play, **rules)).game, rival)
    settle()
    assert not Rating.objects.exists()


def test_a_result_or_ruling_only_leaves_a_check_for_the_worker(ann, ben, judge):
    with CaptureQueriesContext(connection) as queries:
        rule_on_a_report(win(ann, ben), judge, Decision.AWARD_SECOND)
    assert [query for query in queries if '"lobby_rating"' in query["sql"]] == []
    jobs.run_round(MONDAY)
    assert Rating.objects.get(player=ben).points == 1512


@pytest.mark.django_db(transaction=True)
def test_two_workers_and_a_ruling_at_once(ann, ben, olga, judge):
    pairs = [(ann, ben), (ben, olga), (olga, ann)] * 2
    games = [win(*pair, MONDAY + n * HOUR) for n, pair in enumerate(pairs)]
    ruling = reported(games[0], judge, Decision.AWARD_SECOND, MONDAY + DAY)
    results = at_once(settle, settle, ruling)
    assert [each for each in results if isinstance(each, Exception)] == []
    assert_equal_to_a_replay()


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_result_that_commits_after_a_later_one_was_rated_takes_its_place(ann, ben, olga):
    earlier = rated_game(ann, ben, MONDAY)
    win(olga, ann, MONDAY + HOUR)
    overlapping(lambda: resign(earlier, ben), settle)
    assert Rating.objects.get(player=ann).games == 1
    assert_equal_to_a_replay()
    assert rating_of(ann).games == 2


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_ruling_that_commits_while_its_game_is_being_rated_is_not_lost(ann, ben, judge):
    overlapping(reported(win(ann, ben), judge, Decision.AWARD_SECOND), settle)
    assert rating_of(ben).points == 1512


@pytest.mark.django_db(transaction=True)
def test_a_restore_of_a_backup_made_in_mid_correction(ann, ben, olga, judge, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    first = win(ann, ben)
    win(olga, ann, MONDAY + HOUR)
    rated_game(olga, ben, MONDAY)
    settle()
    rule_on_a_report(first, judge, Decision.AWARD_SECOND)
    ledger.check_earliest(MONDAY)
    backup = run("backup")
    win(ann, olga, MONDAY + DAY)
    erase(user=ben, now=MONDAY + DAY)
    settle()

    run("restore", backup, "--replace")  # It erases Ben again, which resigns his game again.
    assert RatingCheck.objects.exists()
    assert_equal_to_a_replay()
    assert (rating_of(ann).games, rating_of(olga).games) == (2, 2)
