from leagues.matches.finding import live_game
from tests.matches_played import new_match, play_game


def test_every_game_is_played_with_the_first_move_alternating(db, django_user_model):
    ann, ben = (django_user_model.objects.create(username=name) for name in ("ann", "ben"))
    match = new_match(ann, ben)
    games = [play_game(match, winner) for winner in (ann, ann, ben)]
    assert [game.sides[0].players for game in games] == [[ann], [ben], [ann]]
    assert (match.state, match.points, match.winner) == ("finished", (2, 1), 0)
    assert live_game(match) is None
