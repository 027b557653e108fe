"""Short ways to set up and play matches through the real services."""

from games.models import OPEN_PLAY
from games.rules import Options
from games.services import moves
from leagues.matches.finding import live_game
from leagues.matches.starting import start_match
from leagues.teams.roster import add_member
from leagues.teams.services import found_team
from tests.games_played import FIRST_SECRET, MONDAY, SECOND_SECRET, fresh, play

MISS = "1689"


def new_match(first, second, games=3, *, now=MONDAY, venue=OPEN_PLAY, setting=None, **options):
    """`setting` holds further arguments for `start_match`, such as an origin."""
    return start_match(
        options=Options(**options),
        first=first,
        second=second,
        game_count=games,
        now=now,
        venue=venue,
        **(setting or {}),
    )


def lock_secrets(game, now=MONDAY):
    for side, secret in zip(fresh(game).sides, (FIRST_SECRET, SECOND_SECRET), strict=True):
        if not side.secret:
            # A replay refuses the secrets that were shown, so the site picks those.
            text = None if side.game.is_replay else secret
            moves.lock_secret(game_id=game.pk, player=side.spokesperson, text=text, now=now)
    return fresh(game)


def miss(side):
    return MISS if side.opponent.secret != MISS else FIRST_SECRET


def play_game(match, winner, now=MONDAY):
    """Play the live game so that this player's side wins it. With no winner it is drawn."""
    game = lock_secrets(live_game(match), now)
    guesses = [
        side.opponent.secret if winner is None or winner in side.players else miss(side)
        for side in game.sides
    ]
    game = play(game, *guesses, now=now)
    match.refresh_from_db()
    return game


def new_team(name, *players, now=MONDAY):
    """An independent team. The first player is its captain and its spokesperson."""
    team = found_team(founder=players[0], name=name, now=now)
    for player in players[1:]:
        add_member(team=team, player=player, now=now)
    return team


def summary(match):
    match.refresh_from_db()
    return match.state, match.points, match.winner


def games_of(match):
    return [entry.game for entry in match.entries.all()]


def page_of(client, user, thing):
    client.force_login(user)
    return client.get(thing.get_absolute_url())


def submit(client, user, game, **fields):
    """Post one of the turn page's forms, as htmx does."""
    client.force_login(user)
    return client.post(game.get_absolute_url(), fields, headers={"HX-Request": "true"})
