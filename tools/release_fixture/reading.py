"""A site as plain values. A release stores these, and every later one must read the same.

When a model changes, change how a value is found here, and never the stored value.
"""

from datetime import UTC, datetime
from typing import Any

from django.apps import apps

from disputes.models import Case, Ruling
from games.models import Game, Review, Side, Turn
from leagues.models import League, Match
from leagues.tables.results import Results
from lobby.models import Rating
from puzzles.models import DailyGame
from schools.models import Piece


def row_counts() -> dict[str, int]:
    """Every row is loaded, so that a value which no longer converts is noticed."""
    models = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: len(model._base_manager.all()) for model in models}


def games() -> dict[str, Any]:
    return {
        game.pk: {
            "variant": game.variant,
            "sides": [_side(side) for side in game.sides],
            "turns": [_turn(turn) for turn in game.turns],
            "result": game.result and f"{game.result.verdict} {game.result.ending}",
        }
        for game in Game.objects.order_by("started_at", "pk")
    }


def matches() -> dict[str, Any]:
    return {
        match.pk: f"{match.state} {match.first_won}-{match.second_won}"
        for match in Match.objects.order_by("pk")
    }


def tables() -> dict[str, Any]:
    return {
        league.name: [
            f"{row.standing.place}. {row.team.name}:"
            f" played {row.standing.played}, points {row.standing.points}"
            for table in Results(league).tables
            for row in table.rows
        ]
        for league in League.objects.order_by("name")
    }


def cases() -> dict[str, Any]:
    return {
        str(case.pk): {
            "kind": case.kind,
            "closed": _moment(case.closed_at),
            "statements": [each.text or each.preset for each in case.statements.order_by("pk")],
            "rulings": [
                f"{ruling.decision}: {ruling.reason}"
                for ruling in Ruling.objects.filter(case=case).order_by("pk")
            ],
        }
        for case in Case.objects.order_by("pk")
    }


def accuracies() -> dict[str, Any]:
    return {str(review.side_id): review.accuracy for review in Review.objects.order_by("side")}


def pads() -> dict[str, Any]:
    return {str(side.pk): side.pad_marks for side in Side.objects.order_by("pk") if side.pad_marks}


def ratings() -> list[str]:
    return [
        f"{rating.player.username}: {rating.points} after {rating.games}"
        for rating in Rating.objects.order_by("finished_at", "game", "player")
    ]


def homework() -> dict[str, Any]:
    return {
        str(piece.pk): {
            "pupil": piece.user.display_name,
            "work": f"{piece.homework.kind}, level {piece.homework.level}",
            "due": piece.homework.due_on.isoformat(),
            "puzzle": piece.puzzle,
            "wrong answers": piece.wrong_answers,
            "hints": piece.hints,
            "solved": _moment(piece.solved_at),
        }
        for piece in Piece.objects.order_by("pk")
    }


def daily_puzzles() -> dict[str, Any]:
    return {
        str(game.pk): [game.secret.day.isoformat(), game.secret.code, game.guesses]
        for game in DailyGame.objects.order_by("pk")
    }


SUBJECTS = {
    read.__name__: read
    for read in (games, matches, tables, cases, accuracies, pads, ratings, homework, daily_puzzles)
}


def _side(side: Side) -> dict[str, Any]:
    return {
        "players": ", ".join(sorted(player.display_name for player in side.players)),
        "secret": side.secret,
        "owes": side.owes,
        "deadline": _moment(side.runs_out_at),
        "notes": side.pad_notes,
    }


def _turn(turn: Turn) -> str:
    words = [f"seat {turn.seat}: {turn.guess}"]
    if turn.given:
        words.append(f"{turn.given.bulls}B{turn.given.cows}C")
    if turn.correction:
        words.append(f"corrected to {turn.correction.bulls}B{turn.correction.cows}C")
    if turn.lost:
        words.append("lost")
    if turn.struck_at:
        words.append("struck")
    return " ".join(words)


def _moment(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).isoformat() if moment else None
