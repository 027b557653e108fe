from datetime import timedelta

import pytest

from core.errors import Refused
from games.models import Calendar, Organisation, Venue
from games.rules import Variant
from games.services import moves
from leagues import hooks
from leagues.matches.finding import live_game
from tests.games_played import MONDAY, guess, new_game, sweep
from tests.live import OpenPage
from tests.matches_played import (
    games_of,
    lock_secrets,
    new_match,
    page_of,
    play_game,
    submit,
    summary,
)
from tests.smtp import deliver, text_of

LATE = MONDAY + timedelta(days=3, minutes=1)


def test_every_game_is_played_with_the_first_move_alternating(ann, ben):
    match = new_match(ann, ben)

    games = [play_game(match, winner) for winner in (ann, ann, ben)]

    assert [game.sides[0].players for game in games] == [[ann], [ben], [ann]]
    assert summary(match) == ("finished", (2, 1), 0)
    assert live_game(match) is None


def test_a_draw_scores_nothing_and_level_points_draw_the_match(client, ann, ben):
    match = new_match(ann, ben)
    for winner in (ann, None, ben):
        play_game(match, winner)

    assert summary(match) == ("finished", (1, 1), None)
    assert "The match is drawn 1 to 1." in page_of(client, ben, match).text


@pytest.mark.parametrize("games", [0, 16])
def test_a_match_has_one_to_fifteen_games(ann, ben, games):
    with pytest.raises(Refused, match="from 1 to 15 games"):
        new_match(ann, ben, games)


def test_each_game_is_handed_the_matchs_venue(ann, ben):
    calendar, organisation = Calendar.objects.create(), Organisation.objects.create()
    venue = Venue(calendar, organisation, frozenset({"damp"}), presets_only=True)
    match = new_match(
        ann,
        ben,
        variant=Variant.WORDS,
        own_pace=True,
        venue=venue,
    )
    first = live_game(match)
    for side in first.sides:
        guess(first, side.spokesperson, side.opponent.secret)

    second = live_game(match)
    assert (second.first_game, second.calendar, second.organisation) == (
        first,
        calendar,
        organisation,
    )
    assert (second.presets_only, second.blocked_words) == (True, ["damp"])
    assert [side.owes for side in second.sides] == ["guess", "guess"]


def test_one_mail_gives_the_result_and_the_score_and_asks_for_the_next_secret(ann, ben, smtp):
    match = new_match(ann, ben)
    play_game(match, ann)

    deliver(MONDAY + timedelta(minutes=5))

    [to_ann] = [text_of(mail) for mail in smtp.messages if mail["To"] == ann.email]
    assert "You won" in to_ann
    assert "You lead the match 1 to 0." in to_ann
    assert "secret in your game with ben" in to_ann
    assert live_game(match).get_absolute_url() in to_ann


def test_the_result_is_mailed_though_the_other_side_has_begun_at_its_own_pace(ann, ben, smtp):
    match = new_match(ann, ben, own_pace=True)
    moves.resign(game_id=live_game(match).pk, player=ben, now=MONDAY)
    second = live_game(match)
    guess(second, ben, second.side_of(ann).secret)

    deliver(MONDAY + timedelta(minutes=5))

    result, turn = [text_of(mail) for mail in smtp.to(ann.email)]
    assert "You lead the match 1 to 0." in result
    assert second.pk in turn


def test_the_turn_page_shows_the_score_and_leads_to_the_next_game(client, ann, ben):
    match = new_match(ann, ben)
    first = play_game(match, ann)
    second = live_game(match)

    assert (
        "Game 2 of 3.</strong></a> You trail the match 0 to 1." in page_of(client, ben, second).text
    )
    assert f'{second.get_absolute_url()}">Go to game 2' in page_of(client, ben, first).text


def test_the_match_page_is_for_its_players_and_hears_of_results(client, ann, ben, olga):
    match = new_match(ann, ben)
    assert page_of(client, olga, match).status_code == 404
    client.force_login(ann)
    page = OpenPage(client, match.get_absolute_url())
    assert not page.has_news()

    play_game(match, ann)

    assert "You lead the match 1 to 0." in page.catch_up()


def test_a_time_out_in_mid_match_forfeits_the_games_to_come(client, ann, ben):
    match = new_match(ann, ben, 5)
    play_game(match, ben)
    lock_secrets(live_game(match))

    sweep(LATE)

    assert summary(match) == ("finished", (4, 1), 0)
    assert len(games_of(match)) == 2
    assert "ben gave up the last 3 games." in page_of(client, ann, match).text


def test_when_both_run_out_of_time_nobody_scores_the_games_to_come(ann, ben):
    match = new_match(ann, ben, 5)
    play_game(match, ben)

    sweep(LATE)

    assert summary(match) == ("finished", (0, 1), 1)


def test_calling_off_the_first_game_calls_off_the_match(ann, ben):
    match = new_match(ann, ben)

    moves.abort(game_id=live_game(match).pk, player=ben, now=MONDAY)

    assert summary(match) == ("aborted", (0, 0), None)
    assert len(games_of(match)) == 1


def test_a_later_game_cannot_be_called_off(ann, ben):
    match = new_match(ann, ben)
    play_game(match, ann)

    with pytest.raises(Refused, match="cannot be called off"):
        moves.abort(game_id=live_game(match).pk, player=ben, now=MONDAY)


def test_resigning_one_game_starts_the_next(ann, ben):
    match = new_match(ann, ben)

    moves.resign(game_id=live_game(match).pk, player=ann, now=MONDAY)

    assert summary(match) == ("live", (0, 1), None)
    assert len(games_of(match)) == 2


def test_resigning_the_match_gives_up_the_rest_as_the_page_foretold(client, ann, ben):
    match = new_match(ann, ben, 4, turn_days=None)
    play_game(match, ann)
    game = live_game(match)
    assert "Resign the whole match" in page_of(client, ann, game).text
    assert "You will lose the match 1 to 3." in page_of(client, ann, game).text

    assert "You lost the match 1 to 3." in submit(client, ann, game, form="resign_match").text

    assert summary(match) == ("finished", (1, 3), 1)


@pytest.mark.parametrize(
    ("won", "foretold", "expected"),
    [
        (2, "The match will be drawn 2 to 2.", ("finished", (2, 2), None)),
        (3, "You will still win the match 3 to 2.", ("finished", (3, 2), 0)),
    ],
)
def test_giving_up_the_last_games_is_not_called_resigning_unless_it_loses_the_match(
    client, ann, ben, won, foretold, expected
):
    match = new_match(ann, ben, won + 2, turn_days=None)
    for _ in range(won):
        play_game(match, ann)
    game = live_game(match)

    text = page_of(client, ann, game).text
    submit(client, ann, game, form="resign_match")

    assert (foretold in text, "Give up the games that are left" in text) == (True, True)
    assert "Resign the whole match" not in text
    assert summary(match) == expected


def test_listeners_hear_of_each_result_with_the_summary_saved(ann, ben, monkeypatch):
    heard = []
    monkeypatch.setattr(hooks, "match_changed", [lambda match, *_: heard.append(summary(match))])
    match = new_match(ann, ben, 2)

    for winner in (ben, ben):
        play_game(match, winner)

    assert heard == [("live", (0, 1), None), ("finished", (0, 2), 1)]


def test_a_link_out_of_the_match_does_not_pass_for_its_next_game(client, ann, ben, olga):
    game = lock_secrets(live_game(new_match(ann, ben)))
    other = new_game(ben, olga)

    page = page_of(client, ben, game).text

    assert f'{other.get_absolute_url()}">Your turn in another game<' in page
    assert "Next game" not in page
