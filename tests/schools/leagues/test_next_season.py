import pytest
from django.core.exceptions import PermissionDenied

from core.errors import Refused
from leagues.models import League
from leagues.setup.next_season import start_next_season, suggested_name
from schools.classes.services import archive
from schools.leagues import guest_schools, last_season
from schools.leagues.overview import overview_of
from schools.leagues.squad import Squad
from schools.staff.services import close_school
from tests import seasons
from tests.forms import form_on
from tests.schools.factories import browser_of, make_class
from tests.seasons import at
from tests.smtp import deliver, links_in

NOW = at(0, 9)


def follow(league, by):
    return start_next_season(league=league, name="Summer Cup", by=by, now=NOW)


def come_back(league, school, teacher):
    invitation = league.invitations.get(school=school)
    guest_schools.accept(invitation=invitation, school=school, by=teacher, now=NOW)
    return f"/schools/{school.pk}/leagues/{league.pk}/"


def confirm(page, teacher):
    client = browser_of(teacher)
    return client.post(*form_on(client, page, "confirm/"), follow=True)


def teams_of(league, school):
    entries = league.entries.filter(school=school.organisation)
    return [(str(each), each.players) for each in entries]


def test_every_school_is_invited_and_its_teacher_confirms_its_teams(smtp, cup, olga, ann, oak):
    guest_schools.set_limit(league=cup, most=3, by=olga)
    new = follow(cup, olga)
    assert (new.host, new.teams_per_school, new.entries.count()) == (None, 3, 0)
    deliver()
    mails = {each["To"]: each for each in smtp.messages if "Summer Cup" in each["Subject"]}
    assert set(mails) == {"ann@example.org", "ben@example.org"}
    client = browser_of(ann)

    page = client.post(links_in(mails[ann.email])[0], {"school": oak.pk}).url
    assert "Zofia" not in confirm(page, ann).text

    assert teams_of(new, oak) == teams_of(cup, oak)
    overview = overview_of(new, NOW)
    assert (overview.teams, overview.ready, len(overview.unanswered)) == (2, 1, 1)


def test_a_hosted_league_keeps_its_host_and_invites_its_visitors(ann, ben, oak, elm):
    old = seasons.school_draft(oak, ann)
    seasons.bring_in(old, ann, elm, ben)
    new = follow(seasons.publish(old, ann), ann)

    confirm(f"/schools/{oak.pk}/leagues/{new.pk}/", ann)

    assert (new.host, new.options) == (oak.organisation, League.objects.get(pk=old.pk).options)
    assert teams_of(new, oak) == teams_of(old, oak)
    assert new.invitations.get().school == elm


def test_only_that_schools_teachers_can_answer(cup, olga, ben, oak, elm):
    invitation = follow(cup, olga).invitations.get(school=oak)

    for user in (olga, ben):
        for fields in ({"school": elm.pk}, {"decline": ""}):
            assert browser_of(user).post(invitation.get_absolute_url(), fields).status_code == 403
        assert "Summer Cup" not in browser_of(user).get(invitation.get_absolute_url()).text
    with pytest.raises(PermissionDenied):
        guest_schools.accept(invitation=invitation, school=elm, by=ben, now=NOW)


def test_another_schools_old_team_cannot_be_entered(cup, olga, ann, oak, elm):
    new = follow(cup, olga)
    come_back(new, oak, ann)
    theirs = [cup.entries.filter(school=elm.organisation).first().pk]

    with pytest.raises(Refused, match="teams changed"):
        last_season.enter_again(league=new, school=oak, entry_ids=theirs, by=ann, now=NOW)


def test_leavers_are_left_out_and_a_team_follows_its_pupils_class(cup, olga, ann, oak):
    League.objects.update(state="closed")
    short, whole = cup.entries.filter(school=oak.organisation)
    leaver, stayer = short.players
    archive(school=oak, pupils=[leaver.pupil], now=NOW)
    moved_to = make_class(oak, "5 Larch", ["Ada Ng"])
    oak.pupils.filter(user__in=whole.players).update(school_class=moved_to)
    new = follow(cup, olga)

    confirm(come_back(new, oak, ann), ann)

    assert teams_of(new, oak) == [(str(whole), whole.players)]
    assert new.entries.get().lesson == f"{oak.pk}:{moved_to.pk}"
    (left_over,) = last_season.on_offer(Squad(new, oak))
    assert (left_over.pupils, left_over.missing) == ([stayer.pupil], 1)


def test_a_name_that_another_school_took_first_is_replaced(cup, olga, ann, ben, oak, elm):
    new = follow(cup, olga)
    confirm(come_back(new, elm, ben), ben)
    name, team = teams_of(cup, oak)[0][0], new.entries.first().team
    team.name = name
    team.save()

    assert f"{name} is now " in confirm(come_back(new, oak, ann), ann).text
    assert len({str(each) for each in new.entries.all()}) == 4


def test_confirming_twice_or_past_the_limit_adds_nothing(cup, olga, ann, oak):
    new = follow(cup, olga)
    come_back(new, oak, ann)
    ids = [each.pk for each in cup.entries.filter(school=oak.organisation)]
    ours = {"league": new, "school": oak, "by": ann, "now": NOW}
    guest_schools.set_limit(league=new, most=1, by=olga)

    with pytest.raises(Refused, match="The limit here is 1"):
        last_season.enter_again(entry_ids=ids, **ours)
    last_season.enter_again(entry_ids=ids[:1], **ours)
    with pytest.raises(Refused, match="teams changed"):
        last_season.enter_again(entry_ids=ids[:1], **ours)


def test_a_school_that_has_closed_is_not_invited(cup, olga, oak, elm):
    close_school(school=elm, now=NOW)

    assert [each.school for each in follow(cup, olga).invitations.all()] == [oak]


def test_it_needs_a_new_name(cup, olga):
    with pytest.raises(Refused, match="Give it a new name"):
        start_next_season(league=cup, name="county cup", by=olga, now=NOW)


@pytest.mark.parametrize(
    ("name", "suggestion"),
    [
        ("Year 4 Cup", "Year 4 Cup, season 2"),
        ("Cup, season 9", "Cup, season 10"),
        ("2027 Cup", "2028 Cup"),
        ("Cup 2028/29", "Cup 2029/30"),
        ("C" * 80, ""),
    ],
)
def test_a_name_is_suggested(name, suggestion):
    assert suggested_name(name) == suggestion
