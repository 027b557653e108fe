"""A knockout as plain values, with the rounds that are still to be drawn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games.rules import Seat
from leagues.models import Matchday, Seed, Stage
from leagues.results import winner_of_tie
from leagues.rules import bracket
from leagues.rules.knockout import Decider
from leagues.tables.stored import Contestant, Stored

THIRD_PLACE_SLOT = 1  # Beside the final.


@dataclass(frozen=True)
class Place:
    """One side of a tie. Until its team is known, it has at most a seed's number."""

    team: Contestant | None = None
    seed: int | None = None
    games: int | None = None
    codes_left: int | None = None  # Only if count-back was needed.
    goes_on: bool = False


@dataclass(frozen=True)
class Tie:
    slot: int
    places: tuple[Place, ...]  # From the top of the bracket down. A bye has one.
    # The teams that the results so far send here, higher seed first. A draw that stands differs.
    due: tuple[int, int] | None = None
    fixture_id: int | None = None
    is_playing: bool = False
    decider: Decider | None = None

    @property
    def is_bye(self) -> bool:
        return len(self.places) == 1

    @property
    def winner(self) -> Contestant | None:
        return next((place.team for place in self.places if place.goes_on), None)

    @property
    def loser(self) -> Contestant | None:
        beaten = (place.team for place in self.places if self.decider and not place.goes_on)
        return next(beaten, None)

    @property
    def how_decided(self) -> str:
        """Empty unless the match was level."""
        match self.decider:
            case Decider.EXTRA_GAME:
                text = _("%(team)s won in an extra game.")
            case Decider.COUNT_BACK:
                text = _("%(team)s won on count-back. Codes left: %(fewer)s, against %(more)s.")
            case Decider.ORGANISER:
                text = _("%(team)s won by the organiser's decision.")
            case Decider.SEED:
                text = _("%(team)s won as the higher seed.")
            case _:
                return ""
        assert self.winner
        fewer, more = sorted(place.codes_left or 0 for place in self.places)
        return text % {"team": self.winner.name, "fewer": fewer, "more": more}


@dataclass(frozen=True)
class Round:
    matchday: Matchday  # Its name is the round's.
    ties: list[Tie]  # The winners of neighbours meet.


@dataclass(frozen=True)
class Bracket:
    stage: Stage
    is_seeded: bool
    rounds: list[Round]
    third_place: Tie | None

    @property
    def final(self) -> Tie:
        return self.rounds[-1].ties[0]

    @property
    def ties(self) -> list[Tie]:
        return [tie for each in self.rounds for tie in self.ties_on(each.matchday)]

    def ties_on(self, matchday: Matchday) -> list[Tie]:
        ties = [tie for each in self.rounds if each.matchday == matchday for tie in each.ties]
        is_last = matchday == self.rounds[-1].matchday
        return [*ties, self.third_place] if self.third_place and is_last else ties


class BracketReader:
    def __init__(
        self,
        teams: Mapping[int, Contestant],
        seeds: Sequence[Seed],
        fixtures: Mapping[int, Sequence[Stored]],
        game_count: int,
    ) -> None:
        self.teams, self.fixtures, self.game_count = teams, fixtures, game_count
        self.seeds = {seed.entry_id: seed for seed in seeds}

    def read(self, stage: Stage, matchdays: Sequence[Matchday]) -> Bracket:
        rounds: list[Round] = []
        entrants = self._first_round(stage.places or matchdays[0].teams_left)
        for matchday in matchdays:
            ties = [self._tie(matchday, slot, places) for slot, places in enumerate(entrants)]
            rounds.append(Round(matchday, ties))
            winners = [self._place(tie.winner) for tie in ties]
            entrants = list(zip(winners[::2], winners[1::2], strict=False))
        third_place = None
        semi_finals = rounds[-2].ties if len(rounds) > 1 else []
        if stage.third_place and semi_finals and not any(tie.is_bye for tie in semi_finals):
            losers = tuple(self._place(tie.loser) for tie in semi_finals)
            third_place = self._tie(matchdays[-1], THIRD_PLACE_SLOT, losers)
        return Bracket(stage, bool(self.seeds), rounds, third_place)

    def _first_round(self, size: int) -> list[tuple[Place, ...]]:
        if not self.seeds:
            pairs = bracket(range(1, size + 1))
            return [tuple(Place(seed=number) for number in pair if number) for pair in pairs]
        return [
            tuple(
                self._place(self.teams[pk]) for pk, seed in self.seeds.items() if seed.slot == slot
            )
            for slot in range(1 + max(seed.slot for seed in self.seeds.values()))
        ]

    def _place(self, team: Contestant | None) -> Place:
        seed = self.seeds.get(team.id) if team else None
        return Place(team, seed.number if seed else None)

    def _tie(self, matchday: Matchday, slot: int, sent: tuple[Place, ...]) -> Tie:
        known = sorted((place.team.id for place in sent if place.team), key=self._seeding)
        if len(sent) == len(known) == 1:
            return Tie(slot, (replace(sent[0], goes_on=True),), decider=Decider.BYE)
        due = (known[0], known[1]) if len(known) == 2 else None
        stored = next((each for each in self.fixtures[matchday.pk] if each.slot == slot), None)
        if not stored:
            return Tie(slot, sent, due)
        places, decider = self._as_played(stored)
        if self._line(stored.first_id) > self._line(stored.second_id):
            places.reverse()
        is_playing = bool(stored.match_id and not stored.is_settled)
        return Tie(slot, tuple(places), due, stored.pk, is_playing, decider)

    def _as_played(self, stored: Stored) -> tuple[list[Place], Decider | None]:
        places = [self._place(self.teams[pk]) for pk in stored.pair]
        score = stored.score(self.game_count)
        games = (score.first_won, score.second_won) if score else (0, 0)
        higher_seed = Seat(stored.pair.index(min(stored.pair, key=self._seeding)))
        extra_games = stored.match__extra_games_needed or 0
        if not (
            stored.is_settled and (won := winner_of_tie(stored, games, higher_seed, extra_games))
        ):
            return places, None
        winner, decider = won
        was_counted_back = games[0] == games[1] and not stored.award
        return [
            replace(
                places[seat],
                games=games[seat] if score and not score.both_lose else None,
                codes_left=stored.codes_left[seat] if was_counted_back else None,
                goes_on=seat == winner,
            )
            for seat in Seat
        ], decider

    def _seeding(self, team: int) -> int:
        """While the seeds are being redrawn, a fixture can still hold a team that has lost its."""
        return self.seeds[team].number if team in self.seeds else len(self.seeds) + 1

    def _line(self, team: int) -> tuple[int, int]:
        return self.seeds[team].slot if team in self.seeds else 0, self._seeding(team)
