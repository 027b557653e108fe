import pytest

from core.errors import Refused
from leagues.models import League
from leagues.season import league_settings
from leagues.setup import drafts, entering, planning
from leagues.setup.next_season import start_next_season
from schools.leagues import teams
from schools.settings.services import close_days
from tests import seasons
from tests.factories import UserFactory
from tests.schools.factories import make_class
from tests.seasons import BEFORE, at, day


def test_a_school_league_starts_with_the_schools_calendar_and_no_clock(client, ann, oak):
    close_days(school=oak, first_day=day(7), last_day=day(8), reason="Trip", now=BEFORE)
    client.force_login(ann)

    client.post("/leagues/new/", {"name": "Cup", "who": oak.organisation_id})

    league = League.objects.get()
    assert (league.game_count, league.turn_days, league.has_closing_dates) == (1, None, True)
    assert league.timetable.calendar == oak.calendar.open_days()
    assert (league.public_token, league.join_token) == (None, None)


@pytest.mark.parametrize(("letter", "own_pace"), [("", True), ("A", False)])
def test_classes_that_share_no_lesson_play_at_their_own_pace(ann, oak, letter, own_pace):
    make_class(oak, "4 Birch", "ABCD")
    lessons = {each.pk: letter for each in oak.classes.all()}

    league = seasons.publish(seasons.school_draft(oak, ann, lessons=lessons), ann)

    assert league.divisions.get().own_pace is own_pace


def test_matchdays_that_do_not_fit_are_refused_until_the_proposal_is_used(client, ann):
    league = seasons.club_draft(ann, 8)
    seasons.set_dates(league, ann, weeks=7)
    seasons.choose(league, ann, seasons.ROUND_ROBIN)
    seasons.set_dates(league, ann, weeks=3)
    with pytest.raises(Refused, match="You need 7, and your dates hold 3"):
        planning.publish(league=league, by=ann, now=BEFORE)

    planning.accept_proposal(league=league, keep_together=False, by=ann, now=BEFORE)
    planning.publish(league=league, by=ann, now=BEFORE)

    assert (league.divisions.count(), league.matchdays.count(), league.fixtures.count()) == (
        2,
        3,
        12,
    )


def test_adults_start_and_join_a_team_by_the_link_until_it_is_turned_off(client, ann, ben, olga):
    league = seasons.club_draft(ann, 0, kind="teams")
    link = f"/leagues/enter/{league.join_token}/"
    client.force_login(ben)
    assert "Start a team" in client.get(link).text
    assert "You have entered" in client.post(link, {"name": "Accounts"}, follow=True).text
    client.force_login(olga)
    client.post(link, {"join": league.entries.get().pk})
    assert league.entries.get().players == [ben, olga]

    league_settings.set_link(league=league, link="join", on=False, by=ann, now=BEFORE)

    assert client.get(link).status_code == 404


def test_a_league_holds_200_teams(ann):
    league = seasons.club_draft(ann, 0, kind="teams")
    entering.add_teams(league, [entering.Lineup(f"T{n}", []) for n in range(200)], BEFORE)

    with pytest.raises(Refused, match="A league can have 200"):
        entering.start_team(league=league, player=UserFactory(), name="Late", now=BEFORE)


def test_a_deleted_draft_leaves_no_teams(ann, oak):
    league = seasons.school_draft(oak, ann)
    team = league.entries.first().team

    drafts.delete_draft(league=league, by=ann)

    assert not type(team).objects.exists()


def test_a_visitor_starting_again_leaves_the_organisers_divisions(ann, ben, oak, elm):
    league = seasons.school_draft(oak, ann)
    seasons.bring_in(league, ann, elm, ben)
    seasons.set_dates(league, ann)

    teams.start_again(league=league, school=elm, by=ben)

    assert [entry.division.number for entry in league.entries.all()] == [1, 1]


def test_next_season_stays_with_the_host_when_a_visitor_starts_it(ann, ben, oak, elm, derby):
    derby.organisation.staff.add(ben)
    new = start_next_season(league=derby, name="Summer Cup", by=ben, now=at(60))
    assert (new.host_id, new.host_calendar_id) == (oak.organisation_id, oak.calendar_id)
    assert list(new.organisers()) == [ann, ben]
    assert set(new.schools.all()) == {oak.organisation, elm.organisation}


def test_a_host_with_no_organiser_left_gets_one_next_season(ann, ben, oak, derby):
    derby.organisation.staff.set([ben])
    new = start_next_season(league=derby, name="Summer Cup", by=ben, now=at(60))
    assert (new.host_id, list(new.organisers())) == (oak.organisation_id, [ann, ben])


def test_a_visitor_hosts_next_season_once_the_host_has_closed(ben, oak, elm, derby):
    derby.organisation.staff.set([ben])
    oak.organisation.staff.clear()
    new = start_next_season(league=derby, name="Summer Cup", by=ben, now=at(60))
    assert (new.host_id, list(new.schools.all())) == (elm.organisation_id, [elm.organisation])
