"""Filling a benchmark's database: `python -m tools.benchmarks.seeds FUNCTION ARGUMENT...`."""

# ruff: noqa: E402 (Django must be set up before models are imported.)
import sys
from collections.abc import Callable
from datetime import timedelta
from itertools import chain
from random import Random
from typing import Any

import django

django.setup()

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Model, OuterRef, Subquery
from django.utils import timezone

from accounts.models import User
from games import rules
from games.models import Game, Member, Result, Side, Turn
from games.services.moves import record_turn
from games.services.starting import Entrant, start_game
from tools.benchmarks.floor.models import Counter

SECRETS = ("4271", "5830")
# Five rounds, of which the first mover wins the last.
GUESSES = ("1234", "5678", "2345", "6789", "3456", "7890", "4567", "8901", "5830", "9012")
LIVE_SHARE = 50


def players(count: str, password: str) -> None:
    call_command("migrate", verbosity=0)
    Counter.objects.create(pk=1)
    hashed = make_password(password)
    users = User.objects.bulk_create(
        User(
            username=f"player-{n}",
            email=f"player-{n}@example.org",
            email_verified=True,
            password=hashed,
        )
        for n in range(int(count))
    )
    EmailAddress.objects.bulk_create(
        EmailAddress(user=user, email=user.email, primary=True, verified=True) for user in users
    )


@transaction.atomic
def turn_mail(count: str) -> None:
    """Games just after their first guess, each with one turn mail in the outbox."""
    random, users, now = Random(0), list(User.objects.all()), timezone.now()
    for _ in range(int(count)):
        first, second = (
            Entrant([player], secret=secret, told_by_caller=True)
            for player, secret in zip(random.sample(users, 2), SECRETS, strict=True)
        )
        game = start_game(options=rules.Options(), first=first, second=second, now=now)
        turn = rules.take_turn(game.position(), rules.Seat.FIRST, GUESSES[0])
        record_turn(game.sides[0], turn, None, now)


def history(turns: str, spare: str) -> None:
    """Other people's games, with this many turns. The first `spare` players are left out."""
    random = Random(0)
    users = list(User.objects.order_by("pk")[int(spare) :])
    with transaction.atomic():
        _thousand_games([random.sample(users, 2) for _ in range(1000)])
        _copy_games(int(turns) // len(GUESSES) // 1000 - 1, users)
    if connection.vendor == "postgresql":
        # As autovacuum would have, had the games arrived over a year.
        connection.cursor().execute("VACUUM ANALYZE")


def _copy_games(copies: int, users: list[User]) -> None:
    """Copy every game inside the database, each time with new ids and other players."""
    tables: list[type[Model]] = [Game, Side, Member, Turn, Result]
    first, quote = users[0].pk, connection.ops.quote_name

    def value_in_copy(field: Any) -> str:
        column = quote(field.column)
        refers_to = field.model if field.primary_key else field.related_model
        if refers_to is Game:
            return f"substr({column}, 1, 13) || CAST(n AS text)"
        if refers_to is User:
            return f"{first} + ({column} + n * 101) % {len(users)}"
        return f"{column} + n * 10000" if refers_to else column

    with connection.cursor() as cursor:
        for table in tables:
            name, fields = table._meta.db_table, table._meta.concrete_fields
            cursor.execute(
                "WITH RECURSIVE copies(n) AS"
                f" (SELECT 1 UNION SELECT n + 1 FROM copies WHERE n < {copies})"
                f" INSERT INTO {name} ({', '.join(quote(field.column) for field in fields)})"
                f" SELECT {', '.join(map(value_in_copy, fields))} FROM copies CROSS JOIN {name}"
            )
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def _thousand_games(pairs: list[list[User]]) -> None:
    """Written in bulk, because playing a million turns would take hours."""
    now = timezone.now()
    games = Game.objects.bulk_create(Game(started_at=now) for _ in pairs)
    sides = Side.objects.bulk_create(
        Side(game=game, seat=seat, spokesperson=player, secret=SECRETS[seat])
        for game, pair in zip(games, pairs, strict=True)
        for seat, player in enumerate(pair)
    )
    Member.objects.bulk_create(
        Member(game=side.game, side=side, user=player)
        for side, player in zip(sides, chain(*pairs), strict=True)
    )
    Turn.objects.bulk_create(
        Turn(
            game=game,
            seat=index % 2,
            number=index // 2 + 1,
            guess=guess,
            made_at=now,
            **rules.score(SECRETS[1 - index % 2], guess)._asdict(),
        )
        for game in games
        for index, guess in enumerate(GUESSES)
    )
    live, over = games[::LIVE_SHARE], [game for n, game in enumerate(games) if n % LIVE_SHARE]
    Result.objects.bulk_create(
        Result(game=game, verdict="first_wins", ending="cracked", reached_at=now) for game in over
    )
    result = Result.objects.filter(game=OuterRef("pk")).values("pk")
    Game.objects.filter(pk__in=[game.pk for game in over]).update(
        result=Subquery(result), finished_at=now
    )
    Turn.objects.filter(game__in=live, guess=SECRETS[1]).update(guess="5803", bulls=2, cows=2)
    due = now + timedelta(days=3)
    Side.objects.filter(game__in=live, seat=0).update(
        owes="guess", owed_since=now, runs_out_at=due, deadline=due, remind_at=due
    )


if __name__ == "__main__":
    name, *arguments = sys.argv[1:]
    seeds: list[Callable[..., None]] = [players, turn_mail, history]
    {seed.__name__: seed for seed in seeds}[name](*arguments)
