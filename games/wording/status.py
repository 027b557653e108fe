"""Where a game stands, for the top of the page and for screen readers."""

from django.utils.translation import gettext as _

from games.pictures import Picture, PicturedTurn
from games.rules import Action, CodeSpace
from games.wording.codes import code_aloud, owed_in_words


def status(picture: Picture) -> str:
    if picture.finish:
        return picture.finish.headline
    if not picture.is_running:
        return _("The game is paused")
    if picture.is_queued:
        return _("Finish your earlier game first")
    if picture.mine.owes and not picture.is_spokesperson:
        return _("Your team's turn")
    if picture.mine.owes:
        return owed_in_words(picture.mine.owes)
    return _("Waiting for %(name)s") % {"name": picture.theirs.name}


def situation(picture: Picture) -> str:
    """A sentence more, where the status alone would leave the player wondering."""
    mine, theirs = picture.mine, picture.theirs
    if picture.finish:
        return picture.finish.explanation
    if not picture.is_running:
        text = _("The clock is stopped.")
    elif picture.awaits_inbox:
        text = _("Time has run out, unless a move came by email first. We are checking.")
    elif picture.is_queued:
        text = ""
    elif Action.READY in (mine.owes, theirs.owes):
        text = _start_of_the_clock(picture)
    elif mine.owes == Action.SECRET and not picture.is_spokesperson:
        text = _("Help to choose your team's secret.")
    elif picture.is_solo:
        text = _("The computer has a secret just for you. Crack it!")
    elif theirs.is_hidden and not mine.owes:
        text = _("You have finished this game. The result comes when %(name)s has finished too.")
    elif mine.has_cracked:
        text = _("You cracked it! %(name)s can still catch you.")
    elif theirs.has_cracked and picture.turns_left == 1:
        text = _("%(name)s has cracked your secret. This is your last guess.")
    elif theirs.has_cracked:
        text = _("%(name)s has cracked your secret. You have %(turns)s guesses to catch up.")
    elif theirs.owes == Action.COUNT:
        text = _("%(name)s is counting your guess.")
    elif theirs.owes == Action.SECRET:
        text = _("%(name)s is choosing a secret.")
    elif mine.owes == Action.GUESS and picture.turns_left == 1:
        text = _("This is your last guess.")
    else:
        text = ""
    return text % {"name": theirs.name, "turns": picture.turns_left}


def news(picture: Picture) -> str:
    """The latest turn on each sheet and then the status, to be read aloud."""
    sentences = []
    if mine := picture.mine.standing:
        sentences.append(_turn(mine[-1], _("You"), picture.space))
    if theirs := picture.theirs.standing:
        sentences.append(_turn(theirs[-1], picture.theirs.name, picture.space))
    sentences += [f"{status(picture).rstrip('!')}.", situation(picture)]
    return " ".join(filter(None, sentences))


def _start_of_the_clock(picture: Picture) -> str:
    if not picture.mine.owes:
        return _("Stay here: the clock starts as soon as they open the game.")
    if not picture.is_spokesperson:
        return _("The clock waits for your team's spokesperson.")
    if picture.theirs.is_hidden:
        return _("Your clock starts when you are ready.")
    if picture.theirs.owes:
        return _("The clock starts when you and %(name)s are both here.")
    return _("They are ready. The clock starts when you are both here.")


def _turn(row: PicturedTurn, name: str, space: CodeSpace) -> str:
    if row.lost:
        return _("%(name)s lost a turn.") % {"name": name}
    values = {"name": name, "guess": code_aloud(row.guess, space), "clue": row.clue_text}
    if row.clue:
        return _("%(name)s guessed %(guess)s: %(clue)s.") % values
    return _("%(name)s guessed %(guess)s.") % values
