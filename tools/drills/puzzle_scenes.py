"""The puzzles' screens that only a form leads to. Theirs use GET, which the drill never sends."""

from games.rules import CodeSpace, Variant
from games.solver.puzzles import new_count_question, new_miscount_puzzle, new_puzzle

SHEETS = "/puzzles/sheets/print/?level=0&per_sheet=4&copies=1&versions=1&number=1"


def puzzles_in_play() -> list[str]:
    pictures = CodeSpace(Variant.FOUR_PICTURES)
    puzzle, blame = new_puzzle(pictures, 3, 1), new_miscount_puzzle(pictures, 2, 1).wrong
    bulls, cows = new_count_question(pictures, 1).clue
    return [
        f"/puzzles/crack/four_pictures/3/1/?hints=4&answer={puzzle.clues[0][0]}",
        f"/puzzles/crack/four_pictures/3/1/?answer={puzzle.answer}",
        "/puzzles/wrong-clue/five_digits/1/1/?hint=1",
        f"/puzzles/wrong-clue/four_pictures/2/1/?blame={blame}",
        f"/puzzles/count/four_pictures/1/?bulls={bulls}&cows={cows}",
        "/puzzles/count/five_digits/1/?bulls=5&cows=5",
        f"{SHEETS}&kind=crack&variant=classic",
    ]
