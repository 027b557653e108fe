import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import (
    Action,
    Clue,
    Ending,
    ImpossibleClue,
    NotACode,
    NotACrack,
    Options,
    OutOfTurn,
    Position,
    Seat,
    Turn,
    Variant,
    Verdict,
    check_count,
    outcome,
    owed,
    score,
    take_turn,
)

SECRETS = ("4271", "9053")
MISSES = ["1234"] * 18


def played(*guesses, **options):
    position = Position(Options(**options), SECRETS)
    for guess in guesses:
        position = position.after(take_turn(position, min(owed(position)), guess))
    return position


def test_both_sides_owe_a_secret_first():
    assert owed(Position(Options())) == {Seat.FIRST: Action.SECRET, Seat.SECOND: Action.SECRET}


def test_the_second_player_gets_an_equal_turn_after_a_crack():
    assert owed(played("9053")) == {Seat.SECOND: Action.GUESS}


def test_second_player_cracking_in_the_same_round_draws():
    assert outcome(played("9053", "4271")) == (Verdict.DRAW, Ending.CRACKED)


def test_instant_win_ends_on_the_first_movers_crack():
    assert outcome(played("9053", instant_win=True)) == (Verdict.FIRST_WINS, Ending.CRACKED)


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [
        ("9051", "4298", Verdict.FIRST_WINS),
        ("5903", "4289", Verdict.SECOND_WINS),
        ("9012", "4217", Verdict.DRAW),
        ("9055", "4589", Verdict.SECOND_WINS),
    ],
)
def test_three_strikes_goes_to_more_bulls_on_the_tenth_turn(first, second, verdict):
    position = played(*MISSES, first, second, three_strikes=True, repeat_loses_turn=True)

    assert outcome(position) == (verdict, Ending.LAST_TURN_BULLS)


def test_an_open_ended_game_is_drawn_after_a_hundred_rounds():
    assert outcome(played(*["1234"] * 199)) is None
    assert outcome(played(*["1234"] * 200)) == (Verdict.DRAW, Ending.ROUND_LIMIT)


def test_a_repeated_symbol_loses_the_turn_only_where_agreed():
    assert played("0012", repeat_loses_turn=True).turns == (Turn(Seat.FIRST, "0012", lost=True),)
    with pytest.raises(NotACode):
        played("1123")


@pytest.mark.parametrize("typed", ["112", "11234", "11a2", "0123"])
def test_other_mistakes_never_lose_the_turn(typed):
    with pytest.raises(NotACode):
        played(typed, repeat_loses_turn=True)


def test_a_non_word_that_repeats_a_letter_loses_the_turn():
    position = Position(Options(variant=Variant.WORDS, repeat_loses_turn=True), ("bear", "fish"))

    assert take_turn(position, Seat.FIRST, "zzxy").lost


def test_a_side_that_is_behind_guesses_until_it_has_caught_up():
    miss = Turn(Seat.FIRST, "1234", Clue(0, 1))
    position = Position(Options(), SECRETS, (miss, miss, Turn(Seat.FIRST, "9053", Clue(4, 0))))

    position = position.after(take_turn(position, Seat.SECOND, "1234"))
    position = position.after(take_turn(position, Seat.SECOND, "4271"))

    assert outcome(position) == (Verdict.SECOND_WINS, Ending.CRACKED)


def test_at_own_pace_each_side_plays_on_until_it_cracks():
    position = played("9053", "1234", "1235", own_pace=True)

    assert owed(position) == {Seat.SECOND: Action.GUESS}
    assert outcome(position.after(take_turn(position, Seat.SECOND, "4271"))).winner == Seat.FIRST


def test_by_hand_the_owner_counts_and_may_be_wrong_but_not_absurd():
    position = played("9035", by_hand=True)

    assert owed(position) == {Seat.SECOND: Action.COUNT}
    check_count(position, Seat.SECOND, Clue(0, 0))
    with pytest.raises(ImpossibleClue):
        check_count(position, Seat.SECOND, Clue(3, 1))
    with pytest.raises(NotACrack):
        check_count(position, Seat.SECOND, Clue(4, 0))


def test_by_hand_the_server_counts_a_crack_and_a_last_turn():
    assert [turn.clue for turn in played("9053", "1234", by_hand=True).turns] == [(4, 0), (1, 2)]


def referee(first, second, options):
    """The rules told round by round, as a check on the closed form: (turns made, verdict)."""
    for number, (one, two) in enumerate(zip(first, second, strict=True), 1):
        first_cracks, second_cracks = one == SECRETS[1], two == SECRETS[0]
        if first_cracks and options.instant_win:
            return 2 * number - 1, Verdict.FIRST_WINS
        if first_cracks or second_cracks:
            marks = first_cracks, second_cracks
        elif number == 10 and options.three_strikes:
            marks = [
                score(secret, guess).bulls * (len(set(guess)) == 4)
                for secret, guess in ((SECRETS[1], one), (SECRETS[0], two))
            ]
        else:
            continue
        if marks[0] == marks[1]:
            return 2 * number, Verdict.DRAW
        return 2 * number, Verdict.FIRST_WINS if marks[0] > marks[1] else Verdict.SECOND_WINS
    return 2 * len(first), None


sheets = st.lists(
    st.sampled_from(["1234", "9051", "4278", "9273", "9055", "4277", "5678", *SECRETS]),
    min_size=11,
    max_size=11,
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    sheets,
    sheets,
    st.builds(
        Options,
        instant_win=st.booleans(),
        three_strikes=st.booleans(),
        repeat_loses_turn=st.just(True),
    ),
)
def test_turns_alternate_and_every_game_ends_as_the_referee_says(first, second, options):
    position = Position(options, SECRETS)
    for index, guess in enumerate(
        guess for pair in zip(first, second, strict=True) for guess in pair
    ):
        if outcome(position):
            assert owed(position) == {}
            break
        seat = Seat(index % 2)
        assert owed(position) == {seat: Action.GUESS}
        with pytest.raises(OutOfTurn):
            take_turn(position, seat.other, guess)
        position = position.after(take_turn(position, seat, guess))

    result = outcome(position)
    assert (len(position.turns), result and result.verdict) == referee(first, second, options)
