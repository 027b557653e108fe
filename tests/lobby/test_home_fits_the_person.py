"""What teachers, organisers, referees and pupils find on their home page, and how it keeps up."""

import pytest
import time_machine
from django.utils.html import strip_tags

from accounts.models import User
from disputes.rules import Decision
from games.models import Game
from games.rules import Options
from games.services import endings, moves
from leagues.season import decisions, league_settings
from leagues.setup import drafts
from schools.classes import services as classes
from schools.leagues import guest_schools
from schools.leagues.school_list import Listed
from schools.lessons import pairs
from schools.lessons import services as lessons
from schools.models import School
from schools.staff import services as staff
from tests import seasons
from tests.disputes import helpers as disputes
from tests.factories import UserFactory
from tests.games_played import MONDAY, new_game
from tests.live import OpenPage
from tests.matches_played import new_match, play_game
from tests.schools.factories import browser_of, make_class, make_school
from tests.seasons import BEFORE, at


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(BEFORE) as traveller:
        yield traveller


@pytest.fixture
def hazel(ann):
    names = ["Amara Obi", "Tom Reed", "Priya Shah", "Noah Webb"]
    return make_class(make_school(ann), "4 Hazel", names)


def home_of(user):
    return OpenPage(browser_of(user), "/")


def words(html):
    return " ".join(strip_tags(html.split("<main")[-1]).split())


def pair_up(school_class):
    return pairs.start_games(
        school_class=school_class,
        present=list(school_class.pupils.all()),
        options=Options(turn_days=None),
        side_size=1,
        now=BEFORE,
    )


def test_a_teachers_home_follows_the_lesson_from_start_to_end(ann, hazel):
    home = home_of(ann)
    assert "Oak Primary 4 Hazel Start a lesson" in words(home.text)
    assert "Challenge a friend" not in home.text
    assert "Something to play" not in home.text

    lesson = pair_up(hazel)
    assert "A lesson is on 4 Hazel 2 games in play" in words(home.catch_up())
    assert f'href="{lesson.get_absolute_url()}"' in home.text
    assert "Start a lesson" not in home.text

    game = lesson.pairings.first().game
    moves.resign(game_id=game.pk, player=game.sides[0].spokesperson, now=BEFORE)
    assert "1 game in play" in home.catch_up()

    lessons.end_lesson(lesson=lesson, now=BEFORE)
    assert "A lesson is on" not in home.catch_up()


def test_a_big_school_shows_the_classes_that_played_last(ann, hazel):
    home = home_of(ann)
    for letter in "ABCDEFG":
        classes.classes_named(hazel.school, [f"3{letter}"])
    assert "2 more classes" in home.catch_up()
    assert "4 Hazel" not in home.text

    lessons.end_lesson(lesson=pair_up(hazel), now=BEFORE)
    assert "3E 4 Hazel" in words(home.catch_up())


@pytest.mark.parametrize("shut_by", ["address", "two-factor"])
def test_a_teacher_at_a_shut_gate_sees_nothing_of_classes_lessons_or_leagues(ann, hazel, shut_by):
    league = seasons.school_draft(hazel.school, ann)
    pair_up(hazel)
    behind_it = ["4 Hazel", "A lesson is on", league.name]
    assert [each for each in behind_it if each in home_of(ann).text] == behind_it

    User.objects.filter(pk=ann.pk).update(address_in_doubt=shut_by == "address")
    School.objects.update(needs_two_factor=shut_by == "two-factor")

    page = home_of(ann).text
    assert [each for each in behind_it if each in page] == []
    assert "left out for now" in page


def test_an_organisers_home_says_what_their_league_needs(ann, clock):
    draft = seasons.club_draft(ann, 2)
    home = home_of(ann)
    assert f"Your leagues {draft.name} Draft" in words(home.text)

    league = seasons.publish(draft, ann)
    assert f"{league.name} Running" in words(home.catch_up())

    seasons.settle(league, ann, 1)
    assert "Every fixture has a result, so you can close the season" in home.catch_up()


def test_an_organisers_home_looks_again_only_when_a_team_turns_slow_or_moves_at_last(ann, clock):
    league = seasons.club(ann, 2)
    seasons.tick(at(0, 8))
    for moment, hours_to_go in [(at(0, 9), 15), (at(2, 6), 2)]:
        clock.move_to(moment, tick=False)
        seasons.tick(moment)
        home = home_of(ann)
        assert (home.stale_in, "not moved" in home.text) == (hours_to_go * 3600, False)

    clock.move_to(at(2, 8), tick=False)
    seasons.tick(at(2, 8))
    home = home_of(ann)
    assert "2 players have not moved" in home.text
    player = league.fixtures.get().first.player
    moves.lock_secret(game_id=Game.objects.get().pk, player=player, text="4271", now=at(2, 8))
    assert "1 player has not moved" in home.catch_up()


def test_a_player_who_also_organises_keeps_the_button_to_challenge(ann, ben):
    drafts.create_league(name="Office Cup", kind="players", by=ann, now=BEFORE)
    assert "Challenge a friend" not in home_of(ann).text
    new_game(ann, ben, now=BEFORE)
    assert "Challenge a friend" in home_of(ann).text


def test_a_team_that_is_down_to_one_player_is_named(ann, hazel):
    league = seasons.publish(seasons.school_draft(hazel.school, ann), ann)
    assert "Short of players" not in home_of(ann).text
    team = league.entries.first().team
    team.memberships.exclude(pk=team.memberships.first().pk).delete()
    assert f"Short of players</b>: {team}</small>" in home_of(ann).text


def test_a_league_comes_and_goes_with_the_job_of_organising_it(ann, ben):
    league = drafts.create_league(name="Office Cup", kind="players", by=ann, now=BEFORE)
    home = home_of(ben)
    league_settings.add_organiser(league=league, person=ben, by=ann, now=BEFORE)
    assert "Office Cup" in home.catch_up()
    league_settings.drop_organiser(league=league, person=ben, by=ann, now=BEFORE)
    assert "Office Cup" not in home.catch_up()


def test_the_count_of_cases_shows_only_while_there_are_some(ann, ben, olga):
    home = home_of(disputes.make_adjudicator(olga))
    game = disputes.resign(new_game(ann, ben, now=BEFORE), ann, BEFORE)
    assert "/cases/" not in home.text

    case = disputes.report(game, ann, now=BEFORE)
    assert "Cases to rule on 1" in words(home.catch_up())

    disputes.rule(case, olga, Decision.DISMISS, now=BEFORE)
    assert "Cases to rule on" not in home.catch_up()
    assert 'href="/cases/?show=closed">Past rulings' in home.text


def test_a_dispute_that_play_overtakes_leaves_the_count(ann, ben, olga):
    game = disputes.ben_is_wronged(disputes.by_hand(ann, ben))
    disputes.question(game, ben)
    home = home_of(disputes.make_adjudicator(olga))
    assert "Cases to rule on 1" in words(home.text)
    endings.declare(Game.objects.lock(game.pk), lessons.UNFINISHED, MONDAY)
    assert "Cases to rule on" not in home.catch_up()


def test_an_invitation_to_teach_reaches_someone_who_is_busy_playing(ann, ben, olga, hazel):
    new_game(ben, olga, now=BEFORE)
    home = home_of(ben)
    invitation = staff.invite(school=hazel.school, by=ann, email=ben.email.upper(), now=BEFORE)
    assert "ann invites you to teach at Oak Primary." in home.catch_up()
    staff.cancel_invitation(invitation=invitation, now=BEFORE)
    assert "invites you" not in home.catch_up()


def test_an_invitation_to_a_league_reaches_someone_who_is_busy_playing(ann, ben, olga):
    new_game(ben, ann, now=BEFORE)
    league = drafts.create_league(name="County Cup", kind="school", by=olga, now=BEFORE)
    home = home_of(ben)
    listed = [Listed(line=1, name="Elm Juniors", email=ben.email)]
    [invitation] = guest_schools.invite_listed(
        league=league, listed=listed, by=olga, now=BEFORE
    ).new
    assert "Elm Juniors is invited to County Cup." in home.catch_up()
    guest_schools.withdraw(league=league, invitation_id=invitation.pk, by=olga, now=BEFORE)
    assert "County Cup" not in home.catch_up()


def test_a_pupil_is_offered_something_to_play_until_it_is_their_turn(hazel):
    pupil = hazel.pupils.first().user
    home = home_of(pupil)
    offered = home.text.split('id="pastimes"')[1]
    assert 'href="/practice/"' in offered
    assert 'href="/daily/"' in offered
    assert 'href="/play/"' not in home.text

    pair_up(hazel)
    assert 'id="pastimes"' not in home.catch_up()


def test_only_an_administrator_has_a_link_to_the_admin(ann):
    link = 'href="/admin/">Admin'
    assert link in home_of(UserFactory(is_staff=True)).text.split("<main")[1]
    assert link not in home_of(ann).text


def test_a_match_game_shows_its_number_and_the_score_from_the_readers_side(ann, ben):
    play_game(new_match(ann, ben, 3), ann)
    new_match(ann, ben, 1)
    anns, bens = (words(home_of(player).text) for player in (ann, ben))
    assert "Game 2 of 3 · You lead 1–0" in anns
    assert "Game 1 of 3 · You lead 1–0" in anns
    assert "Game 2 of 3 · You trail 0–1" in bens
    assert "Game 1 of 1" not in anns


def test_a_league_game_names_its_league_and_follows_a_new_name(ann):
    league = seasons.club(ann, 2)
    seasons.tick(at(0, 8))
    home = home_of(league.fixtures.get().first.player)
    assert "<small>Office Cup</small>" in home.text
    league_settings.rename(league=league, name="R&D <Cup>", by=ann, now=at(0, 9))
    assert "<small>R&amp;D &lt;Cup&gt;</small>" in home.catch_up()


@pytest.mark.parametrize(
    ("decision", "shown"),
    [
        ({"award": "paper", "score": (1, 2)}, "Office Cup · Game 1 of 3 · Match lost 1–2"),
        ({"award": "walkover_first"}, "Game 1 of 3 · Match won 3–0"),
        ({"award": "void"}, "Game 1 of 3 No result"),
    ],
)
def test_the_score_is_the_organisers_where_they_decided_it(ann, decision, shown):
    league = seasons.club(ann, 2, game_count=3)
    seasons.tick(at(0, 8))
    fixture = league.fixtures.get()
    decisions.decide(fixture=fixture, by=ann, reason="Agreed", now=at(0, 9), **decision)
    assert shown in words(home_of(fixture.first.player).text)
