"""Weeks four to six: what clues say together."""

from django.utils.translation import gettext_lazy as _

from games.rules import Clue, Variant
from schools.lessons.plans.shapes import Activity, Example, Line, Plan, Start

DIGITS, CLASSIC = Variant.THREE_DIGITS, Variant.CLASSIC

COMPARING = Plan(
    title=_("Comparing clues"),
    aim=_("Pupils change one digit, and explain what the change in the clue proves."),
    example=Example(
        DIGITS,
        "527",
        _("Keep the secret to yourself. As in a fair test, change one thing at a time."),
        (
            Line("123", _("One bull, but which digit is it?")),
            Line(
                "124",
                _("Only the last digit changed, and the bull stayed. So it is the 1 or the 2."),
                out="34",
            ),
            Line(
                "154",
                _("The 2 went, and so did the bull: 2 is in the middle. The new cow is the 5."),
                out="1",
                found="25",
            ),
            Line(
                "526",
                _(
                    "The 5 and the 2 are both bulls, and the 6 is out. Let the class find the"
                    " last digit."
                ),
                out="6",
            ),
        ),
    ),
    question=_("I change one digit, and a bull disappears. What do I know?"),
    listen_for=_("The digit that you took away was the bull, so you know its place too."),
    activities=(
        Activity(
            _("Together, 10 minutes"),
            _("Once a guess scores, play only suggestions that change one digit of it."),
            Start.CLASS_GAME,
            {"variant": DIGITS},
        ),
        Activity(
            _("In pairs, 15 minutes"),
            _("Afterwards, each shows their partner two clues that told them something together."),
            Start.PAIRS,
            {"variant": DIGITS, "way": "untimed", "grouping": "similar", "eases": "on"},
        ),
        Activity(
            _("At home"),
            _("Three puzzles in which two clues must be read together."),
            Start.HOMEWORK,
            {"kind": "crack", "variant": DIGITS, "level": 2},
        ),
    ),
    to_help=_("Cover all but two guesses. Ask what is the same, and then what is different."),
    to_stretch=_(
        "Keep the same digits and swap two of them. What can that clue tell you? (More bulls:"
        " one has found its place. Fewer: one was in its place before.)"
    ),
)

A_WRONG_CLUE = Plan(
    title=_("Spotting a wrong clue"),
    aim=_("Pupils notice when clues cannot all be true, and give a reason for doubting one."),
    example=Example(
        DIGITS,
        "468",
        _("Tell the class that you will miscount exactly one clue. Keep the secret to yourself."),
        (
            Line("123", _("This says that two of 1, 2 and 3 are in."), miscounted_as=Clue(0, 2)),
            Line("456", _("Two more? That makes four digits, and the secret has only three.")),
            Line(
                "467",
                _(
                    "This agrees with the second clue, but makes four with the first. The first"
                    " clashes with both, so it is the wrong one."
                ),
            ),
        ),
    ),
    question=_("Two clues cannot both be true. Do we know which one is wrong?"),
    listen_for=_("Not yet. It could be either, so we need another clue to check them against."),
    activities=(
        Activity(
            _("On the projector, 10 minutes"),
            _("One clue is wrong. Vote on which, and hear a reason from each side."),
            Start.PUZZLE,
            {"kind": "wrong-clue", "variant": DIGITS, "level": 1},
        ),
        Activity(
            _("In pairs, 20 minutes"),
            _(
                "Partners count by hand, as carefully as they can. Anyone who doubts a clue says"
                " why, and then questions it on their page. Your screen then shows the game as"
                " Disputed, for you to rule on."
            ),
            Start.PAIRS,
            {"variant": DIGITS, "way": "paper", "grouping": "similar", "eases": "on"},
        ),
        Activity(
            _("On paper"),
            _("More wrong clues to find, with an answer key."),
            Start.SHEETS,
            {"kind": "wrong-clue", "variant": DIGITS, "level": 1},
        ),
    ),
    to_help=_("Show them the secret, and let them count each clue again."),
    to_stretch=_("Make up three clues with one mistake, for a partner to find."),
)

ALL_TOGETHER = Plan(
    title=_("Putting it together"),
    aim=_("Pupils choose a method at each turn, and explain a guess with “because”."),
    example=Example(
        CLASSIC,
        "9605",
        _("Four digits today, and a secret never starts with 0. Have the class name each method."),
        (
            Line("1234", _("Ruling out: four digits are gone."), out="1234"),
            Line(
                "5678",
                _("Fresh digits: only two of these are in, so the other two are 9 and 0."),
                found="90",
            ),
            Line(
                "5690",
                _("Counting: all four are in. Comparing: the bull has stayed, so it is 5 or 6."),
                out="78",
                found="56",
            ),
            Line(
                "5069",
                _("So 5 is not first, and 6 is second. The 0 cannot start, so the 9 does."),
            ),
            Line("9605", _("The 0 was not the bull at the end of 5690, so it goes third.")),
        ),
    ),
    question=_("How can you tell that you know the secret, and are not just hoping?"),
    listen_for=_("It fits every clue, and I can say why no other code does."),
    activities=(
        Activity(
            _("Together, 10 minutes"),
            _("Play a suggestion only when someone gives a reason for it."),
            Start.CLASS_GAME,
            {"variant": CLASSIC},
        ),
        Activity(
            _("On their own, 20 minutes"),
            _("Afterwards, each opens a review and picks the guess that they are proudest of."),
            Start.RACE,
            {"variant": CLASSIC, "eases": "on"},
        ),
        Activity(
            _("At home"),
            _("Two puzzles with four digits. Ask them to teach someone at home."),
            Start.HOMEWORK,
            {"kind": "crack", "variant": CLASSIC, "level": 2, "count": 2},
        ),
    ),
    to_help=_("Keep to three digits, and ask “what do you know for certain?” at each turn."),
    to_stretch=_("Before each guess, say which clue would be the most helpful, and why."),
)
