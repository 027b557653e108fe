import pytest
from django.contrib.sessions.models import Session
from django.utils.html import strip_tags

from games.practice import trial
from games.rules import CodeSpace, Variant


@pytest.fixture
def send(client, db, monkeypatch):
    monkeypatch.setattr(trial, "secret_from", lambda seed, space: "4271")
    return lambda **fields: client.post("/try/", fields, follow=True)


def guesses_in(response):
    return [guess for guess, _ in response.context["trial"]["history"]]


def test_a_hint_stores_nothing(client, db):
    assert client.post("/try/", {"hint": 3}).status_code == 200
    assert trial.cookie_name() not in client.cookies


def test_visitors_who_keep_no_cookies_store_no_session(client, db):
    for _ in range(3):
        client.cookies.clear()
        assert client.post("/try/", {"guess": "1234", "turn": 1}).status_code == 302

    assert Session.objects.count() == 0


def test_a_visitor_cracks_the_secret_and_plays_again(send):
    assert send(guess="1234", turn=1).context["trial"]["history"] == [("1234", (1, 2))]
    assert "You cracked it in 2 guesses!" in send(guess="4271", turn=2).text
    assert guesses_in(send(again=1)) == []


def test_the_secret_is_in_neither_the_page_nor_a_cookie(client, send):
    response = send(guess="1234", turn=1)

    assert "4271" not in response.text
    seed, _, guess = client.cookies[trial.cookie_name()].value.split(":")[0].split("-")
    assert (len(seed.removesuffix(".classic")), guess) == (32, "1234")


def test_a_seed_gives_its_secret_only_with_the_sites_key(settings):
    ours = [trial.secret_from(seed) for seed in "abcde"]
    assert ours == [trial.secret_from(seed) for seed in "abcde"]

    settings.SECRET_KEY = "another site's key"

    assert ours != [trial.secret_from(seed) for seed in "abcde"]


def test_a_cookie_changed_to_claim_giving_up_starts_a_new_game(client, send):
    send(guess="1234", turn=1)
    name = trial.cookie_name()
    client.cookies[name] = client.cookies[name].value.replace("--", "-gave_up-", 1)

    response = client.get("/try/")

    assert (guesses_in(response), response.context["trial"]["revealed"]) == ([], "")


def test_a_bad_guess_is_explained_kept_in_the_box_and_costs_nothing(send):
    response = send(guess="1233", turn=1)

    assert "You used 3 twice. Pick four different digits." in response.text
    assert 'value="1233"' in response.text
    assert guesses_in(response) == []


def test_a_double_click_guesses_once(send):
    send(guess="1234", turn=1)

    assert guesses_in(send(guess="1234", turn=1, confirmed="1234")) == ["1234"]


def test_a_repeated_guess_goes_through_once_confirmed(send):
    send(guess="1234", turn=1)

    assert "You have already tried 1234." in send(guess="1234", turn=2).text
    assert guesses_in(send(guess="1234", turn=2, confirmed="1234")) == ["1234", "1234"]


def test_giving_up_shows_the_secret_and_ends_the_game(send):
    send(guess="1234", turn=1)

    assert "The secret was 4271." in strip_tags(send(give_up=1).text)
    assert guesses_in(send(guess="4271", turn=2)) == ["1234"]


def test_an_old_play_again_button_does_not_wipe_the_new_game(send):
    send(guess="1234", turn=1)

    assert guesses_in(send(again=1)) == ["1234"]


def test_the_game_ends_after_a_hundred_guesses(send):
    assert trial.Trial("seed", ["1234"] * 100).is_over
    assert not trial.Trial("seed", ["1234"] * 99).is_over


def test_a_visitor_may_have_hints(client, send):
    send(guess="5689", turn=1)

    assert "5, 6, 8 and 9 are not in the secret." in client.post("/try/", {"hint": 2}).text


def test_the_welcome_page_shows_the_game_so_far(client, send):
    send(guess="1234", turn=1)

    page = client.get("/").text

    assert "Guess 2" in page
    assert "4271" not in page


@pytest.mark.parametrize("variant", Variant)
def test_every_variant_can_be_tried_and_played_again(client, db, variant):
    code = CodeSpace(variant).everyday_codes()[0]

    offered = client.get("/try/", {"variant": variant})
    played = client.post("/try/", {"variant": variant, "guess": code, "turn": 1}, follow=True)
    ended = client.post("/try/", {"give_up": 1}, follow=True)
    again = client.post("/try/", {"again": 1}, follow=True)

    assert f'name="variant" value="{variant}"' in offered.text
    assert guesses_in(played) == [code]
    assert ended.context["trial"]["revealed"] in CodeSpace(variant).codes()
    assert (guesses_in(again), again.context["trial"]["space"].variant) == ([], variant)


@pytest.mark.parametrize("variant", ["three_pictures", "chess"])
def test_looking_at_another_variant_keeps_the_game(client, send, variant):
    send(guess="1234", turn=1)

    assert client.get("/try/", {"variant": variant}).status_code == 200
    assert guesses_in(client.get("/try/")) == ["1234"]


def test_an_old_tab_of_another_variant_changes_nothing(client, send):
    send(guess="1234", turn=1)

    answer = send(variant="three_pictures", guess="duck boat frog", turn=2)

    assert "That turn has been played already." in answer.text
    assert guesses_in(client.get("/try/")) == ["1234"]


def test_the_pad_arrives_with_the_first_clue_next_to_the_keypad(client, send):
    assert 'id="marks"' not in client.get("/").text

    part = client.post("/try/", {"guess": "1234", "turn": 1}, headers={"HX-Request": "true"}).text

    assert part.index("data-keypad") < part.index('id="marks"') < part.index('id="hints"')
    for path in ("/", "/try/"):
        page = client.get(path).text
        assert (page.count('id="marks"'), page.count("js/pad.")) == (1, 1)
