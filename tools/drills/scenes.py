"""The demo's people, and whatever else it takes for every page to have something to show."""

from contextlib import suppress
from datetime import datetime, timedelta

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.apps import apps
from django.conf import settings
from django.contrib import admin
from django.urls import NoReverseMatch, reverse

from accounts.models import User
from disputes.models import Case
from disputes.services import refereeing
from games.models import Game
from games.practice.services import start_practice
from games.rules import Options, Variant
from games.services.moves import lock_secret, make_guess
from games.solver import Level
from leagues.matches.starting import start_match
from leagues.models import League, Team
from leagues.season import end_of_season, entries, league_settings
from leagues.setup import drafts, entering, planning
from leagues.setup.next_season import start_next_season
from leagues.teams import joining
from lobby.challenges.services import make_challenge
from moderation import reports
from moderation.models import NameReport
from moderation.people import suspend
from notifications import unsubscribing
from notifications.models import Mailbox
from ops.demo import tour
from ops.demo.people import sign_up
from ops.demo.playing import challenge
from ops.demo.school import LEAGUE
from privacy.models import Operator
from schools.cards import qr_codes
from schools.cards.services import code_of
from schools.classes.live_games import in_a_game
from schools.imports.draft import Draft, DraftRow, seal
from schools.leagues import guest_schools
from schools.lessons.pairs import start_games
from schools.models import Pupil
from schools.staff import services as staff
from tools.drills.crawl import Visitor
from tools.drills.daily_scenes import late_finisher
from tools.drills.game_scenes import unlucky_player
from tools.drills.hall_scenes import spectator
from tools.drills.homework_scenes import busy_pupil, withdrawn_and_for_some
from tools.drills.lesson_scenes import in_mid_lesson
from tools.drills.open_play_scenes import strangers
from tools.drills.posts import Fields
from tools.drills.puzzle_scenes import puzzles_in_play
from tools.drills.regional_scenes import regional_league
from tools.drills.staff_scenes import shut_out_teacher, successions
from tools.release_fixture.cup import cup_awaiting_qualifiers, start_the_finals
from tools.release_fixture.overdue import school_under_warning
from tools.release_fixture.second_year import school_in_its_second_year

Posts = list[tuple[str, Fields]]


def build(now: datetime) -> list[Visitor]:
    people = tour.build(now)
    users = {person.user.username: person.user for person in people}
    pupil = next(person.user for person in people if person.user.is_pupil)
    maya, teacher = users["maya"], users["ms-alder"]
    newcomer = sign_up("nell", "", now).user
    links = [*_school(teacher, now), *_clubs(maya, users, now), *_offers(maya, newcomer, now)]
    for name in ("Hilltop School", "Riverside School"):
        staff.create_school(teacher=maya, name=name, time_zone="UTC", now=now)
    _counting_by_hand(users, now)
    _ahead_at_own_pace(users, now)
    EmailAddress.objects.create(user=users["oscar"], email="unconfirmed@example.org")
    return [
        Visitor(
            "visitor",
            None,
            [*_mailed_links(sign_up("una", "", now).user, pupil), *links, *puzzles_in_play()],
            [
                *_paper_sheets(),
                (reverse("schools:card"), {"code": [code_of(Pupil.objects.get(user=pupil))]}),
            ],
        ),
        Visitor("new-player", newcomer, [*links, reverse("account_logout")]),
        Visitor("pupil", pupil, [reverse("lobby:challenge")]),
        Visitor(
            "teacher",
            teacher,
            [_progress_with_a_game(teacher), *withdrawn_and_for_some(now)],
            posts=[*_class_lists(teacher), *_erasing(pupil), *_mid_game(teacher)],
        ),
        busy_pupil(now),
        _head_teacher(now),
        _absent_teacher(now),
        shut_out_teacher(now),
        *in_mid_lesson(now),
        *regional_league(now),
        spectator(now),
        *strangers(now),
        late_finisher(now),
        Visitor("rated", users["rosa"], [reverse("lobby:record")]),
        Visitor("player", maya, [*_practice(maya, now), *_organising()]),
        unlucky_player(users["judith"], now),
        Visitor("wronged", users["priya"]),
        Visitor("miscounter", users["oscar"]),
        Visitor("adjudicator", users["judith"]),
        Visitor(
            "administrator",
            users["amara"],
            [
                *_admin_pages(now),
                *successions(maya, users["amara"], now),
                reverse("games:server_clock"),
            ],
        ),
    ]


def _absent_teacher(now: datetime) -> Visitor:
    teacher = sign_up("mr-ash", "", now).user
    school_under_warning(teacher, now)
    return Visitor("absent-teacher", teacher)


def _school(teacher: User, now: datetime) -> list[str]:
    school, league = teacher.schools.get(), League.objects.get(name=LEAGUE)
    staff_invitation = staff.invite(school=school, by=teacher, now=now)
    colleague = sign_up("mr-birch", "", now).user
    accepted = staff.invite(school=school, by=teacher, now=now)
    staff.accept_invitation(invitation=accepted, teacher=colleague, now=now)
    school_class = school.classes.earliest("name")
    start_games(
        school_class=school_class,
        present=list(school_class.pupils.all())[:4],
        options=Options(turn_days=None),
        side_size=1,
        now=now,
    )
    league_settings.add_organiser(league=league, person=colleague, by=teacher, now=now)
    league_settings.set_link(league=league, link="public", on=True, by=teacher, now=now)
    league_settings.set_link(league=league, link="feed", on=True, by=teacher, now=now)
    league_invitation = guest_schools.invite(league=league, by=teacher, now=now)
    start_next_season(league=league, name="Spring Codebreakers", by=teacher, now=now)
    return [
        reverse("schools:join", args=[staff_invitation.token]),
        reverse("schools:join_league", args=[league_invitation.token]),
    ]


def _class_lists(teacher: User) -> Posts:
    """One with new, moved, missing and skipped pupils, and one whose columns are unclear."""
    school = teacher.schools.get()
    pupil = Pupil.objects.filter(school_class__school=school).earliest("name")
    other = school.classes.exclude(pk=pupil.school_class_id).earliest("name")
    rows = ["Name,Class", f"{pupil.name},{other}", f"Ada Quill,{pupil.school_class}", f",{other}"]
    path = reverse("schools:import", args=[school.pk])
    return [
        (path, {"default_class": ["4B"], "names": [names]})
        for names in ("\n".join(rows), "Amara,Okoye\nTom,Hale")
    ]


def _head_teacher(now: datetime) -> Visitor:
    """Her school has a past year, two records to merge and a list with doubts in it."""
    head = sign_up("mrs-elm", "", now).user
    school = school_in_its_second_year(head, now)
    first, second = school.pupils.filter(name="Sam Lee")
    merging = f"{reverse('schools:merge_pupil', args=[school.pk, first.pk])}?other={second.pk}"
    doubtful = {"default_class": ["5A"], "names": ["Sam Lee (boy)\nIvy Parks\nJo Wu\nHal Ito"]}
    moves = {f"name-{each.pk}": ["Oak"] for each in school.classes.current()}
    unanswered = {"pupils": [seal(school, Draft([DraftRow("Sam Lee", "5A")]))]}
    posts = [
        (reverse("schools:import", args=[school.pk]), doubtful),
        (reverse("schools:confirm_import", args=[school.pk]), unanswered),
        (reverse("schools:new_year", args=[school.pk]), moves),
    ]
    past = school.classes.exclude(year=None)
    pages = ["undo_import", "past_years", "new_year"]
    paths = [reverse(f"schools:{page}", args=[school.pk]) for page in pages]
    return Visitor("head", head, [merging, *paths, *(c.get_absolute_url() for c in past)], posts)


def _mid_game(teacher: User) -> Posts:
    school = teacher.schools.get()
    pupil = school.pupils.get(pk=min(in_a_game(school.pupils.all())))
    ticked = {"action": ["archive"], "pupils": [str(pupil.pk)]}
    return [(pupil.school_class.get_absolute_url(), ticked)]


def _progress_with_a_game(teacher: User) -> str:
    """The crawl opens only two pupils, who may not have finished one."""
    theirs = Pupil.objects.filter(school__teachers=teacher)
    pupil = theirs.filter(user__in=Game.objects.exclude(result=None).values("member__user"))[0]
    return reverse("schools:pupil_progress", args=[pupil.school_id, pupil.pk])


def _erasing(user: User) -> Posts:
    pupil = Pupil.objects.get(user=user)
    ticked = {"action": ["erase"], "pupils": [str(pupil.pk)]}
    return [(pupil.school_class.get_absolute_url(), ticked)]


def _paper_sheets() -> Posts:
    sheet = "1234 1 bull, 1 cow\n5678 1B 0C\n4271 4B"
    return [(reverse("puzzles:check"), {"sheet": [text]}) for text in (sheet, "4271 4B")]


def _clubs(organiser: User, users: dict[str, User], now: datetime) -> list[str]:
    """Leagues that are taking entries, ready to publish, running and over."""
    forming = drafts.create_league(name="Pub teams", kind="teams", by=organiser, now=now)
    entering.start_team(league=forming, player=users["priya"], name="Quick Wits", now=now)

    running, finished, _ready = (
        _draft(name, organiser, [users[each] for each in ("theo", "priya", "oscar")], now)
        for name in ("Winter ladder", "Autumn ladder", "Next ladder")
    )
    for league in (running, finished):
        planning.publish(league=league, by=organiser, now=now)
        league.refresh_from_db()
    entering.enter_alone(league=running, player=users["judith"])
    leaver = running.entries.get(player=users["oscar"])
    entries.withdraw(entry=leaver, by=organiser, reason="Moved away.", now=now)
    end_of_season.close_season(league=finished, by=organiser, now=now, void_the_rest=True)
    players = [users[each] for each in ("theo", "priya", "oscar", "judith")]
    cup_awaiting_qualifiers("Spring cup", organiser, players, now)
    start_the_finals(cup_awaiting_qualifiers("Summer cup", organiser, players, now), organiser, now)
    return [reverse("leagues:enter", args=[forming.join_token])]


def _organising() -> list[str]:
    """Pages whose links appear only at some moments of a season."""
    running, draft = (League.objects.get(name=name).pk for name in ("Winter ladder", "Next ladder"))
    return [
        reverse("leagues:resume", args=[running]),
        reverse("leagues:reopen_days", args=[running]),
        reverse("leagues:extend_matchday", args=[running, 1]),
        reverse("leagues:divisions", args=[draft]),
    ]


def _draft(name: str, organiser: User, players: list[User], now: datetime) -> League:
    league = drafts.create_league(name=name, kind="players", by=organiser, now=now)
    for player in players:
        entering.enter_alone(league=league, player=player)
    start = now.date() + timedelta(weeks=1)
    dates = drafts.Dates(start, start + timedelta(weeks=8))
    drafts.set_dates(league=league, dates=dates, by=organiser, now=now)
    return league


def _offers(player: User, newcomer: User, now: datetime) -> list[str]:
    offer = make_challenge(challenger=player, options=Options(), secret="4271", now=now)
    team = Team.objects.independent().get(captain=player)
    joining.invite(team=team, captain=player, username=newcomer.username, now=now)
    make_challenge(challenger=player, invitee=newcomer, options=Options(), secret="4271", now=now)
    return [
        reverse("lobby:invitation", args=[offer.token]),
        reverse("leagues:join_team", args=[team.join_token]),
    ]


def _counting_by_hand(users: dict[str, User], now: datetime) -> None:
    """The adjudicator has the evidence open, and another guess waits for its count."""
    refereeing.open_evidence(case=Case.objects.get(), referee=users["judith"], now=now)
    start = now - timedelta(hours=1)
    board = challenge(users["theo"], users["oscar"], ("8605", "4271"), start, Options(by_hand=True))
    make_guess(game_id=board.game_id, player=users["theo"], text="1234", number=1, now=now)
    pictures = Options(by_hand=True, variant=Variant.THREE_PICTURES)
    board = challenge(users["theo"], users["priya"], ("abc", "def"), start, pictures)
    make_guess(game_id=board.game_id, player=users["theo"], text="ade", number=1, now=now)


def _ahead_at_own_pace(users: dict[str, User], now: datetime) -> None:
    first, second = users["priya"], users["theo"]
    options = Options(own_pace=True)
    match = start_match(options=options, first=first, second=second, game_count=2, now=now)
    game = match.entries.get().game
    make_guess(game_id=game.pk, player=first, text=game.sides[1].secret, number=1, now=now)


def _practice(player: User, now: datetime) -> list[str]:
    def start() -> Game:
        options = Options(turn_days=None)
        game = start_practice(
            player=player, options=options, level=Level.EASY, moves_first=True, now=now
        )
        return lock_secret(game_id=game.pk, player=player, text="4271", now=now)

    won = start()
    make_guess(game_id=won.pk, player=player, text=won.sides[1].secret, number=1, now=now)
    game = start()
    return [won.get_absolute_url(), game.get_absolute_url(), reverse("games:hint", args=[game.pk])]


def _mailed_links(user: User, pupil: User) -> list[str]:
    address = EmailAddress.objects.create(user=user, email="new@example.org")
    reset = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return [
        reverse("account_confirm_email", args=[EmailConfirmationHMAC(address).key]),
        reverse("account_reset_password_from_key", kwargs=reset),
        reverse("account_reset_password_done"),
        reverse("account_inactive"),
        reverse("accounts:first_admin", args=["used"]),
        reverse("schools:scan", args=[code_of(Pupil.objects.get(user=pupil))]),
        qr_codes.path_of(Pupil.objects.get(user=pupil)),
        unsubscribing.link_for_user(user).removeprefix(settings.SITE_URL),
        reverse("unsubscribe", args=["mistyped"]),
        "/no-such-page/",
    ]


def _admin_pages(now: datetime) -> list[str]:
    Operator.objects.create(name="Oak Learning Trust", contact="data@oak.example")
    Mailbox.objects.create(address="gone@example.org", suppressed_at=now)
    finished = Game.objects.filter(finished_at__isnull=False).latest("finished_at")
    paths = [
        reverse("admin:password_change_done"),
        reverse("admin:games_game_change", args=[finished.pk]),
    ]
    rude = sign_up("smellypants", "", now).user
    reports.report(subject=rude, why=NameReport.Why.RUDE, reporter="a visitor", now=now)
    suspend(user=rude, by=User.objects.get(is_superuser=True), reason="Spam.", now=now)
    paths += [
        reverse(f"moderation:{act}", args=[rude.pk]) for act in ("suspend", "restore", "factor")
    ]
    for model in filter(admin.site.is_registered, apps.get_models()):
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        paths.append(reverse(f"{name}_changelist"))
        with suppress(NoReverseMatch):  # Some lists have no page for a row.
            paths.append(reverse(f"{name}_add"))
            if row := model._default_manager.first():
                pages = ("change", "history", "delete")
                paths += [reverse(f"{name}_{page}", args=[row.pk]) for page in pages]
    return paths
