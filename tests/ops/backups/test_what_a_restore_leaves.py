from io import StringIO

import pytest
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.core.management import call_command
from django.utils import timezone

from accounts import hooks
from accounts.erasure import erase
from accounts.models import User
from games.rules import Options
from lobby.challenges.services import make_challenge
from lobby.models import Challenge
from moderation import people, renaming, reports
from moderation.models import Action
from schools.cards.services import code_of, holders_of, replace_card
from schools.classes import services as classes
from schools.models import School
from schools.staff import services as staff
from tests.disputes.helpers import make_adjudicator
from tests.factories import UserFactory
from tests.games_played import MONDAY, new_game
from tests.matches_played import new_team
from tests.ops.backups.commands import run
from tests.schools.factories import add_teacher, make_class, make_school
from tests.schools.retention import Site
from tools.release_fixture.ways_in import connect_google, give_second_factor

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_restored_warning_erases_nobody_since_its_answer_may_be_lost(olga, time_machine):
    school = make_school(olga)
    pupils = list(make_class(school, "4B", ["Amy Lee"]).pupils.all())
    classes.archive(school=school, pupils=pupils, now=MONDAY)
    site = Site(time_machine, MONDAY)
    site.runs_until(336)
    site.runs_until(365)
    run("restore", run("backup"), "--replace")
    site.runs_until(366)
    site.runs_until(395)
    assert school.pupils.exists()
    site.runs_until(396)
    assert not school.pupils.exists()


def test_a_card_made_after_the_backup_fits_nobody_after_the_restore(olga):
    school = make_school(olga)
    backup = run("backup")
    lost = make_class(school, "4B", ["Amy Lee"]).pupils.get()
    run("restore", backup, "--replace")
    new = make_class(school, "4B", ["Tom Day"]).pupils.get()
    assert new.pk == lost.pk
    assert list(holders_of(code_of(lost))) == []


@pytest.mark.parametrize("is_same_site", [True, False])
def test_someone_erased_by_the_first_release_stays_erased(ann, ben, is_same_site):
    backup = run("backup")
    erase(user=ben, now=timezone.now())
    User.objects.update(erased_mark="")
    if not is_same_site:
        User.objects.filter(pk=ann.pk).update(date_joined=MONDAY)
    run("restore", backup, "--replace")
    assert (User.objects.get(pk=ben.pk).erased_at is not None) == is_same_site


def test_a_restore_revives_no_erased_person_old_password_or_lost_card(ann, ben, olga):
    school = make_school(olga)
    amy, tom = make_class(school, "4B", ["Amy Lee", "Tom Day"]).pupils.order_by("name")
    new_game(ann, ben, now=timezone.now())
    backup, lost_card = run("backup"), code_of(tom)
    replace_card(pupil=tom, card_number=tom.card_number)
    ann.set_password("a new one")
    ann.save()
    school.teachers.clear()
    for user in (amy.user, ben, olga):
        erase(user=user, now=timezone.now())

    run("restore", backup, "--replace")

    assert [pupil.name for pupil in school.pupils.all()] == ["Tom Day"]
    assert (list(holders_of(lost_card)), list(holders_of(code_of(tom)))) == ([], [tom])
    assert User.objects.get(username="ann").check_password("a new one")
    assert not User.objects.filter(username="ben").exists()
    assert not User.objects.filter(username="olga").exists()

    run("restore", backup, "--replace", "--exact")
    assert (school.pupils.count(), list(holders_of(lost_card))) == (2, [tom])


def test_someone_who_cannot_be_erased_again_comes_back_suspended(ann, monkeypatch):
    backup = run("backup")
    erase(user=ann, now=timezone.now())
    monkeypatch.setattr(hooks, "erasure_obstacles", [lambda user: "Hand over your league first."])
    call_command("restore", backup, "--replace", stdout=StringIO(), stderr=(said := StringIO()))
    assert said.getvalue().startswith("ann is back, suspended, and cannot be erased yet")
    assert not User.objects.get(username="ann").is_active


@pytest.mark.unwatched  # Emptying the tables locked them whole, so the order of rows is moot.
def test_a_restore_leaves_a_schools_staff_and_log_as_they_stand(ann, ben, olga):
    now = timezone.now
    oak, elm, ash = (make_school(ann, name) for name in ("Oak", "Elm", "Ash"))
    add_teacher(oak, ben, is_lead=True)
    make_class(elm, "Mr Ash's", ["Amy Lee"])
    make_class(ash, "4B", ["Tom Day"])
    link, backup = staff.invite(school=oak, by=ann, now=now()), run("backup")
    staff.accept_invitation(invitation=link, teacher=olga, now=now())
    staff.remove_teacher(school=oak, teacher=ann, by=ben, now=now())
    School.objects.filter(pk=oak.pk).update(needs_two_factor=True)
    staff.close_school(school=elm, by=ann, now=now())
    newcomer = add_teacher(ash, UserFactory(), is_lead=True)
    staff.remove_teacher(school=ash, teacher=ann, by=newcomer, now=now())
    log = list(oak.log.values_list("act", "at", "by", "teacher"))

    for _twice in range(2):
        call_command("restore", backup, "--replace", stdout=StringIO(), stderr=(said := StringIO()))
        assert dict(oak.posts.values_list("user", "is_lead")) == {ben.pk: True, olga.pk: False}
        assert set(oak.organisation.staff.all()) == {ben, olga}
        assert list(oak.log.values_list("act", "at", "by", "teacher")) == log
        assert School.objects.get(pk=oak.pk).needs_two_factor
        assert [*oak.invitations.all(), *elm.posts.all(), *elm.classes.all()] == []
        assert (str(ash.log.first().by), ash.log.first().teacher) == ("Former player", ann)
        assert said.getvalue().startswith("Ash has no lead whose account is in the backup.")

    run("restore", backup, "--replace", "--exact")
    assert set(oak.teachers.all()) == {ann, ben}


def test_a_backup_that_is_newer_than_the_database_has_the_last_word_on_staff(ann, ben, tmp_path):
    school = make_school(ann)
    add_teacher(school, ben)
    older = run("backup", tmp_path / "older.zip")
    staff.remove_teacher(school=school, teacher=ben, by=ann, now=timezone.now())
    newer = run("backup")
    run("restore", older, "--replace", "--exact")
    run("restore", newer, "--replace")
    assert list(school.teachers.all()) == [ann]


def test_a_restore_leaves_second_factors_and_connected_accounts_as_they_stand(ann, ben, olga):
    def stored():
        factors = Authenticator.objects.values_list("user", "type", "data", "created_at")
        return [*factors.order_by("type")], [*SocialAccount.objects.values("user", "date_joined")]

    give_second_factor(ann)
    connect_google(ann)
    backup, before = run("backup"), stored()
    Authenticator.objects.all().delete()
    give_second_factor(ben)
    SocialAccount.objects.update(user=olga)
    after = stored()

    run("restore", backup, "--replace")
    assert stored() == after
    run("restore", backup, "--replace", "--exact")
    assert stored() == before


def test_a_restore_undoes_no_suspension_rename_or_loss_of_rights(ann, ben, olga):
    root, clerk = (UserFactory(is_staff=True, is_superuser=True) for _ in range(2))
    by_root = {"by": root, "reason": "Rude.", "now": timezone.now()}
    team, school = new_team("Owls", ann, ben), make_school(olga)
    make_adjudicator(clerk)
    people.suspend(user=olga, **by_root)
    challenge = make_challenge(challenger=ben, options=Options(), secret="1234", now=timezone.now())
    reports.report(subject=ann, why="rude", reporter=1, now=MONDAY)
    backup = run("backup")
    people.suspend(user=ben, **by_root | {"now": timezone.now()})
    people.restore(user=olga, **by_root)
    for subject, name in ((ann, "anna"), (team, "Elks"), (school, "Elm")):
        renaming.rename(subject=subject, was=str(subject), name=name, **by_root)
    User.objects.filter(pk=clerk.pk).update(is_superuser=False)
    clerk.groups.clear()
    record = list(Action.objects.values_list("act", "at", "by", "reason", "old_name"))

    run("restore", backup, "--replace")

    for each in (ann, ben, olga, clerk, team, school):
        each.refresh_from_db()
    assert (ben.is_active, olga.is_active) == (False, True)
    assert not Challenge.objects.open(timezone.now()).contains(challenge)
    assert (ann.username, team.name, school.name) == ("anna", "Elks", "Elm")
    assert (clerk.is_staff, clerk.is_superuser, clerk.groups.count()) == (True, False, 0)
    assert reports.count_waiting() == 0
    assert list(Action.objects.values_list("act", "at", "by", "reason", "old_name")) == record

    newer = UserFactory(is_staff=True, is_superuser=True)
    people.suspend(user=ann, by=newer, reason="Again.", now=timezone.now())
    run("restore", backup, "--replace")
    assert [str(action.by) for action in Action.objects.filter(reason="Again.")] == [
        "Former player"
    ]


def test_a_restore_before_the_upgrade_revives_no_old_password(ann):
    backup = run("backup")
    User.objects.update(password="changed")
    run("migrate", "accounts", "0007")
    run("restore", backup, "--replace")
    assert User.objects.get().password == "changed"


def test_an_erasure_does_not_fall_on_someone_else_who_had_the_same_id(ann):
    backup, number = run("backup"), ann.pk
    ann.delete()
    erase(user=UserFactory(pk=number), now=timezone.now())
    run("restore", backup, "--replace")
    assert User.objects.get().username == "ann"
