"""The requests that are measured, made by players who have games behind them and in hand."""

from itertools import cycle, islice, permutations
from random import Random

from tools.benchmarks.site import Site
from tools.drills.player import Board, Player, play_a_game

PLAYERS = 8
ROUNDS = 8
SECRETS = ("4271", "5830")
MISSES = [code for code in map("".join, permutations("123456789", 4)) if code not in SECRETS]
# Games differ, as real ones do, so that no page is cheap because another drew the same rows.
_random = Random(0)


def misses() -> list[str]:
    """One player's guesses for a game."""
    return _random.sample(MISSES, ROUNDS)


class Table:
    """Two players in one game that neither cracks."""

    def __init__(self, first: Player, second: Player) -> None:
        self.players = [first, second]
        board = second.accept(first.challenge(secret=SECRETS[0]), secret=SECRETS[1])
        self.path, self.turns = board.path, 0
        self.codes = [misses(), misses()]

    def guess(self) -> Board:
        """One request, whose answer is the new board."""
        number, seat = divmod(self.turns, 2)
        self.turns += 1
        board = Board(self.path, "", "", "", number + 1, False)
        return self.players[seat].guess(board, self.codes[seat][number])


class Workload:
    """Each player has ten finished games, and five live ones that are four rounds old."""

    def __init__(self, site: Site) -> None:
        players = [site.sign_in(number) for number in range(PLAYERS)]
        self.pairs = list(zip(players[::2], players[1::2], strict=True))
        self.boards: list[tuple[Player, Board]] = []
        for pair in self.pairs:
            for _ in range(10):
                play_a_game(*pair)
            for _ in range(5):
                table = Table(*pair)
                for _ in range(ROUNDS):
                    table.guess()
                self.boards += [(player, player.open(table.path)) for player in pair]

    def open_boards(self, count: int) -> None:
        for player, board in islice(cycle(self.boards), count):
            player.get(board.path)

    def start_games(self, guesses: int) -> list[Table]:
        return [Table(*pair) for pair in islice(cycle(self.pairs), guesses // (2 * ROUNDS))]

    @staticmethod
    def play_out(tables: list[Table]) -> None:
        for _ in range(2 * ROUNDS):
            for table in tables:
                table.guess()
