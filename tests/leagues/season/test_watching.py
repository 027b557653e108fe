import re

import pytest
from django.test import Client

from accounts.models import User
from disputes.rules import Decision
from games.models import Game
from games.services import pad
from leagues.huddle import services as huddle
from leagues.models import League, Membership
from leagues.season import dates, league_settings
from leagues.setup import drafts
from leagues.topics import table_of
from leagues.watching.topics import topic_for_member
from schools.models import Pupil
from tests import seasons
from tests.disputes.helpers import rule, turns
from tests.games_played import FIRST_SECRET, SECOND_SECRET, fresh, guess, play
from tests.live import OpenPage, total_of, totals_of
from tests.matches_played import lock_secrets
from tests.seasons import at, game_of

NOW = at(0, 9)


@pytest.fixture(autouse=True)
def _on_the_first_morning(time_machine):
    time_machine.move_to(NOW)


def public_path(fixture):
    league = fixture.league
    by = league.organisers().first()
    league_settings.set_link(league=league, link="public", on=True, by=by, now=NOW)
    league.refresh_from_db()
    return f"/leagues/public/{league.public_token}/fixtures/{fixture.pk}/watch/"


def watching(fixture):
    return OpenPage(Client(), public_path(fixture))


def codes_on(page):
    return re.findall(r'class="code">(\w+)<', page)


def test_it_shows_both_sheets_as_the_game_goes_on(begun):
    fixture = begun()
    page = watching(fixture)
    play(game_of(fixture), "1234", "5678", now=NOW)
    text = page.catch_up()
    assert codes_on(text) == ["1234", "5678"]
    assert f"{fixture.first} to guess." in text
    assert FIRST_SECRET not in re.sub(r"<[^>]*>", " ", text)


def test_a_crack_is_hidden_until_the_result_is_final(begun):
    fixture = begun()
    page, game = watching(fixture), game_of(fixture)
    play(game, SECOND_SECRET, now=NOW)
    assert (codes_on(page.catch_up()), "Cracked!" in page.text) == ([], True)

    play(game, "5678", now=NOW)
    assert codes_on(page.catch_up()) == [SECOND_SECRET, "5678"]
    assert f"{fixture.first} won this game." in page.text


def test_a_held_or_struck_crack_stays_hidden(begun, ann):
    fixture = begun(by_hand=True)
    game = turns(game_of(fixture), ("1234", (0, 0)), "5678", SECOND_SECRET, FIRST_SECRET, now=NOW)
    page = watching(fixture)
    assert fresh(game).held_result
    assert codes_on(page.text) == ["1234", "5678"]

    rule(game.cases.get(), ann, Decision.STANDARD, now=NOW)
    assert codes_on(page.catch_up()) == ["1234", "5678"]
    assert "A ruling struck out 1 turn." in page.text


def test_it_gives_no_count_that_has_not_been_given_and_no_word_that_passed_no_list(opened):
    fixture = opened(variant="words", by_hand=True, repeat_loses_turn=True)
    game = game_of(fixture)
    game.side_set.update(secret="lamp")
    guess(game, game.sides[0].spokesperson, "anna", NOW)
    guess(game, game.sides[1].spokesperson, "palm", NOW)
    text = watching(fixture).text
    assert (codes_on(text), "anna" in text, 'class="clue"' in text) == (["palm"], False, False)


def test_it_waits_for_the_fixture_and_follows_the_match_from_game_to_game(ann):
    fixture = seasons.club(ann, game_count=2).fixtures.first()
    page = watching(fixture)
    assert "has not started" in page.text
    seasons.tick(at(0, 8))
    assert "choosing secrets" in page.catch_up()

    play(lock_secrets(game_of(fixture), NOW), SECOND_SECRET, "5678", now=NOW)
    assert "The next game is starting." in page.catch_up()
    play(lock_secrets(game_of(fixture), NOW), "1689", now=NOW)
    assert "Game 2 of 2" in page.catch_up()
    assert "<strong>1\N{EN DASH}0</strong>" in page.text
    assert codes_on(page.text.partition('id="sheet-2"')[2]) == ["1689"]
    assert codes_on(Client().get(f"{page.address}?game=1").text) == [SECOND_SECRET, "5678"]


def test_it_counts_down_and_freezes_in_a_pause(opened, ann, time_machine):
    time_machine.move_to(NOW, tick=False)
    fixture = opened(turn_minutes=2)
    game = game_of(fixture)
    for side in game.sides:
        client = Client()
        client.force_login(side.spokesperson)
        client.post(game.get_absolute_url(), {"form": "ready"})
    page = watching(fixture)
    assert page.text.count('data-counts-from="120000">2:00<') == 2

    dates.pause(league=fixture.league, by=ann, reason="Fire drill", now=at(0, 9, 1))
    assert page.catch_up().count('role="timer">1:00<') == 2


def test_a_game_at_own_pace_is_neither_seen_nor_heard_until_it_ends(ann):
    league = seasons.club(ann, size=2)
    league.divisions.update(own_pace=True)
    seasons.tick(at(0, 8))
    fixture = league.fixtures.get()
    page = watching(fixture)
    table, other_side = total_of(table_of(league.pk)), totals_of(fixture.second.player)
    seasons.crack(fixture, fixture.first, 2, NOW)
    assert not page.has_news()
    assert (total_of(table_of(league.pk)), totals_of(fixture.second.player)) == (table, other_side)
    assert codes_on(page.fetch().text + Client().get(f"{page.address}?game=1").text) == []

    seasons.crack(fixture, fixture.second, 1, NOW)
    assert len(codes_on(page.catch_up())) == 3
    assert total_of(table_of(league.pk)) != table


def test_it_names_no_child_and_hears_no_huddle_pad_or_report(oak, ann, client):
    league = seasons.publish(seasons.school_draft(oak, ann), ann)
    seasons.tick(at(0, 8))
    fixture = league.fixtures.get()
    game = game_of(fixture)
    client.force_login(ann)
    pages = [watching(fixture), OpenPage(client, f"{fixture.get_absolute_url()}watch/")]
    actor = {"game_id": game.pk, "player": game.sides[0].spokesperson, "now": NOW}
    huddle.suggest(text="1234", number=0, **actor)
    pad.write_on_pad(marks={"1": "out"}, notes=None, **actor)
    seasons.report(game, actor["player"], NOW)
    for page in pages:
        assert not page.has_news()
        text = page.fetch().text
        assert fixture.first.team.name in text
        for pupil in Pupil.objects.all():
            assert pupil.name not in text
            assert pupil.user.username not in text


def test_the_public_link_gives_away_no_id_and_revoking_it_clears_the_page(begun, ann):
    fixture = begun()
    page, league = watching(fixture), fixture.league
    listed = Client().get(f"/leagues/public/{league.public_token}/fixtures/").text
    assert page.address in listed
    for hidden in (league.pk, fixture.match_id, Game.objects.first().pk, game_of(fixture).pk):
        assert hidden not in page.text + listed

    league_settings.set_link(league=league, link="public", on=False, by=ann, now=NOW)
    assert page.has_news()
    assert page.fetch().status_code == 404


def test_nobody_watches_through_another_league(begun, olga, client):
    fixture = begun()
    other = drafts.create_league(name="Other", kind="players", by=olga, now=NOW)
    league_settings.set_link(league=other, link="public", on=True, by=olga, now=NOW)
    other.refresh_from_db()
    client.force_login(olga)
    for league in (fixture.league_id, other.pk, f"public/{other.public_token}"):
        for number in (fixture.pk, 10**30):
            assert client.get(f"/leagues/{league}/fixtures/{number}/watch/").status_code == 404


def test_it_is_open_to_exactly_those_who_see_the_league(derby, olga):
    club = seasons.club(olga)
    Membership.objects.first().delete()
    for league in (derby, club):
        fixture = league.fixtures.first()
        people = list(User.objects.all())
        watchers = [each for each in people if topic_for_member(each, league.pk, fixture.pk)]
        assert watchers == [each for each in people if league in League.objects.seen_by(each)]
        assert len(watchers) == {derby: 9, club: 5}[league]


def test_a_crowd_shares_one_drawing(begun, time_machine, django_assert_num_queries):
    time_machine.move_to(NOW, tick=False)
    page = watching(begun())
    page.fetch()
    time_machine.shift(2)
    with django_assert_num_queries(3):
        assert 'data-age="2000"' in page.fetch().text
