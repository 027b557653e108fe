"""A person's games, for "download my data" and "delete my account"."""

from datetime import datetime
from typing import Any

from django.db.models import F, prefetch_related_objects

from accounts.models import User
from games import rules
from games.models import Game, Member, Side, Turn
from games.pictures import Sheet, sheet_seen_by
from games.review.summaries import FIGURES, summaries_of
from games.services import endings, lineup, pad
from games.services.pages import refresh_pages_naming
from games.wording.codes import code_in_words
from games.wording.pad import marks_in_words
from games.wording.sides import side_names_in


def export(user: User) -> dict[str, Any]:
    # At own pace, a game that they have not come to would tell how the other side is getting on.
    sides = Side.objects.played_by(user).exclude(is_queued=True, game__result=None)
    games = Game.objects.filter(pk__in=sides.values("game")).read_whole()
    prefetch_related_objects(list(games.values()), "result")
    names = side_names_in(games.values(), user)
    return {
        "away_days": [away.day.isoformat() for away in user.away_days.all()],
        "games": [
            _game(games[game_id].sides[seat], names[game_id], user)
            for game_id, seat in sides.order_by("game__started_at").values_list("game", "seat")
            if game_id in games  # Unless it began a moment ago.
        ],
        "guesses_sent": [
            {"game": turn.game_id, "turn": turn.number, "at": turn.made_at.isoformat()}
            for turn in Turn.objects.filter(made_by=user).order_by("pk")
        ],
        "counts_given": list(
            Turn.objects.filter(counted_by=user).order_by("pk").values("game", turn=F("number"))
        ),
        "reviews": [
            {"game": each.game_id, **{figure: getattr(each, figure) for figure in FIGURES}}
            for each in summaries_of([user])
        ],
    }


def may_export_codes(user: User, game: Game) -> bool:
    """A pupil's file may stay on a shared tablet or go to a teacher, so it waits for the result.

    That goes for guesses, notes and the huddle as well as the secret: any of them can give one
    away, and leaving out only those that matched would itself be a clue.
    """
    return game.is_over or not user.is_pupil


def erase(user: User, now: datetime) -> None:
    """Resign lone games and leave teams. Finished games stay, under the placeholder name."""
    # Resigning can start the next game of a match, so look again until none is left.
    playing = Member.objects.filter(user=user, left_at=None)
    while games := Game.objects.live().filter(pk__in=playing.values("game")).lock_all():
        for game in games:
            side = game.side_of(user)
            if side and side.is_team:
                lineup.remove_player(side, user, now)
            elif side:
                endings.declare(game, rules.resignation(side.place), now)
    Side.objects.filter(member__user=user, team_name="").update(pad_marks={}, pad_notes="")
    team_pads = Side.objects.filter(member__user=user).exclude(pad_authors={})
    for game in Game.objects.filter(side__in=team_pads).lock_all():
        for side in game.sides:
            if user.pk in side.pad_authors.values():
                pad.rub_out_lines_by(side, user)
    user.away_days.all().delete()
    user.organisations.clear()
    refresh_pages_naming([user.pk])


def _game(side: Side, names: list[str], user: User) -> dict[str, Any]:
    game, outcome = side.game, side.game.outcome
    mine, theirs = (sheet_seen_by(side, of, names[of.seat]) for of in (side, side.opponent))
    with_codes = may_export_codes(user, game)
    marks, notes = pad.pad_seen_by(side, user) if with_codes else ({}, "")
    fate = outcome.fate_of(side.place) if outcome and not game.is_solo else None
    return {
        "id": game.pk,
        "started_at": game.started_at.isoformat(),
        "finished_at": game.finished_at and game.finished_at.isoformat(),
        "options": vars(game.options),
        "result": outcome and {"fate": fate, "ending": outcome.ending},
        "codes_wait_for_the_result": not with_codes,
        "spoke_for_my_side": side.spokesperson_id == user.pk,
        "my_side": _sheet(mine, game.space, with_codes),
        "other_side": _sheet(theirs, game.space, with_codes),
        "pad": {"marks": marks_in_words(marks, game.space), "notes": notes},
    }


def _sheet(sheet: Sheet, space: rules.CodeSpace, with_codes: bool) -> dict[str, Any]:
    return {
        "name": sheet.name,
        "moved_first": sheet.moves_first,
        "secret": code_in_words(sheet.secret, space) if with_codes and sheet.secret else None,
        "turns": [
            {
                "guess": code_in_words(row.guess, space) if with_codes else None,
                "clue": row.clue and row.clue._asdict(),
                "lost": row.lost,
                "struck": row.struck,
            }
            for row in sheet.rows
        ],
    }
