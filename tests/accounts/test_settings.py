from pytest_django.asserts import assertContains

from accounts import hooks
from notifications.preferences import preference_for
from tests.factories import UserFactory

CHOICES = {"time_zone": "Europe/Paris", "mode": "digest", "digest_hour": 17}


def test_time_zone_and_mail_choice_are_saved_together(as_ann, ann):
    assertContains(as_ann.post("/settings/", CHOICES, follow=True), "Your settings are saved")
    ann.refresh_from_db()
    preference = preference_for(ann)
    assert (ann.time_zone, preference.mode, preference.digest_hour) == (
        "Europe/Paris",
        "digest",
        17,
    )


def test_an_unknown_time_zone_saves_nothing(as_ann, ann):
    response = as_ann.post("/settings/", CHOICES | {"time_zone": "Mars/Olympus"})
    assert list(response.context["zone_form"].errors) == ["time_zone"]
    assert preference_for(ann).mode == "every_turn"


def test_a_pupil_has_nothing_to_change(client, db):
    pupil = UserFactory(pupil=True)
    client.force_login(pupil)
    assertContains(client.post("/settings/", CHOICES), "Your teacher looks after your account")
    pupil.refresh_from_db()
    assert pupil.time_zone == "UTC"


def test_my_data_holds_every_apps_part_and_no_password(as_ann, ann, monkeypatch):
    monkeypatch.setattr(hooks, "export_person", [lambda user: {"pets": [f"{user}'s cow"]}])
    response = as_ann.get("/settings/download/")
    assert response["Content-Disposition"] == 'attachment; filename="bulls-and-cows-ann.json"'
    data = response.json()
    assert data["account"]["addresses"] == [
        {"email": "ann@example.org", "verified": True, "primary": True}
    ]
    assert (data["mail"]["mode"], data["pets"]) == ("every_turn", ["ann's cow"])
    assert ann.password not in response.text
