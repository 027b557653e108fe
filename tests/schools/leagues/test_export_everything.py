"""Ann, who leads Oak and also teaches at Elm, exports Oak in the middle of the County Cup."""

import csv
import io
import re
from zipfile import ZipFile

import pytest

from disputes.rules import Decision
from games.models import Game, Turn
from games.rules import CodeSpace, Options, Variant
from games.services import moves, pad
from leagues.huddle import services as huddle
from leagues.models.huddle import Phrase
from leagues.season import league_settings
from schools.cards import codes
from schools.cards.services import code_of
from schools.classes import services as classes
from schools.lessons.pairs import start_games
from schools.models import Act, Pupil
from schools.records import play_sheets
from schools.staff.services import invite
from tests.disputes.helpers import report, rule
from tests.schools.factories import add_teacher, browser_of
from tests.seasons import at

NOW = at(0, 9)


def download(school, user):
    answer = browser_of(user).post(f"/schools/{school.pk}/export/")
    assert answer["Content-Type"] == "application/zip"
    archive = ZipFile(io.BytesIO(answer.content))
    return {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}


def rows(files, name):
    return list(csv.DictReader(io.StringIO(files[f"{name}.csv"], newline="")))


@pytest.fixture
def derby(cup, oak, elm):
    """A game between the two schools, whose secrets were dealt, and Oak's side in it."""
    of_oak = Game.objects.filter(member__user__pupil__school=oak)
    game = of_oak.filter(member__user__pupil__school=elm, side__is_queued=False).first()
    ours = next(side for side in game.sides if side.spokesperson.pupil.school == oak)
    move = {"game_id": game.pk, "player": ours.spokesperson, "now": NOW}
    huddle.suggest(text="8472", number=huddle.number_in_question(ours), **move)
    huddle.say(phrase=Phrase.VOTE, **move)
    return game, ours


def test_a_live_game_gives_nothing_away_and_a_finished_one_is_whole(derby, oak, ann):
    game, ours = derby
    live = download(oak, ann)
    codes_in_play = re.compile(rf"\b(8472|{ours.secret}|{ours.opponent.secret})\b")
    assert not [name for name, text in live.items() if codes_in_play.search(text)]
    assert rows(live, "team-talk") == []
    [row] = [row for row in rows(live, "games") if row["Game"] == game.pk]
    assert (row["Result"], row["League"]) == ("Not finished", "County Cup")

    moves.resign(game_id=game.pk, player=ours.spokesperson, now=NOW)
    over = download(oak, ann)
    [row] = [row for row in rows(over, "games") if row["Game"] == game.pk]
    assert (row["Result"], row["Secret"]) == ("Lost", ours.secret)
    assert row["Against"] == ours.opponent.team_name
    assert ours.spokesperson.pupil.name in row["Pupils"]
    assert [row["Did"] for row in rows(over, "team-talk")] == ["Said", "Suggested", "Voted for"]


def test_it_holds_no_card_no_link_and_no_child_of_another_school(derby, cup, oak, elm, ann, olga):
    game, ours = derby
    add_teacher(elm, ann)
    league_settings.set_link(league=cup, link="public", on=True, by=olga, now=NOW)
    cup.refresh_from_db()
    moves.resign(game_id=game.pk, player=ours.spokesperson, now=NOW)
    case = report(game, ours.opponent.spokesperson, now=NOW)
    rule(case, olga, Decision.DISMISS, reason="Zofia Lis was rude", now=NOW)
    forbidden = [invite(school=oak, by=ann, now=NOW).token, cup.public_token]
    for pupil in Pupil.objects.all():
        forbidden += [code_of(pupil), codes.grouped(code_of(pupil)), pupil.card_digest]
    for pupil in elm.pupils.all():
        forbidden += [pupil.name, pupil.user.username]

    files = download(oak, ann)

    assert [each for each in forbidden if each in "".join(files.values())] == []
    assert [row["Who"] for row in rows(files, "cases")] == [
        "A pupil of another school",
        "The organisers",
    ]
    assert (len(rows(files, "pupils")), len(rows(files, "teams"))) == (4, 4)
    assert len(rows(files, f"leagues/county-cup-{cup.pk}-table")) == 4
    assert (oak.log.first().act, oak.log.first().by) == (Act.EXPORT_ALL, ann)


def test_what_people_typed_stays_text_and_lessons_and_leavers_are_there(oak, ann, monkeypatch):
    monkeypatch.setattr(play_sheets, "GAMES_AT_ONCE", 1)
    first, second, leaver, erased = oak.pupils.all()
    classes.edit_pupil(pupil=first, name="=1+1", class_name="4 Hazel", reference="007")
    classes.archive(school=oak, pupils=[leaver], now=NOW)
    classes.erase(pupils=[erased], by=ann, now=NOW)
    lesson = start_games(
        school_class=first.school_class,
        present=[first, second],
        options=Options(turn_days=None),
        side_size=1,
        now=NOW,
    )
    game = lesson.pairings.get().game
    for side, secret in zip(game.sides, ["4271", "9053"], strict=True):
        moves.lock_secret(game_id=game.pk, player=side.spokesperson, text=secret, now=NOW)
    mover = {"game_id": game.pk, "player": game.sides[0].spokesperson, "now": NOW}
    pad.write_on_pad(marks={}, notes="\t@SUM(1)\nline two", **mover)
    moves.make_guess(text="9035", number=1, **mover)
    moves.resign(**mover)

    files = download(oak, ann)

    pupils = {row["Name"]: row for row in rows(files, "pupils")}
    assert pupils.keys() == {"'=1+1", second.name, leaver.name}
    assert pupils["'=1+1"]["School ID"] == '="007"'
    assert pupils[leaver.name]["Archived"] == "2027-01-04 09:00:00"
    played, other = rows(files, "games")
    assert (played["Lesson"], played["Guesses"]) == (str(lesson.pk), "9035 2B 2C")
    assert (played["Notes"], other["Result"]) == ("'@SUM(1)\nline two", "Won")
    for name in files.keys() - {"read-me.txt"}:
        table = list(csv.reader(io.StringIO(files[name], newline="")))
        assert {len(row) for row in table} == {len(table[0])}, name
        assert not [cell for row in table for cell in row if cell.startswith(("=1", "@"))]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "1234"),
        ({"bulls": 0, "cows": 0}, "1234 0B 0C"),
        (
            {"bulls": 1, "cows": 0, "corrected_bulls": 0, "corrected_cows": 1, "struck_at": NOW},
            "1234 1B 0C corrected to 0B 1C (struck)",
        ),
    ],
)
def test_a_turn_is_written_out(fields, words):
    assert play_sheets._turn(Turn(guess="1234", **fields), CodeSpace()) == words


def test_pictures_are_written_out_by_name():
    turn = Turn(guess="dbf", bulls=0, cows=2)

    assert play_sheets._turn(turn, CodeSpace(Variant.THREE_PICTURES)) == "duck, boat, frog 0B 2C"
