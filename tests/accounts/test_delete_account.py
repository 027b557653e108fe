import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from accounts import erasure, hooks
from accounts.models import Session, User
from tests.factories import PASSWORD, UserFactory


def tables_mentioning(text):
    return {
        model.__name__
        for model in apps.get_models()
        if text in str(list(model._base_manager.values())).lower()
    }


def test_deleting_leaves_no_trace_of_the_name_or_address(client, sign_up, ben):
    sign_up()
    cleo = User.objects.get(username="Cleo")
    Client().force_login(cleo)
    LogEntry.objects.log_actions(ben.pk, [cleo, Group.objects.create(name="x")], CHANGE)
    LogEntry.objects.create(user=ben, action_flag=CHANGE, object_repr="Cleo v ben")
    assert tables_mentioning("cleo") == {"User", "EmailAddress", "OutgoingMail", "LogEntry"}

    response = client.post("/settings/delete/", {"password": PASSWORD})

    assert response.url == "/"
    assert tables_mentioning("cleo") == set()
    assert not Session.objects.exists()
    assert {entry.object_repr for entry in LogEntry.objects.all()} == {"x", "… v ben"}
    cleo.refresh_from_db()
    assert (str(cleo), cleo.is_active, cleo.has_usable_password()) == (
        "Former player",
        False,
        False,
    )


def test_the_name_and_address_are_free_again(ann, sign_up):
    erasure.erase(user=ann, now=timezone.now())
    assert sign_up(username="ann", email="ann@example.org").status_code == 302


def test_a_wrong_password_deletes_nothing(as_ann):
    assertContains(as_ann.post("/settings/delete/", {"password": "wrong"}), "not your password")
    assert User.objects.get().erased_at is None


def test_an_obstacle_is_shown_and_holds(as_ann, monkeypatch):
    monkeypatch.setattr(hooks, "erasure_obstacles", [lambda user: "Hand over your school first."])
    assertContains(as_ann.get("/settings/delete/"), "Hand over your school first.")
    assertContains(
        as_ann.post("/settings/delete/", {"password": PASSWORD}), "Hand over your school"
    )
    assert User.objects.get().erased_at is None


def test_other_apps_are_told_once_while_the_name_is_still_there(db, monkeypatch):
    told = []
    monkeypatch.setattr(hooks, "erase_person", [lambda user, now: told.append(user.username)])
    pupil = UserFactory(pupil=True, username="brave-otter")
    erasure.erase(user=pupil, now=timezone.now())
    erasure.erase(user=pupil, now=timezone.now())
    assert told == ["brave-otter"]


def test_a_failure_in_another_app_undoes_everything(ann, monkeypatch):
    def fail(user, now):
        User.objects.update(time_zone="Asia/Tokyo")
        raise RuntimeError

    monkeypatch.setattr(hooks, "erase_person", [fail])
    with pytest.raises(RuntimeError):
        erasure.erase(user=ann, now=timezone.now())
    assert User.objects.values_list("username", "time_zone").get() == ("ann", "UTC")
