"""A fixture has one result, whoever asks and however it came about."""

import pytest

from disputes.rules import Decision
from disputes.services import refereeing
from games.services import moves
from leagues.models import Fixture
from leagues.season import decisions, end_of_season, entries
from tests import seasons
from tests.matches_played import games_of, play_game
from tests.seasons import at
from tests.what_is_said import Reader, badge_in, mail_to, work

Award = Fixture.Award
NOON = at(0, 12)


@pytest.fixture
def decide(ann):
    def decide(fixture, award, score=(0, 0)):
        decisions.decide(fixture=fixture, award=award, score=score, by=ann, reason="So", now=NOON)
        work(NOON)

    return decide


@pytest.fixture
def told(mailoutbox):
    """What the turn page, the home page, the record and the last mail say to an entry."""

    def told(entry, game):
        reader = Reader(entry.player)
        last = mail_to(mailoutbox, entry.player)[-1]
        assert reader.headline(game) in last.splitlines()
        return reader.headline(game), badge_in(reader.home()[game.pk]), reader.record()

    return told


def test_a_corrected_walkover_is_corrected_everywhere(begun, decide, told, mailoutbox):
    fixture = begun()
    game = seasons.game_of(fixture)
    decide(fixture, Award.FIRST)
    assert told(fixture.second, game) == ("You lost", "Lost", [0, 0, 1])

    decide(fixture, Award.SECOND)

    assert told(fixture.second, game) == ("You won!", "Won", [1, 0, 0])
    assert told(fixture.first, game) == ("You lost", "Lost", [0, 0, 1])
    first, second = mail_to(mailoutbox, fixture.second.player)[-2:]
    assert ("A result has changed" in first, "A result has changed" in second) == (False, True)


def test_a_paper_result_is_a_win_and_not_a_void(begun, decide, told):
    fixture = begun()
    game = seasons.game_of(fixture)

    decide(fixture, Award.PAPER, (0, 1))

    assert told(fixture.second, game) == ("You won!", "Won", [1, 0, 0])
    standing = Reader(fixture.second.player).standing(fixture.match)
    assert standing == "You won the match 1 to 0. It was played on paper."


def test_a_paper_result_reverses_a_played_match_until_it_is_taken_back(begun, ann, decide, told):
    fixture = begun(game_count=2)
    for _ in range(2):
        game = play_game(fixture.match, fixture.first.player, at(0, 10))
    work(at(0, 11))

    decide(fixture, Award.PAPER, (0, 2))
    assert told(fixture.first, game) == ("You lost", "Lost", [0, 0, 1])
    earlier = Reader(fixture.first.player).home()[games_of(fixture.match)[0].pk]
    assert badge_in(earlier) == "Does not count"

    decisions.undo(fixture=fixture, by=ann, reason="Wrong fixture", now=NOON)
    work(NOON)
    assert told(fixture.first, game) == ("You won!", "Won", [2, 0, 0])


def test_a_new_paper_score_with_the_same_winner_is_told_too(begun, decide, mailoutbox):
    fixture = begun(game_count=3)
    decide(fixture, Award.PAPER, (2, 1))
    decide(fixture, Award.PAPER, (3, 0))

    assert "You lost the match 0 to 3." in mail_to(mailoutbox, fixture.second.player)[-1]


def test_of_two_quick_corrections_only_the_last_is_mailed(begun, ann, mailoutbox):
    fixture = begun()
    for award in (Award.FIRST, Award.VOID, Award.SECOND):
        decisions.decide(fixture=fixture, award=award, by=ann, reason="So", now=NOON)
    work(NOON)

    (mail,) = mail_to(mailoutbox, fixture.second.player)
    assert "You won!" in mail


def test_a_walkover_by_absence_has_the_tables_score(opened, mailoutbox):
    fixture = opened(game_count=3)
    player = fixture.first.player
    moves.lock_secret(game_id=seasons.game_of(fixture).pk, player=player, text=None, now=NOON)
    work(at(4, 17))

    said = "You won the match 3 to 0. It was a walkover."
    assert Reader(player).standing(fixture.match) == said
    assert said in mail_to(mailoutbox, player)[-1]


def test_a_result_that_leaves_the_table_says_so(begun, ann, mailoutbox):
    fixture = begun()
    game = play_game(fixture.match, fixture.first.player, at(0, 10))
    work(at(0, 11))

    entries.withdraw(entry=fixture.second, by=ann, reason="Moved away", now=NOON)
    work(NOON)

    said = "It does not count in the table"
    assert said in Reader(fixture.first.player).page(game)
    assert said in mail_to(mailoutbox, fixture.first.player)[-1]


def test_a_ruling_does_not_outweigh_the_organisers_result_and_says_so(begun, ann, decide, told):
    fixture = begun()
    game = seasons.game_of(fixture)
    decide(fixture, Award.SECOND)
    case = seasons.report(game, fixture.first.player, NOON)
    page = Reader(ann).client.post(case.get_absolute_url(), follow=True).text
    assert f"comes first, so the game counts as “{fixture.second} wins”" in page

    refereeing.rule(case_id=case.pk, referee=ann, decision=Decision.AWARD_FIRST, now=NOON)
    work(NOON)

    assert told(fixture.second, game) == ("You won!", "Won", [1, 0, 0])


def test_reopening_a_season_brings_back_only_what_closing_voided(ann):
    league = seasons.club(ann)
    chosen = league.fixtures.last()
    decisions.decide(fixture=chosen, award=Award.VOID, by=ann, reason="So", now=seasons.BEFORE)
    end_of_season.close_season(league=league, by=ann, void_the_rest=True, now=seasons.BEFORE)

    end_of_season.reopen_season(league=league, by=ann, reason="Too soon", now=at(15))

    assert list(league.fixtures.exclude(decision="")) == [chosen]
    seasons.tick(at(15, 13))
    assert not league.fixtures.open().exists()
    seasons.tick(at(16, 8))
    assert [each.matchday.number for each in league.fixtures.open()] == [1, 1]


def certificates(ann, league):
    page = Reader(ann).page(f"{league.get_absolute_url()}print/certificates/")
    return [
        (part.split("<h2>")[1].split("<")[0], part.split('"winner">')[1].split("<")[0])
        for part in page.split('class="card certificate"')[1:]
    ]


def test_a_withdrawn_leader_ranks_last_and_the_next_team_is_champion(ann, decide):
    league = seasons.club(ann, size=4)
    leader = league.entries.first()
    for fixture in league.fixtures.all():
        decide(fixture, Award.FIRST if fixture.first_id < fixture.second_id else Award.SECOND)

    entries.withdraw(entry=leader, by=ann, reason="Left", now=NOON)

    table = Reader(ann).spreadsheet(league, "table")
    assert [(row["Team"], row["Points"]) for row in table] == [
        ("p01", "4"),
        ("p02", "2"),
        ("p03", "0"),
        ("p00", "6"),
    ]
    assert certificates(ann, league)[0] == ("Champion", "p01")


@pytest.mark.parametrize("award", [Award.VOID, Award.DOUBLE_FORFEIT])
def test_a_season_with_nothing_played_has_no_champions(ann, decide, award):
    league = seasons.club(ann, size=3)
    for fixture in league.fixtures.all():
        decide(fixture, award)

    assert certificates(ann, league) == []


def test_printed_fixtures_mark_what_was_not_played(ann, decide):
    league = seasons.club(ann, size=3)
    forfeit, walkover, _ = league.fixtures.all()
    decide(forfeit, Award.DOUBLE_FORFEIT)
    decide(walkover, Award.SECOND)

    page = Reader(ann).page(f"{league.get_absolute_url()}print/fixtures/")

    assert "Both lose<br><small>Double forfeit" in page
    assert "0–1<br><small>Walkover" in page
    assert "0–0" not in page


def test_a_tie_gives_its_figures(ann, decide):
    league = seasons.club(ann, size=4, game_count=3)
    one, two = league.fixtures.all()[:2]
    decide(one, Award.PAPER, (3, 0))
    decide(two, Award.PAPER, (2, 1))

    ties = [row["Tie"] for row in Reader(ann).spreadsheet(league, "table")]

    assert ties[:2] == ["Placed by games won: 3, against 2", "Placed by games won: 2, against 3"]


def test_a_ruling_that_reopens_a_match_does_not_mail_its_game_as_new(begun, ann, mailoutbox):
    fixture = begun(game_count=2, turn_days=1)
    game, player = seasons.game_of(fixture), fixture.first.player
    work(at(3))
    case = seasons.report(game, player, at(3))

    refereeing.rule(case_id=case.pk, referee=ann, decision=Decision.AWARD_FIRST, now=at(3))
    work(at(3, 13))

    result, ruling, turn = mail_to(mailoutbox, player)
    assert ("You lost" in result, "You won!" in ruling, "Play by" in turn) == (True, True, True)
