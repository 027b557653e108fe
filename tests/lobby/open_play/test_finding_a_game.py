from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.erasure import erase
from core.errors import Refused, Stale
from games.models import Game
from games.services.starting import start_replay
from lobby.challenges import services as challenges
from lobby.models import Challenge, OpenGame
from lobby.open_play import marking, pairing, presence
from lobby.open_play.paces import Pace
from moderation import people, renaming
from tests.factories import UserFactory
from tests.forms import browser
from tests.games_played import MONDAY, new_game
from tests.live import OpenPage
from tests.smtp import deliver, text_of
from tests.strangers import meet, seek
from tools.drills.posts import Forms


def press_the_first_form(client):
    main = client.get("/play/").text.partition("<main")[2]
    return client.post("/play/", Forms(main).found[0].values, follow=True)


def test_the_first_form_leaves_a_challenge_open_and_then_takes_it(ann, ben, smtp):
    anns, bens = browser(ann), browser(ben)
    assert "Your challenge is open until" in press_the_first_form(anns).text
    assert "Waiting for someone to play" in anns.get("/").text
    waiting = OpenPage(anns, Challenge.objects.get().get_absolute_url())

    response = press_the_first_form(bens)

    game = Game.objects.get()
    assert response.redirect_chain == [(game.get_absolute_url(), 302)]
    assert (game.turn_days, game.presets_only, game.open_game.is_rated) == (3, True, True)
    assert waiting.has_news()
    assert waiting.fetch().url == game.get_absolute_url()
    deliver(timezone.now() + timedelta(minutes=5))
    [mail] = smtp.to(ann.email)
    assert "ben accepted your challenge" in text_of(mail)
    assert ben.email not in str(mail)


def test_a_person_has_one_challenge_at_each_pace_and_paces_do_not_mix(ann, ben):
    assert seek(ann) == seek(ann)
    assert isinstance(seek(ben, Pace.NOW), Challenge)
    assert Challenge.objects.count() == 2


def test_the_list_is_live_and_a_challenge_can_be_taken_from_it(ann, ben, olga):
    bens = browser(ben)
    page = OpenPage(bens, "/play/")
    offer = seek(ann, now=timezone.now())
    assert "<strong>ann</strong>" in page.catch_up()
    assert offer.token not in page.text

    game = pairing.take(player=ben, challenge_id=offer.pk, now=timezone.now())

    assert "<strong>ann</strong>" not in page.catch_up()
    assert pairing.take(player=ben, challenge_id=offer.pk, now=timezone.now()) == game
    with pytest.raises(Stale, match="no longer waiting"):
        pairing.take(player=olga, challenge_id=offer.pk, now=timezone.now())


def test_withdrawing(client, ann, ben):
    offer = seek(ann, now=timezone.now())
    client.force_login(ben)
    assert client.post(f"/play/{offer.token}/withdraw/").status_code == 404
    client.force_login(ann)
    assert client.post(f"/play/{offer.token}/withdraw/").url == "/play/"
    assert isinstance(seek(ben, now=timezone.now()), Challenge)


def test_withdrawing_too_late_gives_the_game(ann, ben):
    offer = seek(ann)
    game = seek(ben)
    assert pairing.withdraw(challenge=offer, now=MONDAY) == game


@pytest.mark.parametrize("waiter_blocks", [True, False])
def test_a_block_holds_both_ways_and_in_the_list(ann, ben, waiter_blocks):
    now = timezone.now()
    offer = seek(ann, now=now)
    page = OpenPage(browser(ben), "/play/")
    blocker, blocked = (ann, ben) if waiter_blocks else (ben, ann)
    challenges.block(blocker=blocker, blocked=blocked, now=now)

    assert "<strong>ann</strong>" not in page.catch_up()
    with pytest.raises(Stale, match="no longer waiting"):
        pairing.take(player=ben, challenge_id=offer.pk, now=now)
    assert isinstance(seek(ben, now=now), Challenge)

    challenges.unblock(blocker=blocker, username=blocked.username)
    assert isinstance(seek(ben, now=now), Game)
    assert not Challenge.objects.open(now).exists()


def test_the_list_follows_renaming_suspension_and_erasure(ann, ben, olga):
    now, admin = timezone.now(), UserFactory(is_staff=True, is_superuser=True)
    seek(ann, now=now)
    seek(ben, Pace.NOW, now)
    page = OpenPage(browser(olga), "/play/")
    renaming.rename(subject=ann, was="ann", name="annie", by=admin, reason="Asked.", now=now)
    assert "<strong>annie</strong>" in page.catch_up()
    people.suspend(user=ann, by=admin, reason="Spam.", now=now)
    assert "annie" not in page.catch_up()
    erase(user=ben, now=now)
    assert "Nobody just now" in page.catch_up()
    with pytest.raises(Refused, match="suspended"):
        seek(ann, now=now)


def test_no_pupil_appears_in_or_can_reach_open_play(client, ann):
    now, pupil = timezone.now(), UserFactory(pupil=True, email_verified=True)
    offer = seek(ann, Pace.NOW, now)
    client.force_login(pupil)
    ends = ("", "go-on/", "computer/", "withdraw/")
    for path in ("/play/", "/play/leagues/any/", *(f"/play/{offer.token}/{end}" for end in ends)):
        assert client.get(path).status_code == client.post(path).status_code == 403
    assert "/play/" not in client.get("/").text
    with pytest.raises(Refused, match="School accounts"):
        seek(pupil, now=now)
    with pytest.raises(Refused, match="School accounts"):
        pairing.take(player=pupil, challenge_id=offer.pk, now=now)
    assert [each.challenger for each in Challenge.objects.all()] == [ann]


def test_guests_and_unconfirmed_accounts_see_nobody(client, ann):
    seek(ann, now=timezone.now())
    assert client.get("/play/").url.startswith("/accounts/login/")
    client.force_login(UserFactory(email_verified=False))
    page = client.post("/play/", follow=True).text
    assert page.count("first confirm your email address") == 1
    assert "<strong>ann" not in page
    assert not Game.objects.exists()


def test_a_listed_challenge_is_no_link(client, ann, ben):
    offer = seek(ann)
    assert client.get(f"/challenge/{offer.token}/").status_code == 404
    with pytest.raises(Refused, match="for someone else"):
        challenges.accept(token=offer.token, player=ben, secret="1234", now=MONDAY)


def test_there_is_a_limit_to_games_at_once(ann, ben, monkeypatch):
    monkeypatch.setattr(pairing, "MOST_GAMES_OVER_DAYS", 1)
    meet(ann, ben)
    with pytest.raises(Refused, match="Finish one to start another"):
        seek(ann)
    game = meet(ann, ben, Pace.NOW)
    with pytest.raises(pairing.AlreadyPlaying) as refusal:
        seek(ann, Pace.NOW)
    assert refusal.value.game == game


@pytest.mark.parametrize("sent", [{"pace": "soon"}, {"take": "x"}, {"take": "9" * 30}])
def test_a_garbled_form_changes_nothing(client, ann, sent):
    client.force_login(ann)
    assert "Choose “Over days” or “Right now”." in client.post("/play/", sent, follow=True).text
    assert not Challenge.objects.exists()


@pytest.mark.parametrize(
    ("options", "is_rated"),
    [({}, True), ({"turn_minutes": 1}, True), ({"instant_win": True}, False)],
)
def test_only_the_default_rules_are_rated_on_either_clock(ann, ben, options, is_rated):
    assert marking.mark(new_game(ann, ben, **options)).is_rated is is_rated


def test_a_replay_is_marked_like_its_game(ann, ben):
    replay = start_replay(meet(ann, ben), MONDAY)
    assert OpenGame.objects.get(game=replay).is_rated
    assert replay.is_between_strangers


def test_the_operator_can_turn_it_off_and_games_go_on(client, settings, ann, ben, olga):
    now = timezone.now()
    game = meet(ann, ben, now=now)
    seek(ann, now=now)
    settings.OPEN_PLAY = False
    presence.close_lapsed(now)
    client.force_login(ann)

    assert client.get("/play/").status_code == client.post("/play/").status_code == 404
    assert "/play/" not in client.get("/").text
    with pytest.raises(Refused, match="does not pair up strangers"):
        seek(olga, now=now)
    board = client.post(game.get_absolute_url(), {"form": "secret", "secret": "4271"}, follow=True)
    assert "4271" in board.text
    assert "Good luck" in board.text
