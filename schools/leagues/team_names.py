"""Names for a school's teams: ready-made ones, and keeping its pupils' names out of the rest."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from random import Random, SystemRandom

from django.db import transaction
from django.utils import timezone

from accounts.name_check import NameCheck
from games.models import Side
from leagues.locks import lock_teams
from leagues.models import Act, Entry, League
from leagues.season.log_writing import record
from leagues.season.team_names import set_name
from leagues.setup.entering import names_taken
from schools.aliases import ADJECTIVES, ANIMALS
from schools.leagues.everyday_words import other_words_of
from schools.models import Pupil, School

PLURALS = {"Wolf": "Wolves", "Finch": "Finches", "Ibex": "Ibexes", "Lynx": "Lynxes"}
PLURALS |= {"Firefly": "Fireflies", "Phoenix": "Phoenixes"}
PLURALS |= {same: same for same in ("Bison", "Deer", "Elk", "Moose")}
HERDS = [PLURALS.get(animal, f"{animal}s") for animal in ANIMALS]


def ready_made(league: League, random: Random) -> Iterator[str]:
    """Each animal is used once before any is used again, so that no two names are alike."""
    taken = names_taken(league)
    while True:
        used = Counter(name.partition(" ")[2] for name in taken)
        for herd in sorted(random.sample(HERDS, len(HERDS)), key=lambda h: used[h.casefold()]):
            name = f"{random.choice(ADJECTIVES)} {herd}"
            if name.casefold() not in taken:
                taken.add(name.casefold())
                yield name


def pupil_named_in(organisation_id: int, team_names: list[str]) -> str | None:
    return next(filter(None, map(_check_for(organisation_id), team_names)), None)


def check_where_due(now: datetime) -> None:
    """The worker's job, after an upgrade or a request that was cut short."""
    for school in School.objects.filter(team_names_are_due=True):
        check_if_due(school, now)


@contextmanager
def changing_pupils_names(school: School) -> Iterator[None]:
    """One transaction with the school's lock, after which its teams' names are checked."""
    with transaction.atomic():
        school.lock()
        School.objects.filter(pk=school.pk).update(team_names_are_due=True)
        yield
    check_if_due(school, timezone.now())


@transaction.atomic
def check_if_due(school: School, now: datetime) -> None:
    """Give a ready-made name to each team that has come to hold a pupil's, in closed leagues too.

    It locks leagues, so it follows the transaction that changed the pupils.
    """
    unchecked = School.objects.filter(pk=school.pk, team_names_are_due=True)
    if not unchecked.update(team_names_are_due=False):
        return
    # A teacher who is renaming a team now has either finished, or will see the new pupils.
    League.objects.filter(schools=school.organisation_id).hold()
    entries = list(
        Entry.objects.filter(school=school.organisation_id).select_related("team", "league")
    )
    if not entries:
        return
    pupil_in = _check_for(school.organisation_id)
    # A game keeps a copy of the name, which may be one that the team has since given up.
    in_games = Side.objects.filter(member__user__pupil__school=school).exclude(team_name="")
    copies = set(in_games.values_list("team_name", "game__match_entry__match__first_team"))
    copies |= set(in_games.values_list("team_name", "game__match_entry__match__second_team"))
    suspect = {team_id for name, team_id in copies if pupil_in(name)}
    due = [e for e in entries if e.team and (e.team_id in suspect or pupil_in(e.team.name))]
    lock_teams([entry.team for entry in due if entry.team])
    for entry in due:
        assert entry.team
        name = entry.team.name
        if pupil_in(name):
            name = next(ready_made(entry.league, SystemRandom()))
            record(entry.league, Act.RENAME, None, now, entry=entry, school_id=entry.school_id)
        set_name(entry.team, name)


def _check_for(organisation_id: int) -> Callable[[str], str | None]:
    check = NameCheck(
        Pupil.objects.filter(school__organisation=organisation_id).values_list("name", flat=True)
    )

    def pupil_in(team_name: str) -> str | None:
        adjective, _, herd = team_name.partition(" ")
        if adjective in ADJECTIVES and herd in HERDS:
            return None  # "Swift Wrens" says nothing about Wren, since any school may be dealt it.
        return check.found_in(other_words_of(team_name)) or check.two_names_in(team_name)

    return pupil_in
