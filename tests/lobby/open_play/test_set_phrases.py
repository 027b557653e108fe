"""Strangers can say nothing to each other in their own words."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import hooks
from accounts.erasure import erase
from core.errors import Refused, Stale
from games.rules import Options, Variant
from games.services import moves
from leagues.teams import joining
from leagues.teams.services import found_team
from lobby.challenges import services as challenges
from lobby.models import Challenge, Remark
from lobby.open_play import remarks
from tests.disputes.helpers import report
from tests.factories import UserFactory
from tests.forms import browser, form_on
from tests.games_played import MONDAY, new_game
from tests.live import OpenPage
from tests.strangers import meet, seek


def say(game, player, phrase, now=MONDAY):
    remarks.say(game_id=game.pk, player=player, phrase=phrase, now=now)


def test_a_phrase_reaches_the_other_board_until_either_blocks(client, ann, ben):
    now = timezone.now()
    game = meet(ann, ben, now=now)
    board = game.get_absolute_url()
    bens = OpenPage(browser(ben), board)
    assert "Block ann" in bens.text
    assert "/report/player/ann/" in bens.text
    client.force_login(ann)

    client.post(board, {"form": "set_phrase", "phrase": "good_luck"})

    assert "<strong>ann</strong> Good luck" in bens.catch_up()
    challenges.block(blocker=ben, blocked=ann, now=now)
    say(game, ann, "hello", now)
    say(game, ben, "thanks", now)
    assert "<strong>ann</strong>" not in bens.catch_up()
    assert "<strong>ben</strong>" not in client.get(board).text


def test_nothing_else_can_be_said_and_friends_have_no_phrases(ann, ben):
    for game, phrase in ((meet(ann, ben), "mail me"), (new_game(ann, ben), "hello")):
        with pytest.raises(Refused, match="Choose one of the phrases"):
            say(game, ann, phrase)


def test_phrases_run_out_but_some_are_kept_for_the_end(ann, ben):
    game = meet(ann, ben)
    for phrase in ["hello", "hello", "thanks"] * 4:
        say(game, ann, phrase)
    assert Remark.objects.count() == 8
    with pytest.raises(Stale, match="cannot say any more"):
        say(game, ann, "sorry")
    end = MONDAY + timedelta(hours=1)
    moves.abort(game_id=game.pk, player=ann, now=end)
    say(game, ann, "good_game", end)
    with pytest.raises(Stale, match="cannot say any more"):
        say(game, ben, "good_game", end + timedelta(days=7))


def test_a_report_takes_no_text(ann, ben):
    with pytest.raises(Refused, match="type nothing"):
        report(meet(ann, ben), ann, text="write to ann@example.org")


def test_a_download_has_no_address_of_the_opponents(ann, ben):
    say(meet(ann, ben), ann, "hello")
    download = str([export(ann) for export in hooks.export_person])
    assert "Hello!" in download
    assert ben.email not in download


def test_a_rematch_and_the_rematch_of_that_keep_to_set_phrases(ann, ben):
    game = meet(ann, ben, now=timezone.now())
    for asker, other in ((ann, ben), (ben, ann)):
        moves.abort(game_id=game.pk, player=asker, now=timezone.now())
        for player in (asker, other):
            client = browser(player)
            if player == asker:
                path, fields = form_on(client, f"/challenge/?rematch={game.pk}", "secret")
            else:
                offer = Challenge.objects.get(rematch_of=game)
                path, fields = form_on(client, offer.get_absolute_url(), "secret")
            client.post(path, fields | {"secret": "4271"})
        game = Challenge.objects.get(rematch_of=game).game
        assert game.is_between_strangers
        assert not hasattr(game, "open_game")


def test_a_name_from_the_list_gets_set_phrases_both_ways(ann, ben, olga, challenge_from):
    seek(ann)
    assert challenge_from(ben, invitee=ann).presets_only
    assert challenge_from(ann, invitee=ben).presets_only
    assert not challenge_from(ann, invitee=olga).presets_only
    with pytest.raises(Refused, match="Words are for friends"):
        challenge_from(olga, invitee=ann, options=Options(variant=Variant.WORDS), secret="lamb")


def test_friends_who_have_played_are_not_strangers(ann, ben, challenge_from):
    new_game(ann, ben)
    meet(ann, ben)
    assert not challenge_from(ben, invitee=ann).presets_only
    team = found_team(founder=ben, name="Owls", now=MONDAY)
    assert joining.invite(team=team, captain=ben, username="ann", now=MONDAY) == ann


def test_a_stranger_cannot_be_shown_a_teams_name(ann, ben):
    meet(ann, ben)
    teams = [found_team(founder=each, name=f"{each} and co", now=MONDAY) for each in (ann, ben)]
    for team in teams:
        joining.join(team=team, player=UserFactory(), token=team.join_token, now=MONDAY)
    with pytest.raises(Refused, match="only people they know"):
        joining.invite(team=teams[0], captain=ann, username="ben", now=MONDAY)
    with pytest.raises(Refused, match="cannot be challenged by name"):
        challenges.make_team_challenge(
            captain=ann, team=teams[0], invited_team=teams[1], options=Options(), now=MONDAY
        )


def test_there_is_nothing_to_say_to_someone_who_has_deleted_their_account(client, ann, ben):
    game = meet(ann, ben, now=timezone.now())
    erase(user=ben, now=timezone.now())
    client.force_login(ann)
    page = client.get(game.get_absolute_url()).text
    assert ("Say something" in page, "Find another game" in page) == (False, True)
