"""What a real site holds and the demo does not. A new table needs rows from here."""

from datetime import datetime, timedelta
from random import Random

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Permission

from accounts import password_attempts
from accounts.erasure import erase
from accounts.models import User
from core import limits
from disputes.rules.decisions import Decision
from disputes.services import opening, refereeing
from disputes.services.texts import Words
from games.mail.asks import Ask
from games.models import Side
from games.practice.services import start_practice
from games.review.services import review_of
from games.rules import Clue, Options, Variant
from games.services import calendars, moves, pulse
from games.solver import Level
from leagues.models import Fixture, League, Team
from leagues.season.decisions import decide
from leagues.teams import joining
from leagues.teams import services as teams
from lobby.challenges import services as challenges
from moderation import reports
from moderation.models import NameReport
from moderation.people import suspend
from notifications import preferences, reply_tokens
from notifications.models import Preference
from ops.demo.people import Person, sign_up
from ops.demo.playing import Board, challenge
from ops.demo.school import LEAGUE
from presses import ledger
from privacy.models import Operator
from schools.cards.services import replace_card
from schools.classes import services as classes
from schools.leagues import announcements, guest_schools
from schools.leagues.school_list import Listed
from schools.leagues.teams import say_ready
from schools.lessons.pairs import start_games
from schools.models import School
from schools.settings.services import close_days
from schools.staff import services as staff
from tools.release_fixture import ratings, ways_in
from tools.release_fixture.cup import cup_awaiting_qualifiers, start_the_finals
from tools.release_fixture.overdue import school_under_warning
from tools.release_fixture.second_year import school_in_its_second_year

DAY = timedelta(days=1)


def add(now: datetime) -> list[Person]:
    people = [sign_up(name, "a player", now - 9 * DAY) for name in ("uma", "viktor", "wren")]
    uma, viktor, wren = (person.user for person in people)
    _rulings(uma, viktor, User.objects.get(username="judith"), now)
    _erased_player(wren, uma, now)
    _odds_and_ends(uma, viktor, now)
    _school_life(now)
    ratings.add(now)
    pulse.note_beat(now)
    ways_in.connect_google(viktor)
    ways_in.give_second_factor(sign_up("xanthe", "a player", now).user)
    judith = User.objects.get(username="judith")
    players = list(User.objects.filter(username__in=["uma", "viktor", "theo", "priya"]))
    start_the_finals(cup_awaiting_qualifiers("Club cup", judith, players, now), judith, now)
    school_in_its_second_year(sign_up("mrs-elm", "a teacher", now).user, now)
    school_under_warning(sign_up("mr-ash", "a teacher", now).user, now)
    for side in Side.objects.exclude(game__result=None):
        review_of(side)
    return people[:2]


def _rulings(uma: User, viktor: User, judge: User, now: datetime) -> None:
    """A miscount that strikes a turn, then a report that overturns the result."""
    board = challenge(uma, viktor, ("9053", "4271"), now - 5 * DAY, Options(by_hand=True))
    board.guess(board.mover, "1234", counted_as=Clue(1, 1))
    board.play("1234", "5678", "5678")
    words = Words(text="Zoë counted “1, 2” 🐄")
    game = opening.question(game_id=board.game_id, player=uma, number=1, words=words, now=board.now)
    case = game.cases.get()
    opening.answer(
        game_id=game.pk, player=viktor, case_id=case.pk, words=Words("not_sure"), now=board.later()
    )
    refereeing.open_evidence(case=case, referee=judge, now=board.later())
    refereeing.rule(case_id=case.pk, referee=judge, decision=Decision.STANDARD, now=board.later())
    board.play("4271")

    words = Words("outside_help")
    report = opening.report(game_id=game.pk, player=viktor, words=words, now=board.later())
    refereeing.rule(
        case_id=report.pk,
        referee=judge,
        decision=Decision.AWARD_DRAW,
        reason="Both sides had help.",
        now=board.later(),
    )


def _erased_player(leaver: User, other: User, now: datetime) -> None:
    options = Options(variant=Variant.FIVE_DIGITS, repeat_loses_turn=True, three_strikes=True)
    board = challenge(leaver, other, ("13579", "24680"), now - 4 * DAY, options)
    board.play("11234", "12345", "24680", "97531")
    erase(user=leaver, now=now - 3 * DAY)


def _odds_and_ends(uma: User, viktor: User, now: datetime) -> None:
    game = start_practice(
        player=uma, options=Options(turn_days=None), level=Level.EASY, moves_first=True, now=now
    )
    moves.lock_secret(game_id=game.pk, player=uma, text="3815", now=now)
    today = now.date()
    calendars.go_away(player=uma, first_day=today + 7 * DAY, last_day=today + 9 * DAY, now=now)
    challenges.make_challenge(
        challenger=uma, options=Options(), secret="6170", email="friend@example.org", now=now
    )
    challenges.block(blocker=viktor, blocked=uma, now=now)
    maya = User.objects.get(username="maya")
    joining.invite(team=Team.objects.get(captain=maya), captain=maya, username="uma", now=now)
    teams.leave(team=teams.found_team(founder=viktor, name="Élan", now=now), player=viktor, now=now)

    Preference.objects.update_or_create(user=viktor, defaults={"digest_hour": 17})
    reply_tokens.issue([(uma.pk, Ask(game.pk, "guess", 1).action)], now)
    Operator.objects.create(name="Oak Learning Trust", contact="data@oak.example")
    ledger.claim("0" * 64, now)
    preferences.suppress("nobody@example.org", now=now)
    limits.spend(password_attempts.FOR_A_NAME.on(viktor.username), now=now)
    viktor.user_permissions.add(Permission.objects.get(codename="view_outgoingmail"))
    admin = User.objects.get(is_superuser=True)
    LogEntry.objects.log_actions(admin.pk, User.objects.filter(pk=viktor.pk), CHANGE)
    reports.report(subject=uma, why=NameReport.Why.PRETENDS, reporter=viktor.pk, now=now)
    suspend(user=sign_up("yves", "a player", now).user, by=admin, reason="Spam.", now=now)


def _school_life(now: datetime) -> None:
    school = School.objects.get(teachers__username="ms-alder")
    league, today = League.objects.get(name=LEAGUE), now.date()
    teacher = school.leads().get()
    staff.invite(school=school, by=teacher, now=now)
    listed = [Listed(1, "Elm Juniors", "head@elm.example")]
    guest_schools.invite_listed(league=league, listed=listed, by=teacher, now=now)
    announcements.announce(league=league, text="Bring pencils.", by=teacher, now=now)
    say_ready(league=league, school=school, ready=True, by=teacher)
    close_days(
        school=school, first_day=today + 30 * DAY, last_day=today + 36 * DAY, reason="Trip", now=now
    )
    decide(
        fixture=league.fixtures.scheduled().earliest("pk"),
        award=Fixture.Award.PAPER,
        score=(1, 0),
        by=teacher,
        reason="Played on the coach.",
        now=now,
    )

    last_class = school.classes.latest("name")
    first, second, *_ = last_class.pupils.all()
    lesson = start_games(
        school_class=last_class,
        present=[first, second],
        options=Options(turn_days=None),
        side_size=1,
        now=now - timedelta(hours=1),
    )
    board = Board(lesson.pairings.get().game_id, lesson.started_at, timedelta(minutes=1))
    board.lock_secrets("5192", "8047")
    board.play_out(Random(2))
    replace_card(pupil=first, card_number=first.card_number)
    classes.edit_pupil(pupil=second, name="Łucja 李", class_name=last_class.name, reference="S-17")
