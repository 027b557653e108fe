import pytest

from core.errors import Refused, Stale
from leagues.season import league_settings
from leagues.setup import planning
from schools.leagues import guest_schools, leaving
from schools.leagues.members import schools_of
from tests import seasons
from tests.schools.factories import browser_of
from tests.seasons import BEFORE


def test_a_school_that_leaves_a_draft_has_declined_and_can_be_invited_again(draft, olga, ben, elm):
    seasons.set_dates(draft, olga)

    browser_of(ben).post(f"/schools/{elm.pk}/leagues/{draft.pk}/leave/")

    assert browser_of(ben).get(draft.get_absolute_url()).status_code == 404
    assert "Declined" in browser_of(olga).get(f"/leagues/{draft.pk}/organise/schools/").text
    assert draft.entries.count() == 2
    invitation = draft.invitations.get(name="Elm Juniors")
    guest_schools.send_again(league=draft, ids=[invitation.pk], by=olga, now=BEFORE)
    invitation.refresh_from_db()
    guest_schools.accept(invitation=invitation, school=elm, by=ben, now=BEFORE)
    assert elm in schools_of(draft)


def test_an_organiser_removes_a_school_and_the_rest_can_play(draft, olga, oak, elm):
    seasons.set_dates(draft, olga)

    browser_of(olga).post(f"/leagues/{draft.pk}/organise/schools/{elm.pk}/remove/")

    assert list(schools_of(draft)) == [each.school for each in draft.invitations.all()] == [oak]
    planning.publish(league=draft, by=olga, now=BEFORE)
    assert draft.fixtures.count() == 1


def test_a_school_stays_once_the_league_is_published(cup, olga, ben, elm):
    with pytest.raises(Stale, match="has started"):
        leaving.remove(league=cup, school=elm, by=olga)
    with pytest.raises(Stale, match="has started"):
        leaving.leave(league=cup, school=elm, by=ben, now=BEFORE)


def test_a_hosted_league_keeps_its_host_and_its_organisers_schools(ann, ben, oak, elm):
    league = seasons.school_draft(oak, ann)
    seasons.bring_in(league, ann, elm, ben)
    league_settings.add_organiser(league=league, person=ben, by=ann, now=BEFORE)

    with pytest.raises(Refused, match="hosts this league"):
        leaving.remove(league=league, school=oak, by=ben)
    with pytest.raises(Refused, match="ben teaches there"):
        leaving.leave(league=league, school=elm, by=ben, now=BEFORE)
