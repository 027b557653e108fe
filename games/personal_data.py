"""A person's games, for "download my data" and "delete my account"."""

from datetime import datetime
from typing import Any

from django.utils import timezone

from accounts.models import User
from games import rules
from games.models import Game, Member, Side
from games.pictures import Sheet, picture_of
from games.services import endings, lineup, pad


def export(user: User) -> dict[str, Any]:
    sides = Side.objects.played_by(user).select_related("game__result").order_by("game__started_at")
    return {
        "away_days": [away.day.isoformat() for away in user.away_days.all()],
        "games": [_game(side.game, side.seat, user) for side in sides],
    }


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
    user.panels.clear()


def _game(game: Game, seat: int, user: User) -> dict[str, Any]:
    side = game.sides[seat]
    picture = picture_of(side, user, timezone.now())
    marks, notes = pad.pad_seen_by(side, user)
    return {
        "id": game.pk,
        "started_at": game.started_at.isoformat(),
        "finished_at": game.finished_at and game.finished_at.isoformat(),
        "options": vars(picture.options),
        "result": picture.finish and {"fate": picture.finish.fate, "ending": picture.finish.ending},
        "my_side": _sheet(picture.mine),
        "other_side": _sheet(picture.theirs),
        "pad": {"marks": marks, "notes": notes},
    }


def _sheet(sheet: Sheet) -> dict[str, Any]:
    return {
        "name": sheet.name,
        "moved_first": sheet.moves_first,
        "secret": sheet.secret or None,
        "turns": [
            {
                "guess": row.guess,
                "clue": row.clue and row.clue._asdict(),
                "lost": row.lost,
                "struck": row.struck,
            }
            for row in sheet.rows
        ],
    }
