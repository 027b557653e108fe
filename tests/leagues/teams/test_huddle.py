import json
import re
from datetime import timedelta
from html import unescape

import pytest

from accounts import hooks
from accounts.erasure import erase
from accounts.export import everything_about
from core.errors import Refused, Stale
from games.errors import NotPlaying
from games.models import Venue
from games.rules import Options, Variant
from games.services import moves, stoppages
from games.services.starting import Entrant, start_game
from leagues.huddle import services
from leagues.huddle.pictures import huddle_of
from leagues.matches.finding import live_game
from leagues.models import Message, Suggestion, Vote
from leagues.teams.services import leave
from tests.factories import UserFactory
from tests.games_played import fresh, guess, new_game
from tests.live import totals_of
from tests.matches_played import lock_secrets, new_match, page_of, play_game, submit
from tests.smtp import deliver, text_of


@pytest.fixture
def suggest(now):
    def suggest(game, player, text, number=1):
        services.suggest(game_id=game.pk, player=player, text=text, number=number, now=now)
        return Suggestion.objects.last()

    return suggest


@pytest.fixture
def school_game(db, now):
    """A word game straight from a lesson, with no team or match behind it."""
    pupils = [UserFactory(username=f"alias-{n}", pupil=True) for n in range(4)]
    return start_game(
        options=Options(variant=Variant.WORDS),
        first=Entrant(pupils[:2], team_name="Reds"),
        second=Entrant(pupils[2:], team_name="Blues"),
        venue=Venue(blocked_words=frozenset({"damp"}), presets_only=True),
        now=now,
    )


def ideas(game, viewer, now):
    huddle = huddle_of(fresh(game).side_of(viewer), viewer, now)
    return [(idea.code, idea.voters, idea.is_favourite) for idea in huddle.ideas]


def test_each_player_has_one_vote_and_the_earliest_suggestion_wins_a_tie(
    game, ann, amy, suggest, now
):
    suggest(game, ann, "1234")
    amys = suggest(game, amy, "5678")
    assert ideas(game, amy, now) == [("1234", ["ann"], True), ("5678", ["amy"], False)]

    services.vote(game_id=game.pk, player=ann, suggestion_id=amys.pk, now=now)

    assert ideas(game, amy, now) == [("1234", [], False), ("5678", ["amy", "ann"], True)]


def test_only_the_spokesperson_is_offered_the_favourite_to_send(client, game, ann, amy, suggest):
    suggest(game, amy, "5678")

    assert 'name="guess" value="5678"' in page_of(client, ann, game).text
    assert 'name="guess"' not in page_of(client, amy, game).text
    refused = submit(client, amy, game, form="guess", guess="5678", turn=1)
    assert "Only your team's spokesperson" in unescape(refused.text)


def test_a_member_is_sent_to_another_game_only_when_the_team_has_moved(
    client, game, ann, amy, olga, now
):
    new_game(amy, olga, now=now)
    page = page_of(client, amy, game).text
    assert "Suggest a guess. ann sends it." in page
    assert "Your turn in another game" not in page

    guess(game, ann, "1234", now)

    assert "Your turn in another game" in page_of(client, amy, game).text


def test_a_refused_suggestion_is_drawn_and_is_read_aloud_unless_it_is_for_the_secret(
    client, owls, foxes, ann, amy, ben, now
):
    game = live_game(new_match(owls, foxes, now=now, variant=Variant.THREE_PICTURES))

    def refusal(number):
        page = submit(client, amy, game, form="suggest", suggestion="dda", number=number).text
        notice = re.search(r'<p id="problem".*?</p>', page)[0]
        return 'alt="duck"' in notice, "data-aloud" in notice

    assert refusal(Suggestion.FOR_SECRET) == (True, False)
    for player in (ann, ben):
        moves.lock_secret(game_id=game.pk, player=player, text="abc", now=now)
    assert refusal(1) == (True, True)


def test_suggestions_do_not_outlive_their_turn(game, ann, amy, ben, suggest, now):
    old = suggest(game, amy, "5678")
    guess(game, ann, "1234", now)
    guess(game, ben, "1234", now)

    assert ideas(game, amy, now) == []
    with pytest.raises(Stale):
        suggest(game, amy, "2345", number=1)
    with pytest.raises(Stale):
        services.vote(game_id=game.pk, player=ann, suggestion_id=old.pk, now=now)


def test_the_huddle_never_makes_the_spokespersons_form_stale(game, ann, amy, suggest, now):
    suggest(game, amy, "5678")

    moves.make_guess(game_id=game.pk, player=ann, text="1234", number=1, now=now)

    assert [turn.guess for turn in fresh(game).turns] == ["1234"]


@pytest.mark.parametrize(
    "fields",
    [
        {"form": "say", "message": "psst"},
        {"form": "say", "phrase": "good_idea"},
        {"form": "suggest", "suggestion": "1234", "number": 1},
        {"form": "vote", "idea": 1},
        {"form": "pad", "notes": "psst"},
    ],
)
def test_nothing_gets_through_during_the_other_teams_turn(client, game, bea, fields):
    response = submit(client, bea, game, **fields)

    assert response.status_code == 422
    assert "The huddle is locked during the other team's turn." in unescape(response.text)
    assert (Message.objects.count(), Suggestion.objects.count(), Vote.objects.count()) == (0, 0, 0)
    assert fresh(game).side_of(bea).pad_notes == ""


def test_the_huddle_is_locked_while_the_game_is_paused(game, amy, now):
    stoppages.stop(game, "dispute", now)

    with pytest.raises(Refused, match="locked while the game is paused"):
        services.say(game_id=game.pk, player=amy, text="psst", now=now)


def test_a_team_confers_while_it_owes_a_count(owls, foxes, ann, bea, suggest, now):
    game = lock_secrets(live_game(new_match(owls, foxes, by_hand=True, now=now)), now)
    guess(game, ann, "1234", now)

    suggest(game, bea, "5678")

    assert ideas(game, bea, now) == [("5678", ["bea"], True)]


def test_the_other_team_never_sees_the_huddle_even_afterwards(
    client, match, amy, ann, ben, suggest, smtp, now
):
    game = live_game(match)
    theirs_before = totals_of(ben)
    suggest(game, amy, "8356", number=0)
    services.say(game_id=game.pk, player=amy, text="owlish whisper", now=now)
    assert totals_of(ben) == theirs_before
    assert "8356" in page_of(client, ann, game).text
    seen = [page_of(client, ben, game).text]
    deliver(now + timedelta(minutes=5))

    play_game(match, ann, now)

    seen += [page_of(client, ben, game).text, page_of(client, ben, match).text]
    seen += [text_of(mail) for mail in smtp.messages]
    seen += [json.dumps(everything_about(player)["huddle_suggestions"]) for player in (ann, ben)]
    assert [text for text in seen if "owlish" in text or "8356" in text] == []
    assert "owlish whisper" in page_of(client, ann, game).text


def test_nobody_can_vote_in_the_other_teams_huddle(match, amy, ben, olga, suggest, now):
    game = live_game(match)
    idea = suggest(game, amy, "8356", number=0)

    with pytest.raises(Stale):
        services.vote(game_id=game.pk, player=ben, suggestion_id=idea.pk, now=now)
    with pytest.raises(NotPlaying):
        services.vote(game_id=game.pk, player=olga, suggestion_id=idea.pk, now=now)


def test_someone_who_left_loses_their_vote_and_never_reads_the_huddle(
    client, match, game, owls, ann, amy, suggest, now
):
    suggest(game, amy, "5678")
    leave(team=owls, player=amy, now=now)
    assert ideas(game, ann, now) == [("5678", [], True)]
    services.say(game_id=game.pk, player=ann, text="good riddance", now=now)

    play_game(match, ann, now)

    response = page_of(client, amy, game)
    assert (response.status_code, "good riddance" in response.text) == (200, False)


def test_a_message_of_500_characters_is_sent_and_a_longer_one_is_kept_to_shorten(client, game, amy):
    assert submit(client, amy, game, form="say", message="a" * 500).status_code == 200

    text = submit(client, amy, game, form="say", message="b" * 501).text

    assert "Your message has 501 characters. Shorten it to 500." in text
    assert f'value="{"b" * 501}"' in text


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"form": "say", "message": " \0 "}, "Your message is empty."),
        ({"form": "say", "phrase": "rude"}, "Choose one of the phrases"),
        ({"form": "suggest", "suggestion": "1123", "number": 1}, "You used 1 twice."),
    ],
)
def test_bad_input_is_refused_with_its_reason(client, game, amy, fields, reason):
    assert reason in submit(client, amy, game, **fields).text


def test_suggestions_and_messages_are_rationed_by_the_turn(game, amy, suggest, now, monkeypatch):
    monkeypatch.setattr(services, "MESSAGES_A_TURN", 1)
    services.say(game_id=game.pk, player=amy, text="one", now=now)
    for last in "45678":
        suggest(game, amy, f"123{last}")

    with pytest.raises(Refused, match="5 suggestions this turn"):
        suggest(game, amy, "1239")
    with pytest.raises(Refused, match="send more next turn"):
        services.say(game_id=game.pk, player=amy, text="two", now=now)


def test_teammates_notes_are_both_kept_and_can_be_rubbed_out(client, game, ann, amy):
    submit(client, ann, game, form="pad", notes="no 7")
    submit(client, amy, game, form="pad", notes="try 9\r\nthen 8")
    submit(client, ann, game, form="pad", rub_out="try 9")

    assert fresh(game).side_of(ann).pad_notes == "no 7\nthen 8"


def test_a_school_huddle_takes_phrases_and_allowed_words_but_no_free_text(client, school_game):
    pupil = school_game.sides[0].players[1]

    def status(**fields):
        return submit(client, pupil, school_game, **fields).status_code

    assert status(form="say", phrase="good_idea", message="free text") == 200
    assert status(form="suggest", suggestion="lamp", number=0) == 200
    assert status(form="say", message="free text") == 422
    assert status(form="pad", notes="free text") == 422
    assert status(form="suggest", suggestion="damp", number=0) == 422
    assert [message.words for message in Message.objects.all()] == ["Good idea!"]


def test_pupils_see_teammates_real_names_and_only_the_other_teams_name(
    client, school_game, monkeypatch
):
    def real_names(viewer, people):
        return {person.pk: f"Real {person.username[-1]}" for person in people}

    monkeypatch.setattr(hooks, "real_names", [real_names])

    text = page_of(client, school_game.sides[0].players[1], school_game).text

    assert "Real 0 speaks for Reds." in text
    assert [name for name in ("Real 2", "alias-2", "Blues") if name in text] == ["Blues"]


def test_a_lone_player_has_no_huddle(ann, ben, now):
    with pytest.raises(Refused, match="Only a team has a huddle"):
        services.say(game_id=new_game(ann, ben, now=now).pk, player=ann, text="hello", now=now)


def test_a_persons_messages_are_exported_to_them_and_erased_with_them(game, ann, amy, now):
    services.say(game_id=game.pk, player=amy, text="I am Amy Smith", now=now)
    assert everything_about(amy)["huddle_messages"][0]["text"] == "I am Amy Smith"
    assert everything_about(ann)["huddle_messages"] == []

    erase(user=amy, now=now)

    assert Message.objects.count() == 0


def test_a_teammate_may_take_over_once_the_reminder_is_due(game, amy):
    due = game.side_of(amy).remind_at
    with pytest.raises(Refused, match="time is running short"):
        services.take_over(game_id=game.pk, player=amy, now=due - timedelta(seconds=1))

    services.take_over(game_id=game.pk, player=amy, now=due)

    assert guess(game, amy, "1234", due).turns[0].made_by == amy


def test_a_teammate_may_take_over_at_once_at_school_or_with_no_clock(school_game, owls, foxes, now):
    for game in (school_game, live_game(new_match(owls, foxes, turn_days=None))):
        teammate = game.sides[0].players[1]

        services.take_over(game_id=game.pk, player=teammate, now=now)

        assert fresh(game).sides[0].spokesperson == teammate


def boxes_in_sight(page):
    unfolded = re.sub(r"(?s)<details.*?</details>", "", page.text)
    return re.findall(r'<(?:input|textarea) id="([\w-]+)"(?! type="hidden")', unfolded)


def test_each_teammate_has_one_box_to_fill(client, match, ann, amy, now):
    game = live_game(match)
    assert boxes_in_sight(page_of(client, ann, game)) == ["secret"]
    assert boxes_in_sight(page_of(client, amy, game)) == ["suggestion"]
    lock_secrets(game, now)
    assert boxes_in_sight(page_of(client, ann, game)) == ["guess"]
    assert boxes_in_sight(page_of(client, amy, game)) == ["suggestion"]


def test_a_spokesperson_suggests_from_their_own_box_and_plays_nothing(client, match, ann, now):
    game = live_game(match)
    submit(client, ann, game, form="secret", instead="suggest", secret="1357", number=0)
    assert fresh(game).sides[0].secret == ""
    lock_secrets(game, now)
    submit(client, ann, game, form="guess", instead="suggest", guess="2468", number=1, turn=1)

    game = fresh(game)
    assert game.turns == []
    assert [each.code for each in game.sides[0].suggestions.order_by("pk")] == ["1357", "2468"]
