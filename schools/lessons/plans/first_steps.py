"""Weeks one to three: what a clue says by itself."""

from django.utils.translation import gettext_lazy as _

from games.rules import Variant
from schools.lessons.plans.shapes import Activity, Example, Line, Plan, Start

PICTURES, DIGITS = Variant.THREE_PICTURES, Variant.THREE_DIGITS

COUNTING = Plan(
    title=_("Counting clues"),
    aim=_("Pupils can count the bulls and cows in a guess, and say what each one means."),
    example=Example(
        PICTURES,
        "dfa",
        _(
            "Today the class may see the secret. Take each picture of a guess in turn, and ask:"
            " is it in the secret? Is it in the same place?"
        ),
        (
            Line("abc", _("The apple is in the secret, but in another place. That is a cow.")),
            Line("dbe", _("The duck is in the secret, and in the same place. That is a bull.")),
            Line("daf", _("The duck is a bull. The apple and the frog have swapped: two cows.")),
            Line("dfa", _("Every picture is in its place. Three bulls crack the secret.")),
        ),
    ),
    question=_("Can a guess ever get two bulls and one cow?"),
    listen_for=_("No. Two places are taken by bulls, so the cow has nowhere else to go."),
    activities=(
        Activity(
            _("On the projector, 5 minutes"),
            _("Count a few together. Pupils show bulls on one hand, and cows on the other."),
            Start.PUZZLE,
            {"kind": "count", "variant": PICTURES},
        ),
        Activity(
            _("Together, 10 minutes"),
            _("Now hide the secret. After each clue, have a pupil say it in a whole sentence."),
            Start.CLASS_GAME,
            {"variant": PICTURES},
        ),
        Activity(
            _("In pairs, 15 minutes"),
            _("Partners count each other's guesses. Have them point at one picture at a time."),
            Start.PAIRS,
            {"variant": PICTURES, "way": "paper", "grouping": "mixed"},
        ),
        Activity(
            _("On paper"),
            _("Counting practice with an answer key, for a day without tablets."),
            Start.SHEETS,
            {"kind": "count", "variant": PICTURES},
        ),
    ),
    to_help=_("Lay the guess under the secret with real objects. Find all the bulls first."),
    to_stretch=_(
        "Find every guess that gets three cows for this secret. (Frog, apple, duck, and apple,"
        " duck, frog.)"
    ),
)

RULING_OUT = Plan(
    title=_("Ruling out"),
    aim=_("Pupils cross out what a clue has ruled out, and do not guess it again."),
    example=Example(
        PICTURES,
        "efd",
        _("Draw the six pictures on the board. Keep the secret to yourself."),
        (
            Line(
                "abc",
                _("Nothing! Cross out all three. The secret must use the three that are left."),
                out="abc",
                found="def",
            ),
            Line("def", _("All cows, so each must move. Cross out the place that each was in.")),
            Line("fde", _("All cows again. Now each picture has only one place left.")),
            Line("efd", _("We knew before we guessed.")),
        ),
    ),
    question=_("A guess gets no bulls and no cows. Is that bad news?"),
    listen_for=_("It is very good news. Three pictures are gone, and 120 codes become 6."),
    activities=(
        Activity(
            _("Together, 10 minutes"),
            _("After each clue, ask what can be crossed out. Watch the dots go."),
            Start.CLASS_GAME,
            {"variant": PICTURES},
        ),
        Activity(
            _("On their own, 15 minutes"),
            _("The rule for today: after every clue, cross things out on the pad under the keys."),
            Start.RACE,
            {"variant": PICTURES},
        ),
        Activity(
            _("At home"),
            _("Three picture puzzles that ruling out and counting will solve."),
            Start.HOMEWORK,
            {"kind": "crack", "variant": PICTURES, "level": 1},
        ),
    ),
    to_help=_("Give them six picture cards, to turn face down as each is ruled out."),
    to_stretch=_(
        "A guess gets one cow and no bulls. What can be crossed out, even so? (The place that"
        " each of its pictures was in.)"
    ),
)

FRESH_SYMBOLS = Plan(
    title=_("Testing fresh digits"),
    aim=_("Pupils choose a guess for what it will tell them, even when it cannot be the secret."),
    example=Example(
        DIGITS,
        "594",
        _("Write the digits 0 to 9 on the board. Keep the secret to yourself."),
        (
            Line("123", _("Nothing, so cross out all three."), out="123"),
            Line("456", _("Three fresh digits. Two of them are in, so one is still missing.")),
            Line(
                "789",
                _(
                    "Here is the third. That is all three, so 0 is out, and we never tried it."
                    " Stop here: three tests have shown where to look."
                ),
                out="0",
            ),
        ),
    ),
    question=_("After the second clue, we knew that 789 was not the secret. Why try it?"),
    listen_for=_("To find out where the missing digit is. A guess can be a test, not an answer."),
    activities=(
        Activity(
            _("Together, 10 minutes"),
            _("For each suggestion, ask: is it a test or an answer? What will it tell us?"),
            Start.CLASS_GAME,
            {"variant": DIGITS},
        ),
        Activity(
            _("On their own, 15 minutes"),
            _("Start with two guesses that share no digit. Add up their bulls and cows."),
            Start.RACE,
            {"variant": DIGITS, "eases": "on"},
        ),
        Activity(
            _("At home"),
            _("Two games against the easy computer, to try the new opening."),
            Start.HOMEWORK,
            {"kind": "games", "variant": DIGITS, "level": 1, "count": 2},
        ),
    ),
    to_help=_("Let them open with 123, 456 and 789, and ring the groups that scored."),
    to_stretch=_(
        "If 123, 456 and 789 find only two digits between them, what is the third? (It is 0.)"
    ),
)
