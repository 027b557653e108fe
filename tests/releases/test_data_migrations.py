"""Each test blanks the columns that 1.0 lacked, and has their migration fill them in."""

from dataclasses import asdict
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps

from disputes.models import Ruling
from disputes.rules import Decision
from games.models import Game, Side
from games.rules import Options, Variant
from games.services import moves
from leagues.models import Fixture
from leagues.season import decisions, end_of_season
from notifications.models import OutgoingMail
from schools.lessons.pairs import start_games
from tests import seasons
from tests.disputes.helpers import make_adjudicator, question, report, rule, turns
from tests.games_played import MONDAY, fresh, guess, new_game, play
from tests.matches_played import games_of, lock_secrets, new_match, play_game
from tests.schools.factories import make_class, make_school
from tests.seasons import at
from tests.what_is_said import PLAY_BY, mail_to, work

FIRST_GAME = "games.migrations.0006_fill_first_game"
GAMES = "games.migrations.0008_fill_deadlines_and_results"
FIXTURES = "leagues.migrations.0005_games_follow_their_fixtures"
STAGES = "leagues.migrations.0010_one_round_robin_each"
RULINGS = "disputes.migrations.0004_mark_replaced_rulings"
LESSONS = "schools.migrations.0014_kinds_of_lesson"


def run(*migrations):
    for name in migrations:
        for operation in import_module(name).Migration.operations:
            operation.code(apps, None)


def counted(games):
    return [tuple(fresh(game).outcome) for game in games]


def forget_what_games_count_as():
    Game.objects.update(counts_as_verdict="", counts_as_ending="", times_told=0)


@pytest.fixture(autouse=True)
def _a_column_that_has_gone(monkeypatch):
    monkeypatch.setattr(Side, "mail_delay", timedelta(), raising=False)


@pytest.fixture
def judge(olga):
    make_adjudicator(olga)
    return olga


@pytest.fixture
def opened(ann):
    def open_league(**rules):
        league = seasons.club(ann, size=2, **rules)
        work(at(0, 8))
        return league.fixtures.get()

    return open_league


def test_every_game_of_a_match_names_the_first(ann, ben):
    match = new_match(ann, ben)
    first = play_game(match, ann)
    play_game(match, ann)
    Game.objects.update(first_game=None)

    run(FIRST_GAME)

    assert [game.first_game_id for game in games_of(match)] == [None, first.pk, first.pk]


def test_a_clock_keeps_its_deadline_and_the_time_that_mail_was_held_up(ann, ben):
    game = new_game(ann, ben)
    Side.objects.update(runs_out_at=None)
    Side.mail_delay = timedelta(hours=2)

    run(GAMES)

    clocks = [(side.runs_out_at, side.extra_time) for side in fresh(game).sides]
    assert clocks == [(at(3), timedelta(hours=2)), (None, timedelta())]


@pytest.mark.parametrize(
    ("decision", "expected"),
    [
        (Decision.DISMISS, [("no_result", "draw_replayed"), ("first_wins", "cracked")]),
        (Decision.AWARD_FIRST, [("first_wins", "awarded"), ("no_result", "needless_replay")]),
    ],
)
def test_of_a_game_and_its_replay_only_one_counts(ann, ben, judge, decision, expected):
    drawn = play(new_game(ann, ben, replay_draws=True), "9053", "4271")
    replay = fresh(drawn).follower
    for side, secret in zip(replay.sides, ("1357", "2468"), strict=True):
        moves.lock_secret(game_id=replay.pk, player=side.spokesperson, text=secret, now=MONDAY)
    play(replay, "2468", "9876")
    rule(report(drawn, ann), judge, decision)
    forget_what_games_count_as()

    run(GAMES)

    assert counted([drawn, replay]) == expected
    assert [game.times_told for game in Game.objects.all()] == [1, 1]


@pytest.mark.parametrize("award", Fixture.Award.values)
def test_games_count_as_an_organisers_result_makes_them_today(opened, ann, award):
    fixture = opened(game_count=3)
    play_game(fixture.match, fixture.first.player)
    decisions.decide(fixture=fixture, award=award, score=(0, 1), by=ann, reason="So", now=MONDAY)
    games = games_of(fixture.match)
    today = counted(games)
    forget_what_games_count_as()
    assert counted(games) != today

    run(GAMES, FIXTURES)

    assert counted(games) == today


def test_someone_reminded_of_their_clock_is_reminded_of_a_sooner_closing_date(opened, mailoutbox):
    fixture = opened(turn_days=3)
    game = lock_secrets(seasons.game_of(fixture))
    guess(game, fixture.first.player, "1234", at(1, 17))
    work(at(4, 0))
    Game.objects.update(closes_at=None)
    Side.objects.exclude(owes="").update(deadline=at(4, 17), reminded=True)
    OutgoingMail.objects.all().delete()
    mailoutbox.clear()

    run(GAMES, FIXTURES)
    work(at(4, 1))

    (mail,) = mail_to(mailoutbox, fixture.second.player)
    assert PLAY_BY.search(mail)[1] == "Fri 8 Jan, 16:00 (UTC)"
    assert fresh(game).sides[1].runs_out_at == at(4, 17)


def test_a_replay_ruling_still_gets_its_three_open_days(opened, ann):
    fixture = opened(by_hand=True)
    game = turns(lock_secrets(seasons.game_of(fixture)), ("1234", (0, 0)))
    rule(question(game, fixture.first.player), ann, Decision.REPLAY, now=at(3))
    Fixture.objects.update(closes_at=at(4, 16))
    Game.objects.update(closes_at=None)
    Side.objects.update(deadline=None, remind_at=None)

    run(FIXTURES)

    assert Fixture.objects.get().closes_at == at(8, 16)
    assert [side.deadline for side in seasons.game_of(fixture).sides] == [at(8, 16)] * 2


def test_only_fixtures_that_closing_the_season_voided_are_marked(ann):
    league = seasons.club(ann, size=3)
    first = league.fixtures.first()
    decisions.decide(fixture=first, award="void", by=ann, reason="So", now=at(-2))
    end_of_season.close_season(league=league, by=ann, void_the_rest=True, now=at(-1))
    Fixture.objects.update(by_closing_the_season=False)

    run(FIXTURES)

    assert list(league.fixtures.filter(by_closing_the_season=False)) == [first]


def test_a_ruling_that_a_later_one_replaced_is_marked(ann, ben, judge):
    game = play(new_game(ann, ben), "9053", "1234")
    rule(report(game, ann), judge, Decision.VOID)
    rule(report(game, ben), judge, Decision.AWARD_SECOND)
    Ruling.objects.update(is_replaced=False)

    run(RULINGS)

    assert [ruling.is_replaced for ruling in Ruling.objects.order_by("pk")] == [True, False]


def test_a_draft_stays_a_round_robin_if_it_has_divisions_and_its_entries_draw_lots(ann):
    divided, empty = seasons.club_draft(ann, 4), seasons.club_draft(ann, 0)
    seasons.set_dates(divided, ann)
    divided.entries.update(lot=0)

    run(STAGES)

    assert (divided.format, empty.format) == (seasons.ROUND_ROBIN, None)
    assert len({entry.lot for entry in divided.entries.all()}) > 1


def test_an_old_lesson_takes_the_rules_of_its_games(ann):
    school_class = make_class(make_school(ann), "4B", ["Ada", "Bo"])
    options = Options(variant=Variant.WORDS, by_hand=True, turn_minutes=2)
    present = list(school_class.pupils.all())
    start_games(
        school_class=school_class, present=present, options=options, side_size=1, now=MONDAY
    )
    school_class.lessons.update(**asdict(Options()))

    import_module(LESSONS).take_rules_from_games(apps, None)

    assert school_class.lessons.get().options == options
