"""The table of a finished 20-team double round robin, and the pages and work of 200 teams.

Run it with `python -m tools.benchmarks.league`. It uses a throwaway SQLite database.
"""

import os
import re
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from functools import partial
from multiprocessing import get_context
from random import Random
from statistics import median
from typing import Any

import django

from leagues.rules.formats import Format, Kind
from tools.benchmarks.report import within

MONDAY = date(2027, 1, 4)
OPENING = datetime(2027, 1, 4, 8, tzinfo=UTC)
NEXT_OPENING = OPENING + timedelta(weeks=1)
PAGE_VIEWS = 30
ROUND_ROBIN = Format(Kind.ROUND_ROBIN)


def timed(action: Callable[[], object]) -> tuple[float, float]:
    """Seconds on the clock and on the processor."""
    clock, processor = time.perf_counter(), time.process_time()
    action()
    return time.perf_counter() - clock, time.process_time() - processor


def published(
    organiser: Any,
    *,
    teams: int,
    cycles: int,
    weeks: int,
    rhythm: str = "weekly",
    format_: Format = ROUND_ROBIN,
) -> Any:
    """A league of teams of four. Django must be set up first."""
    from accounts.models import User
    from games.rules import Options
    from leagues.setup import drafts, entering, planning

    now = OPENING - timedelta(days=1)
    league = drafts.create_league(name=f"{teams} teams", kind="teams", by=organiser, now=now)
    drafts.set_rules(league=league, options=Options(), game_count=3, cycles=cycles, by=organiser)
    players = User.objects.bulk_create(
        User(username=f"{weeks}-{n}", email=f"{weeks}-{n}@example.org", email_verified=True)
        for n in range(teams * 4)
    )
    lineups = [entering.Lineup(f"Team {n}", players[n::teams]) for n in range(teams)]
    entering.add_teams(league, lineups, now)
    dates = drafts.Dates(MONDAY, MONDAY + timedelta(weeks=weeks, days=-1), rhythm)
    drafts.set_dates(league=league, dates=dates, by=organiser, now=now)
    planning.choose_format(league=league, chosen=format_, by=organiser, now=now)
    planning.publish(league=league, by=organiser, now=now)
    return league


def time_the_table(organiser: Any) -> tuple[float, float]:
    """The matches are stored as finished, with no games: the table reads only their summaries."""
    from django.test import Client

    from leagues.models import Match

    league = published(organiser, teams=20, cycles=2, weeks=38)
    for fixture in league.fixtures.named():
        fixture.match = Match.objects.create(
            first_team=fixture.first.team,
            second_team=fixture.second.team,
            game_count=3,
            started_at=OPENING,
            state=Match.State.FINISHED,
            first_won=fixture.pk % 3,
            second_won=fixture.pk % 7 % 2,
        )
        fixture.state, fixture.settled_at = fixture.State.SETTLED, fixture.closes_at
        fixture.save()
    client = Client(headers={"Host": "localhost"})
    client.force_login(organiser)
    view = partial(client.get, league.get_absolute_url())
    if view().text.count('<td class="number">38</td>') < 20:
        raise SystemExit("The table does not show 20 teams that have played 38 matches.")
    clock, processor = zip(*(timed(view) for _ in range(PAGE_VIEWS)), strict=True)
    return median(clock), median(processor)


def time_the_feed(league: Any) -> tuple[float, float]:
    """Seconds on the processor, and the most megabytes allocated at once."""
    from django.test import Client
    from django.urls import reverse

    league.feed_token = "benchmark"
    league.save(update_fields=["feed_token"])
    client = Client(headers={"Host": "localhost"})
    fetch = partial(client.get, reverse("leagues:feed", args=[league.feed_token]))
    if fetch().content.count(b"BEGIN:VEVENT") != 19_900:
        raise SystemExit("The feed does not hold 19,900 fixtures.")
    seconds = median(timed(fetch)[1] for _ in range(5))
    tracemalloc.start()
    fetch()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6


def time_the_pages_of_stages(organiser: Any) -> dict[str, float]:
    """Seconds on the processor, for the league that `time_a_swiss_draw` played and a knockout."""
    from django.test import Client

    from leagues.models import League

    swiss = League.objects.get(stages__kind=Kind.SWISS)
    knockout = published(organiser, teams=200, cycles=1, weeks=11, format_=Format(Kind.KNOCKOUT))
    client = Client(headers={"Host": "localhost"})
    client.force_login(organiser)
    pages = {
        "Swiss table of 200": swiss.get_absolute_url(),
        "Swiss projector for 200": f"{swiss.get_absolute_url()}projector/",
        "bracket of 200": f"{knockout.get_absolute_url()}bracket/",
    }
    timings = {}
    for name, path in pages.items():
        view = partial(client.get, path)
        if len(set(re.findall(r"Team \d+", view().text))) != 200:
            raise SystemExit(f"{name} does not show every team.")
        timings[name] = median(timed(view)[1] for _ in range(PAGE_VIEWS))
    return timings


def time_a_matchday(organiser: Any) -> tuple[tuple[float, float], list[float]]:
    """Opening 100 fixtures; and each guess in another game while they close and 100 more open."""
    from leagues.season import worker

    league = published(organiser, teams=200, cycles=1, weeks=9)
    seconds = timed(partial(worker.run, OPENING))
    if league.fixtures.open().count() != 100:
        raise SystemExit("The matchday did not open 100 fixtures.")
    waits = guess_while(NEXT_OPENING)
    if league.fixtures.open().filter(matchday__number=2).count() != 100:
        raise SystemExit("The next matchday did not open 100 fixtures.")
    if league.fixtures.unsettled().filter(matchday__number=1).exists():
        raise SystemExit("The first matchday did not close.")
    return seconds, waits


def time_a_swiss_draw(organiser: Any) -> tuple[float, float]:
    """The slowest of eight, each from the last result of a matchday to the next one's fixtures."""
    from leagues.models import Fixture
    from leagues.season import decisions

    league = published(organiser, teams=200, cycles=1, weeks=10, format_=Format(Kind.SWISS, 9))
    random, timings = Random(1), []
    for number in range(1, 9):
        *others, last = league.fixtures.filter(matchday__number=number)
        for fixture in others:
            fixture.state, fixture.decision = Fixture.State.SETTLED, Fixture.Award.PAPER
            fixture.paper_first, fixture.paper_second = random.choice([(2, 1), (0, 3), (1, 1)])
            fixture.save()
        walkover = partial(decisions.decide, fixture=last, award=Fixture.Award.FIRST, reason="")
        timings.append(timed(partial(walkover, by=organiser, now=OPENING)))
        if league.fixtures.filter(matchday__number=number + 1).count() != 100:
            raise SystemExit("The next Swiss matchday was not drawn.")
    return max(timings)


def guess_while(now: datetime) -> list[float]:
    """Seconds for each guess, while a worker in another process does what is due now."""
    from django.db import connection

    from accounts.models import User
    from games.rules import Options
    from games.services import moves, site_time
    from games.services.starting import Entrant, start_game
    from leagues.season import worker

    site_time.set_last_round(now)
    players = [User.objects.create(username=name) for name in ("ann", "ben")]
    first, second = (Entrant([player], secret="4271") for player in players)
    connection.close()
    process = get_context("fork").Process(target=worker.run, args=[now])
    process.start()
    waits: list[float] = []
    while process.is_alive():
        round_, seat = divmod(len(waits) % 200, 2)
        if not (round_ or seat):
            game = start_game(options=Options(), first=first, second=second, now=now)
        guess = partial(moves.make_guess, game_id=game.pk, player=players[seat], now=now)
        waits.append(timed(partial(guess, number=round_ + 1, text="1234", confirmed="1234"))[0])
        time.sleep(0.1)
    return waits


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", DATA_DIR=folder)
        django.setup()
        from django.core.management import call_command

        from accounts.models import User

        call_command("migrate", verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)
        organiser = User.objects.create(username="organiser")
        table, table_cpu = (1000 * seconds for seconds in time_the_table(organiser))
        (matchday, matchday_cpu), waits = time_a_matchday(organiser)
        everyone = published(organiser, teams=200, cycles=1, weeks=45, rhythm="daily")
        feed, feed_memory = time_the_feed(everyone)
        draw, draw_cpu = time_a_swiss_draw(organiser)
        pages = time_the_pages_of_stages(organiser)
    met = [
        within("Table of 380 results", table, 100, " ms", f"processor: {table_cpu:.0f} ms"),
        *(
            within(f"Processor, {name}", 1000 * seconds, 300, " ms")
            for name, seconds in pages.items()
        ),
        within("Opening 100 fixtures", matchday, 3, " s", f"processor: {matchday_cpu:.2f} s"),
        within(
            "Slowest guess while 100 close and 100 open", max(waits), 0.5, " s", f"of {len(waits)}"
        ),
        within("Drawing a Swiss matchday for 200", draw, 1, " s", f"processor: {draw_cpu:.2f} s"),
        within("Processor, feed of 19,900 fixtures", feed, 1, " s"),
        within("Memory for that feed", feed_memory, 20, " MB"),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
