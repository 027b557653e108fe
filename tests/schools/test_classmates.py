"""Challenges between classmates."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.erasure import erase
from core.errors import Refused
from games.models import Game
from games.rules import Variant
from games.services import moves
from lobby.classmates import services
from lobby.models import Challenge
from notifications.models import OutgoingMail
from schools.classes import services as classes
from schools.models import School
from tests.live import OpenPage
from tests.schools.factories import browser_of, make_class, make_school
from tools.drills.posts import Forms

DAY = timedelta(days=1)


@pytest.fixture
def allowed(class_4b):
    services.allow(school_class=class_4b, is_allowed=True, now=timezone.now())


@pytest.fixture
def offer(allowed, amara, tom):
    return ask(amara, tom)


def ask(pupil, classmate, days_on=0):
    now = timezone.now() + days_on * DAY
    return services.challenge(pupil=pupil, classmate=classmate, variant=Variant.CLASSIC, now=now)


def test_it_is_off_until_a_teacher_of_the_school_turns_it_on(class_4b, amara, tom, teacher, ben):
    hers, switch = browser_of(amara.user), f"{class_4b.get_absolute_url()}challenges/"
    make_school(ben, "Elm School")
    assert browser_of(ben).post(switch, {"allowed": "yes"}).status_code == 404
    assert hers.post(switch, {"allowed": "yes"}).status_code == 403
    hers.post("/classmates/", {"classmate": tom.pk})
    assert not Challenge.objects.exists()
    home = OpenPage(hers, "/")
    assert "Challenge a classmate" not in home.text
    teacher.post(switch, {"allowed": "yes"})
    assert "Challenge a classmate" in home.catch_up()


def test_an_accepted_challenge_is_played_at_the_schools_venue(allowed, school, amara, tom):
    School.objects.update(blocked_words=["lamb"])
    his = browser_of(tom.user)
    home = OpenPage(his, "/")
    browser_of(amara.user).post("/classmates/", {"classmate": tom.pk, "variant": "words"})
    assert "Amara Okoye wants to play you" in home.catch_up()
    yes = f"/classmates/{Challenge.objects.get().pk}/yes/"
    assert his.post(yes).url == his.post(yes).url == Game.objects.get().get_absolute_url()
    game = Game.objects.get()
    assert (game.variant, game.venue) == ("words", School.objects.get().venue)
    assert not OutgoingMail.objects.exists()
    with pytest.raises(Refused, match="You are playing them now"):
        ask(tom, amara)


def test_the_form_starts_at_the_kind_of_code_last_asked_for_or_accepted(allowed, amara, tom):
    def ticked(pupil):
        return browser_of(pupil.user).get("/classmates/").context["form"]["variant"].value()

    now = timezone.now()
    offer = services.challenge(pupil=amara, classmate=tom, variant=Variant.THREE_PICTURES, now=now)
    assert (ticked(amara), ticked(tom)) == ("three_pictures", "classic")
    services.accept(offer=offer, pupil=tom, now=now)
    assert ticked(tom) == "three_pictures"


def test_nobody_else_can_be_asked_or_answer(offer, school, amara, olga, client):
    zoe = make_class(school, "5C", ["Zoë Berg"]).pupils.get()
    services.allow(school_class=zoe.school_class, is_allowed=True, now=timezone.now())
    hers, yes = browser_of(amara.user), f"/classmates/{offer.pk}/yes/"
    page = hers.post("/classmates/", {"classmate": zoe.pk}).text
    assert ("cannot challenge them" in page, "Zoë" in page) == (True, False)
    assert "for someone else" in hers.post(yes, follow=True).text
    assert browser_of(zoe.user).post(yes).status_code == 404
    assert browser_of(olga).post(yes).status_code == 403
    assert client.get(offer.get_absolute_url()).status_code == 404
    assert not Game.objects.exists()


@pytest.mark.parametrize("dropped_by", ["amara", "tom", None])
def test_without_a_yes_a_classmate_is_left_alone_for_a_week(offer, amara, tom, dropped_by, request):
    if dropped_by:
        services.drop(offer=offer, pupil=request.getfixturevalue(dropped_by), now=timezone.now())
    with pytest.raises(Refused, match="You have asked them this week"):
        ask(amara, tom, days_on=6)
    assert ask(amara, tom, days_on=7).invitee == tom.user


def test_offers_do_not_cross_or_go_to_the_whole_class(offer, school, amara, tom, monkeypatch):
    with pytest.raises(Refused, match="They have asked you already"):
        services.challenge(pupil=tom, classmate=amara, variant=Variant.WORDS, now=timezone.now())
    *two, third = make_class(school, "4B", ["X One", "X Two", "X Three"]).pupils.all()[2:]
    for classmate in two:
        ask(amara, classmate)
    with pytest.raises(Refused, match="You are waiting for 3 answers"):
        ask(amara, third)
    services.drop(offer=offer, pupil=amara, now=timezone.now())
    monkeypatch.setattr(services, "MOST_A_DAY", 3)
    with pytest.raises(Refused, match="a lot of challenges for one day"):
        ask(amara, third)
    assert ask(amara, third, days_on=1)


@pytest.mark.parametrize("change", ["turned off", "moved", "archived", "erased", "new year"])
def test_an_offer_ends_with_what_allowed_it(
    change, offer, school, class_4b, amara, tom, office, django_capture_on_commit_callbacks
):
    now, his = timezone.now(), browser_of(tom.user)
    home = OpenPage(his, "/")
    with django_capture_on_commit_callbacks(execute=change != "erased"):  # That needs none.
        {
            "turned off": lambda: services.allow(school_class=class_4b, is_allowed=False, now=now),
            "moved": lambda: classes.move(school=school, pupils=[amara], class_name="4C"),
            "archived": lambda: classes.archive(school=school, pupils=[amara], now=now),
            "erased": lambda: erase(user=amara.user, now=now),
            "new year": lambda: office.save(office.new_year({"4B": "5B"})),
        }[change]()
    assert Challenge.objects.get().state == Challenge.State.CANCELLED
    assert "wants to play you" not in home.catch_up()
    assert "is over" in his.post(f"/classmates/{offer.pk}/yes/", follow=True).text


def test_two_who_both_ask_to_play_again_get_one_game(offer, class_4b, amara, tom):
    now = timezone.now()
    last = services.accept(offer=offer, pupil=tom, now=now)
    moves.abort(game_id=last.pk, player=tom.user, now=now)
    url, hers, his = last.get_absolute_url(), browser_of(amara.user), browser_of(tom.user)
    her_form, his_form = (
        next(form.values for form in Forms(each.get(url).text).found if "classmate" in form.values)
        for each in (hers, his)
    )
    hers.post("/classmates/", her_form)
    assert "Ask to play again" not in hers.get(url).text
    assert "They want another game" in his.get(url).text
    assert his.post("/classmates/", his_form).url == Game.objects.live().get().get_absolute_url()

    moves.abort(game_id=Game.objects.live().get().pk, player=tom.user, now=now)
    assert "Ask to play again" in hers.get(url).text
    services.allow(school_class=class_4b, is_allowed=False, now=now)
    assert "Ask to play again" not in hers.get(url).text
