import json

from django.utils import timezone

from accounts.erasure import erase
from games.personal_data import export
from games.rules import Ending, Verdict
from tests.factories import UserFactory
from tests.games_played import fresh, new_game, play


def test_my_data_has_my_games_but_only_the_secrets_that_i_may_see(ann, ben):
    play(new_game(ann, ben), "9053", "1234")
    play(new_game(ann, ben, secrets=("1357", "2468")), "1234")

    games = json.loads(json.dumps(export(ann)))["games"]

    assert {(game["my_side"]["secret"], game["other_side"]["secret"]) for game in games} == {
        ("4271", "9053"),
        ("1357", None),
    }
    assert {game["my_side"]["turns"][0]["guess"] for game in games} == {"9053", "1234"}


def test_deleting_my_account_resigns_my_games_and_leaves_the_history_whole(client, ben):
    now = timezone.now()
    leaver = UserFactory(username="leaving-soon")
    finished = play(new_game(leaver, ben, now=now), "9053", "1234", now=now)
    live = play(new_game(leaver, ben, now=now), "1234", now=now)

    erase(user=leaver, now=now)

    assert fresh(live).result.outcome == (Verdict.SECOND_WINS, Ending.RESIGNED)
    client.force_login(ben)
    pages = [client.get(url).text for url in (finished.get_absolute_url(), "/", "/record/")]
    assert "Former player cracked your secret in 1 turn." in pages[0]
    assert all("Former player" in page and "leaving-soon" not in page for page in pages)
