import pytest

from accounts.export import everything_about
from accounts.models import User
from schools.classes import services as classes
from schools.models import Change
from tests.forms import browser
from tests.games_played import MONDAY
from tests.puzzles.daily import helpers as daily
from tests.schools.factories import is_signed_in, make_class, sign_in_by_card
from tests.schools.imports.pages import everything_in
from tests.seasons import make_teams, publish, school_draft


@pytest.fixture
def rename_amara(office, amara):
    def rename():
        office.save(office.preview("Tom Hale\nAmara Bell", default_class="4B"), who_1=amara.pk)
        assert office.pupil("Amara Bell") == amara

    return rename


def test_undo_restores_everything(office, school, amara, tom):
    gone = make_class(school, "4B", ["Zoë Berg"]).pupils.get(name="Zoë Berg")
    classes.archive(school=school, pupils=[gone], now=MONDAY)
    before, users = everything_in(school), User.objects.count()
    page = office.preview("Name,Class,ID\nAmara Bell,5C,A7\nBo Li,5C,B9\nZoë Berg,4B,")
    office.save(page, who_0=amara.pk, who_2=gone.pk, leaver=tom.pk)
    assert office.register() == [
        ("Amara Bell", "5C", "A7"),
        ("Bo Li", "5C", "B9"),
        ("Zoë Berg", "4B", ""),
    ]
    tablets = [sign_in_by_card(pupil) for pupil in (gone, office.pupil("Bo Li"))]
    office.undo()
    assert (everything_in(school), User.objects.count()) == (before, users)
    assert not any(map(is_signed_in, tablets))


def test_a_new_pupil_who_has_played_is_archived_with_their_games(office, school, start_lesson):
    office.add("Ava Smith\nBo Li", default_class="4A")
    lesson = start_lesson(school.classes.get())
    office.undo()
    assert (office.register(), school.pupils.count()) == ([], 2)
    assert "Ava Smith" in office.client.get(lesson.get_absolute_url()).text
    assert lesson.pairings.get().game.is_over


def test_so_is_one_who_has_only_tried_the_daily_puzzle(office, school):
    office.add("Ava Smith\nBo Li", default_class="4A")
    daily.guess(browser(school.pupils.get(name="Bo Li").user), "1234")
    office.undo()
    assert (office.register(), school.pupils.get().name) == ([], "Bo Li")


def test_a_later_correction_stands_and_the_rest_is_undone(office, amara):
    office.save(office.preview("Name,Class\nAmara Bell,5C\nTom Hale,4B"), who_0=amara.pk)
    office.client.post(amara.get_absolute_url(), {"name": "Amara Okoye-Bell", "class_name": "5C"})
    office.undo()
    assert office.register()[0] == ("Amara Okoye-Bell", "4B", "")


def test_a_class_deleted_since_is_made_again(office, class_4b):
    page = office.preview("Amara Okoye\nTom Hale", default_class="5B")
    office.save(page, all_other_class="same")
    classes.delete_class(school_class=class_4b)
    office.undo()
    assert office.register() == [("Amara Okoye", "4B", ""), ("Tom Hale", "4B", "")]


def test_what_undo_keeps_is_exported_and_erased_with_the_pupil(office, amara, rename_amara):
    rename_amara()
    assert everything_about(amara.user)["pupil"]["before_the_latest_list"] == {
        "name": "Amara Okoye"
    }
    classes.erase(pupils=[amara], by=office.school.leads().get(), now=MONDAY)
    assert not Change.objects.exists()
    office.undo()
    assert office.register() == [("Tom Hale", "4B", "")]


def test_a_list_that_changes_nothing_does_not_use_up_the_undo(office, rename_amara):
    rename_amara()
    office.add("Tom Hale\nAmara Bell", default_class="4B")
    office.undo()
    assert office.register()[0] == ("Amara Okoye", "4B", "")


def test_an_old_undo_page_does_not_undo_a_later_list(office, rename_amara):
    rename_amara()
    url = f"{office.url}import/undo/"
    token = office.client.get(url).context["latest"].token
    office.add("Bo Li", default_class="5C")
    assert "Only the latest" in office.client.post(url, {"token": token}, follow=True).text
    assert len(office.register()) == 3


def test_leavers_get_their_teams_back_while_new_pupils_lose_theirs(office, school, ann, amara, tom):
    make_class(school, "4C", ["Di Fox", "Ed Gray"])
    league = school_draft(school, ann)
    publish(league, ann)
    team = league.entries.get(team__memberships__user=amara.user).team
    page = office.preview("Name,Class\nBo Li,4B\nCy Young,4B")
    office.save(page, leaver=[amara.pk, tom.pk])
    assert not team.memberships.exists()
    make_teams(league, school, ann)
    office.undo()
    assert {member.user_id for member in team.memberships.all()} == {amara.pk, tom.pk}
    assert not league.entries.filter(team__memberships__user=office.pupil("Bo Li").pk).exists()
