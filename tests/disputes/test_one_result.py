"""A game has one result at a time, and a referee sees all that a ruling would do."""

import re

import pytest

from core.errors import Refused
from disputes.models import Case, Ruling
from disputes.rules import Decision
from disputes.services import refereeing
from games.models import Result
from games.services import moves
from leagues.matches.ending import resign_match
from leagues.matches.finding import live_game
from leagues.teams import roster
from notifications.models import OutgoingMail
from tests.disputes.helpers import make_adjudicator, question, report, resign, rule, turns
from tests.factories import UserFactory
from tests.games_played import MONDAY, fresh, new_game, play
from tests.matches_played import lock_secrets, new_match, new_team, play_game, summary
from tests.what_is_said import Reader, badge_in, mail_to, work


@pytest.fixture(autouse=True)
def _on_monday(time_machine):
    time_machine.move_to(MONDAY)


def choices(referee, case):
    """Each decision's part of the case page."""
    reader = Reader(referee)
    reader.client.post(case.get_absolute_url())
    parts = reader.page(case).split('<details name="ruling"')[1:]
    return {re.search(r'name="decision" value="(\w+)"', part)[1]: part for part in parts}


def confirm(referee, case, part):
    fields = dict(re.findall(r'<input type="hidden" name="(\w+)" value="(.*?)"', part))
    return Reader(referee).client.post(case.get_absolute_url(), fields | {"reason": "So."})


@pytest.fixture
def replayed(ann, ben):
    """A draw, and its replay, which Ben wins."""
    drawn = play(new_game(ann, ben, replay_draws=True), "9053", "4271")
    replay = fresh(drawn).follower
    for player, secret in ((ann, "1357"), (ben, "2468")):
        moves.lock_secret(game_id=replay.pk, player=player, text=secret, now=MONDAY)
    return drawn, play(replay, "1357", "9876")


def test_a_draw_and_its_replay_count_as_one_game(replayed, ben):
    assert Reader(ben).record() == [1, 0, 0]


def test_awarding_a_drawn_game_sets_its_finished_replay_aside(replayed, ann, ben, root, mailoutbox):
    drawn, replay = replayed
    work(MONDAY)
    case = report(drawn, ann)
    preview = choices(root, case)["award_first"]
    assert "Its replay changes from “ben wins” to “no result”." in preview

    rule(case, root, Decision.AWARD_FIRST)
    work(MONDAY)

    assert (Reader(ann).record(), Reader(ben).record()) == ([1, 0, 0], [0, 0, 1])
    assert badge_in(Reader(ben).home()[replay.pk]) == "Does not count"
    assert any("so it does not count" in mail for mail in mail_to(mailoutbox, ben))

    refereeing.overturn(
        case_id=case.pk,
        referee=root,
        decision=Decision.VOID,
        reason="No.",
        result_id=fresh(drawn).result_id,
        now=MONDAY,
    )
    assert (Reader(ann).record(), Reader(ben).record()) == ([0, 0, 1], [1, 0, 0])


def test_a_later_ruling_replaces_one_from_another_case(ann, ben, judy):
    game = play(new_game(ann, ben), "9053", "1234")
    anns, bens = report(game, ann), report(game, ben)
    rule(anns, judy, Decision.VOID)
    assert f"{anns} changes from “its ruling stands”" in choices(judy, bens)["award_second"]

    rule(bens, judy, Decision.AWARD_SECOND)

    assert [ruling.is_replaced for ruling in Ruling.objects.all()] == [True, False]
    assert Reader(ann).page(game).count(">Replaced<") == 1
    assert "Ruling replaced" in Reader(judy).page("/cases/?show=closed")


@pytest.mark.parametrize("decision", ["award_first", "dismiss"])
def test_a_ruling_is_not_made_on_a_preview_that_is_out_of_date(ann, ben, judy, decision):
    game = new_game(ann, ben)
    case = report(game, ann)
    preview = choices(judy, case)[decision]
    resign(game, ann)

    assert "Things have changed since you looked" in confirm(judy, case, preview).text
    assert not Ruling.objects.exists()
    assert confirm(judy, case, choices(judy, case)[decision]).status_code == 302


def test_a_preview_tells_of_a_match_that_it_would_reopen_and_changes_nothing(ann, ben, judy):
    match = new_match(ann, ben, turn_days=1)
    game = lock_secrets(live_game(match))
    play(game, "1234", "1234")
    work(MONDAY.replace(day=6))
    case = report(game, ann)
    stored = [model.objects.count() for model in (Result, Ruling, OutgoingMail)]

    preview = choices(judy, case)["award_second"]

    assert "The game's result stays “ben wins”" in preview
    assert "changes from “finished: ann 0, ben 3” to “ann 0, ben 1, with game 2 to play”" in preview
    assert [model.objects.count() for model in (Result, Ruling, OutgoingMail)] == stored
    assert summary(match) == ("finished", (0, 3), 1)


def test_the_winner_of_a_match_is_told_when_a_ruling_on_game_one_takes_it(
    ann, ben, judy, mailoutbox
):
    match = new_match(ann, ben, games=2)
    first = play_game(match, ann)
    resign_match(game_id=lock_secrets(live_game(match)).pk, player=ben, now=MONDAY)
    work(MONDAY)

    rule(report(first, ben), judy, Decision.AWARD_SECOND)
    work(MONDAY)

    assert "The match is drawn 1 to 1." in mail_to(mailoutbox, ann)[-1]


@pytest.fixture
def struck_crack(game, ben):
    """Ben cracks on turn three after a wrong first clue, and the final check holds the draw."""
    turns(game, "1234", ("1234", (1, 1)), "5678", "5678", "9053", "4271")
    return Case.objects.open().get()


def test_the_preview_says_that_a_struck_crack_hands_over_the_game(struck_crack, judy):
    offered = choices(judy, struck_crack)

    assert list(offered)[:2] == ["standard", "replay"]
    assert "will probably give ben the game" in offered["standard"]


def test_ruling_on_all_at_once_leaves_a_struck_crack(struck_crack, judy):
    page = Reader(judy).client.post("/cases/proven/", follow=True).text

    assert "1 case needs a closer look" in page
    assert not Ruling.objects.exists()


def test_struck_turns_count_among_those_that_a_crack_took(struck_crack, judy, ben):
    game = turns(rule(struck_crack, judy, Decision.STANDARD), "4271")

    reader = Reader(ben)
    assert "in 4 turns. That includes 2 turns that a ruling struck out." in reader.page(game)
    assert "<dd>4.0</dd>" in reader.page("/record/")


def test_the_final_check_asks_only_the_offender_to_own_up(struck_crack, ann, ben, judy, mailoutbox):
    work(MONDAY)

    for player, is_asked in ((ann, True), (ben, False)):
        assert ("Own up to a wrong count" in Reader(player).page(struck_crack.game)) == is_asked
        assert any("own up" in mail for mail in mail_to(mailoutbox, player)) == is_asked


def test_a_replay_refuses_the_secrets_that_were_shown(miscounted, ann, ben, judy):
    replay = rule(question(miscounted, ben), judy, Decision.REPLAY).follower

    with pytest.raises(Refused, match="Both sides saw that secret"):
        moves.lock_secret(game_id=replay.pk, player=ann, text="4271", now=MONDAY)
    assert fresh(replay).sides[0].secret == ""


def test_a_report_that_nobody_can_hear_says_so_and_finds_a_referee(root, ben, olga, mailoutbox):
    game = new_game(root, ben)
    record = f"{game.get_absolute_url()}cases/"
    assert "This game has no referee yet" in Reader(ben).page(record)
    report(game, ben)
    work(MONDAY)
    assert "No referee can look at it yet" in Reader(ben).page(record)
    assert any("Adjudicators group" in mail for mail in mail_to(mailoutbox, root))

    make_adjudicator(olga)
    work(MONDAY)

    assert "A referee will look at it" in Reader(ben).page(record)
    assert "ben reported a problem" in mail_to(mailoutbox, olga)[0]


def test_a_team_can_report_after_that_games_spokesperson_has_left(ann, ben, olga, judy):
    owls = new_team("Owls", ann, olga)
    game = play_game(new_match(owls, new_team("Foxes", ben, UserFactory()), games=1), ben)
    roster.remove_member(team=owls, player=ann, now=MONDAY)

    assert "Send my report" in Reader(olga).page(f"{game.get_absolute_url()}cases/")
    assert report(game, olga).opened_by == olga
