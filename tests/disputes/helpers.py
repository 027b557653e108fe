"""Ann (secret 4271) moves first against Ben (secret 9053), and they count by hand."""

from functools import partial

from django.contrib.auth.models import Group, Permission

from disputes.models import Case
from disputes.services import between_players, opening, refereeing
from disputes.services.texts import Words
from games.models import OPEN_PLAY, Organisation
from games.rules import Options, score
from games.services import moves
from games.services.starting import Entrant, start_game
from tests.factories import UserFactory
from tests.games_played import MONDAY, count, fresh, guess, new_game


def adjudicators_group():
    """A test that commits empties every table afterwards, the migration's group included."""
    group, _ = Group.objects.get_or_create(name="Adjudicators")
    group.permissions.add(Permission.objects.get(codename="rule_on_case"))
    return group


def make_adjudicator(user):
    user.groups.add(adjudicators_group())
    return user


def organisation_of(*staff):
    organisation = Organisation.objects.create()
    organisation.staff.add(*staff)
    return organisation


def by_hand(first, second, **options):
    return new_game(first, second, by_hand=True, **options)


def team_game(first, second, venue=OPEN_PLAY):
    return start_game(
        options=Options(by_hand=True),
        first=Entrant(first, team_name="Owls", secret="4271"),
        second=Entrant(second, team_name="Foxes", secret="9053"),
        now=MONDAY,
        venue=venue,
    )


def pupils(*aliases):
    return [UserFactory(username=alias, pupil=True) for alias in aliases]


def turns(game, *texts, now=MONDAY):
    """Guess and count for whoever is next. `("1234", (1, 1))` gives that clue, right or wrong."""
    for text in texts:
        text, clue = (text, None) if isinstance(text, str) else text
        mover = next(side for side in fresh(game).sides if side.owes)
        if guess(game, mover.spokesperson, text, now).turns[-1].awaits_count:
            counter = mover.opponent
            count(game, counter.spokesperson, *(clue or score(counter.secret, text)), now)
    return fresh(game)


def ben_is_wronged(game):
    """Ben's 1234 is 1 bull, 2 cows, but Ann says 1 and 1. They play on; Ann is next."""
    return turns(game, "1234", ("1234", (1, 1)), "5678", "5678")


def question(game, player, number=1, *, preset="", text="", now=MONDAY):
    words = Words(preset, text)
    opening.question(game_id=game.pk, player=player, number=number, words=words, now=now)
    return open_dispute(game)


def report(game, player, *, preset="outside_help", text="", now=MONDAY):
    return opening.report(game_id=game.pk, player=player, words=Words(preset, text), now=now)


def reported(game, referee, decision, now=MONDAY):
    """A player reports the game. Gives the referee's ruling on that, ready to be made."""
    side = fresh(game).sides[game.cases.filter(kind="report").count()]  # Each may report once.
    case = report(game, side.players[0], now=now)
    ruling = {"referee": referee, "decision": decision, "reason": "Seen.", "now": now}
    return partial(refereeing.rule, case_id=case.pk, **ruling)


def rule_on_a_report(game, referee, decision, now=MONDAY):
    return reported(game, referee, decision, now)()


def own_up(game, player, number=1, now=MONDAY):
    return between_players.own_up(game_id=game.pk, player=player, number=number, now=now)


def resign(game, player, now=MONDAY):
    return moves.resign(game_id=game.pk, player=player, now=now)


def rule(case, referee, decision, reason=None, now=MONDAY):
    refereeing.rule(case_id=case.pk, referee=referee, decision=decision, reason=reason, now=now)
    return fresh(case.game)


def open_dispute(game):
    return Case.objects.open().disputes().filter(game=game).first()


def sheet(game, seat):
    """Each turn as (guess, the clue held, whether it stands)."""
    return [(t.guess, t.clue, not t.struck_at) for t in fresh(game).turns if t.seat == seat]


def owes(game):
    return [side.owes for side in fresh(game).sides]


def result(game):
    final = fresh(game).result
    return final and (final.verdict, final.ending)


def page(client, user, url):
    client.force_login(user)
    return client.get(url).text
