from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules import CodeSpace, Options, Variant
from notifications.availability import sends_mail


def describe_options(options: Options) -> list[str]:
    """The agreed rules, a sentence or two each, for someone about to accept them."""
    sentences = [
        describe_secret(CodeSpace(options.variant, options.leading_zero)),
        _finish(options),
    ]
    if options.own_pace:
        sentences.append(
            _(
                "The site picks both secrets. You guess without waiting, and see the other sheet "
                "at the end. In a match you go straight on to your next game."
            )
        )
    if options.three_strikes:
        sentences.append(
            _(
                "Three Strikes: ten turns each. If nobody cracks the secret, more bulls on the "
                "tenth turn wins."
            )
        )
    if options.repeat_loses_turn:
        if CodeSpace(options.variant).is_pictures:
            sentences.append(_("A guess that uses a picture twice loses the turn."))
        else:
            sentences.append(_("A guess that uses a digit or letter twice loses the turn."))
    if options.replay_draws:
        sentences.append(_("A drawn game is played again, up to three times."))
    sentences.extend(_counting(options))
    sentences.append(_clock(options))
    if options.turn_minutes and not options.own_pace:
        sentences.append(
            _("Both sides play at the same time, and no email says when it is your turn.")
        )
    if options.turn_days and not sends_mail():
        sentences.append(_("This site sends no email, so come back to see when it is your turn."))
    return sentences


def describe_secret(space: CodeSpace) -> str:
    shape = {
        Variant.THREE_PICTURES: _("Each secret is three different pictures, out of six."),
        Variant.FOUR_PICTURES: _("Each secret is four different pictures, out of six."),
        Variant.THREE_DIGITS: _("Each secret is three different digits."),
        Variant.CLASSIC: _("Each secret is four different digits."),
        Variant.FIVE_DIGITS: _("Each secret is five different digits."),
        Variant.WORDS: _("Each secret is a real word with four different letters."),
    }[space.variant]
    if not space.is_digits:
        return shape
    zero = _("It can start with 0.") if space.leading_zero else _("It cannot start with 0.")
    return f"{shape} {zero}"


def _finish(options: Options) -> str:
    if options.instant_win:
        return _("The first to crack the other's secret wins at once.")
    return _("Crack their secret in fewer turns to win. The same number of turns is a draw.")


def _counting(options: Options) -> list[str]:
    if not options.by_hand:
        return [_("The site counts the bulls and cows.")]
    if options.casual:
        remedy = _("After a miscount, the wronged side may have the whole game replayed.")
    else:
        remedy = _("After a miscount, play goes back to the last correct count.")
    return [_("You count each other's bulls and cows by hand."), remedy]


def _clock(options: Options) -> str:
    if options.turn_minutes:
        return ngettext(
            "You have %(minutes)s minute for each turn. Running out of time loses.",
            "You have %(minutes)s minutes for each turn. Running out of time loses.",
            options.turn_minutes,
        ) % {"minutes": options.turn_minutes}
    if not options.turn_days:
        return _("There is no clock.")
    return ngettext(
        "You have %(days)s day for each turn. Running out of time loses.",
        "You have %(days)s days for each turn. Running out of time loses.",
        options.turn_days,
    ) % {"days": options.turn_days}
