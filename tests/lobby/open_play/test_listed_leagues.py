import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts import contact_details
from core.errors import Refused
from disputes.rules import Decision
from games.models import Game
from games.rules import Variant
from leagues.models import League
from leagues.season import league_settings, lineups
from leagues.setup import drafts, entering
from leagues.setup.next_season import start_next_season
from lobby.challenges import services as challenges
from lobby.open_play.listed_leagues import leagues_open_to
from tests.disputes.helpers import report, rule
from tests.factories import UserFactory
from tests.seasons import BEFORE, at, club_draft, publish, set_rules, tick
from tests.strangers import seek


def set_listed(league, by, on=True):
    league_settings.set_listed(league=league, on=on, by=by, now=BEFORE)
    league.refresh_from_db()
    return league


@pytest.fixture
def league(olga):
    return set_listed(club_draft(olga, 0), olga)


def test_an_organiser_lists_it_and_a_stranger_enters_from_the_list(client, olga, ann):
    league = club_draft(olga, 0)
    client.force_login(olga)
    assert "List it" in client.get(f"/leagues/{league.pk}/settings/").text
    client.post(f"/leagues/{league.pk}/settings/listing/", {"on": ""})
    client.force_login(ann)
    door = f"/play/leagues/{league.pk}/"

    pages = client.get("/play/").text + client.get(door).text
    assert door in pages
    assert league.join_token not in pages
    assert "Office Cup" in client.get(f"/report/listed/{league.pk}/").text
    assert "You have entered Office Cup" in client.post(door, {"go": ""}, follow=True).text


def test_it_shows_only_while_entries_are_open(client, league, olga, ann):
    assert list(leagues_open_to(ann)) == [league]
    league_settings.set_link(league=league, link="join", on=False, by=olga, now=BEFORE)
    assert not leagues_open_to(ann)
    league_settings.set_link(league=league, link="join", on=True, by=olga, now=BEFORE)
    set_listed(league, olga, on=False)
    client.force_login(ann)
    assert client.post(f"/play/leagues/{league.pk}/").url == "/play/"
    assert not league.entries.exists()


def test_a_block_with_its_organiser_hides_it(league, olga, ann, ben):
    challenges.block(blocker=ann, blocked=olga, now=BEFORE)
    challenges.block(blocker=olga, blocked=ben, now=BEFORE)
    assert not leagues_open_to(ann)
    assert not leagues_open_to(ben)


def test_only_confirmed_adults_enter_even_by_its_link(league):
    for player in (UserFactory(email_verified=False), UserFactory(pupil=True)):
        with pytest.raises(Refused):
            entering.enter_alone(league=league, player=player)


def test_nobody_brings_an_unconfirmed_teammate(olga, ann):
    league = set_listed(club_draft(olga, 0, kind="teams"), olga)
    teammates = [UserFactory(username="una", email_verified=False)]
    with pytest.raises(Refused, match="una must first confirm"):
        entering.start_team(league=league, player=ann, name="Owls", teammates=teammates, now=BEFORE)


def test_a_username_with_contact_details_neither_enters_nor_is_listed(league, olga):
    caller, unlisted = UserFactory(username="call07700900123"), club_draft(olga, 0)
    with pytest.raises(Refused, match="way to get in touch"):
        entering.enter_alone(league=league, player=caller)
    entering.enter_alone(league=unlisted, player=caller)
    with pytest.raises(Refused, match="way to get in touch"):
        set_listed(unlisted, olga)


def test_a_schools_league_is_never_listed(client, olga):
    league = drafts.create_league(name="Cup", kind="school", by=olga, now=BEFORE)
    client.force_login(olga)
    assert client.get(f"/play/leagues/{league.pk}/").url == "/play/"
    assert client.get(f"/report/listed/{league.pk}/").status_code == 404
    with pytest.raises(Refused, match="Only an adults' league"):
        set_listed(league, olga)
    with pytest.raises(IntegrityError), transaction.atomic():
        League.objects.update(is_listed=True, has_strangers=True)


def test_the_operators_switch_covers_it(client, settings, league, olga, ann):
    settings.OPEN_PLAY = False
    client.force_login(ann)
    assert client.post(f"/play/leagues/{league.pk}/").status_code == 404
    with pytest.raises(Refused):
        set_listed(club_draft(olga, 0), olga)


def test_set_phrases_outlast_the_listing_and_bind_the_organiser(league, olga, ann, ben):
    for player in (ann, ben):
        entering.enter_alone(league=league, player=player)
    set_listed(league, olga, on=False)
    publish(league, olga)
    tick(at(0))
    game = Game.objects.get()
    assert game.is_between_strangers

    case = report(game, ann, now=at(0))
    with pytest.raises(Refused, match="gives the usual reason"):
        rule(case, olga, Decision.DISMISS, "Write to me.", at(0))
    assert rule(case, olga, Decision.DISMISS, now=at(0)).cases.get().closed_at == at(0)
    with pytest.raises(Refused, match="only people they know"):
        league_settings.add_organiser(league=league, person=ann, by=olga, now=at(0))
    assert start_next_season(league=league, name="Next", by=olga, now=at(0)).has_strangers


@pytest.mark.parametrize("kind", ["players", "teams"])
def test_the_next_season_leaves_out_whoever_has_blocked_its_organiser(kind, olga):
    league = set_listed(club_draft(olga, 0, kind=kind), olga)
    for name in ("Owls", "Foxes"):
        entrant = {"league": league, "player": UserFactory()}
        if league.has_teams:
            entering.start_team(**entrant, name=name, teammates=[UserFactory()], now=BEFORE)
        else:
            entering.enter_alone(**entrant)
    publish(league, olga)
    blocker, *others = (player for entry in league.entries.all() for player in entry.players)
    challenges.block(blocker=blocker, blocked=olga, now=at(0))

    following = start_next_season(league=league, name="Next", by=olga, now=at(0))

    assert {player for entry in following.entries.all() for player in entry.players} == set(others)


def test_the_next_season_parts_teammates_with_a_block(olga, ann, ben):
    league = set_listed(club_draft(olga, 0, kind="teams"), olga)
    for name, player, teammate in (("Owls", ann, ben), ("Foxes", UserFactory(), UserFactory())):
        entering.start_team(
            league=league, player=player, name=name, teammates=[teammate], now=BEFORE
        )
    publish(league, olga)
    challenges.block(blocker=ben, blocked=ann, now=at(0))

    following = start_next_season(league=league, name="Next", by=olga, now=at(0))

    assert following.entries.get(team__name="Owls").players == [ann]


def test_no_stranger_is_carried_into_a_new_season_once_open_play_is_off(olga, settings):
    league = set_listed(club_draft(olga, 2), olga)
    publish(league, olga)
    settings.OPEN_PLAY = False
    assert not start_next_season(league=league, name="Next", by=olga, now=at(0)).entries.exists()


def test_a_season_that_began_among_friends_cannot_be_listed(olga):
    league = club_draft(olga, 2)
    publish(league, olga)
    with pytest.raises(Refused, match="before its season starts"):
        set_listed(league, olga)


def test_neither_names_nor_words_carry_a_message(olga, ann, ben):
    league = set_listed(club_draft(olga, 0, kind="teams"), olga)
    with pytest.raises(Refused, match="looks like an address"):
        league_settings.rename(league=league, name="See chat.example", by=olga, now=BEFORE)
    with pytest.raises(Refused, match="looks like an address"):
        entering.start_team(league=league, player=ann, name="Find @ann", now=BEFORE)
    with pytest.raises(Refused, match="cannot play with words"):
        set_rules(league, olga, variant=Variant.WORDS)
    entering.start_team(league=league, player=ann, name="Owls", now=BEFORE)
    seek(ben, now=timezone.now())
    with pytest.raises(Refused, match="only people they know"):
        lineups.substitute(
            entry=league.entries.get(), leaving=None, joining=ben, by=olga, reason="", now=BEFORE
        )


@pytest.mark.parametrize(
    ("name", "has_details"),
    [("Cup 2026-2027", False), ("St. Mary's", False), ("07700 900 123", True), ("a.gg/x", True)],
)
def test_what_looks_like_contact_details(name, has_details):
    assert contact_details.in_title(name) is has_details
