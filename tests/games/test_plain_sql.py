"""The board's plain SQL gives what the ORM would."""

from datetime import timedelta

import pytest
from django.db.transaction import TransactionManagementError
from django.forms.models import model_to_dict

from games.models import AwayDay, Game, Member, Side, Turn
from games.models.sides import games_to_move_in
from games.services import clocks, moves
from tests.games_played import MONDAY, new_game, play


def columns(rows):
    return [{name: repr(value) for name, value in model_to_dict(row).items()} for row in rows]


def test_a_game_is_read_as_the_orm_reads_it(ann, ben, olga):
    play(new_game(olga, ann), "1234")
    game_id = play(new_game(ben, ann), "1234", "5678", "2345").pk
    Side.objects.update(pad_marks={"1": "out"}, extra_time=timedelta(hours=5))

    game = Game.objects.read(game_id)

    assert columns([game]) == columns(Game.objects.filter(pk=game_id))
    assert columns(game.sides) == columns(Side.objects.filter(game=game).order_by("seat"))
    assert columns(game.turns) == columns(Turn.objects.filter(game=game).order_by("pk"))
    members = Member.objects.filter(game=game).order_by("pk")
    assert columns(game.members) == columns(members)
    assert columns(each.user for each in game.members) == columns(each.user for each in members)


def test_reading_a_game_that_does_not_exist_says_so(db):
    with pytest.raises(Game.DoesNotExist):
        Game.objects.read("nothing")


def test_games_to_move_in_are_those_of_the_sides_to_move(ann, ben, olga):
    no_clock = new_game(ann, ben, turn_days=None)
    older = new_game(ann, ben, turn_days=None, now=MONDAY - timedelta(days=1))
    later, sooner = new_game(ann, ben, turn_days=3), new_game(ann, olga, turn_days=1)
    new_game(ben, ann)
    new_game(ben, olga)
    moves.resign(game_id=new_game(ann, ben).pk, player=ben, now=MONDAY)
    Game.objects.filter(pk=new_game(ann, ben).pk).update(stopped_at=MONDAY)
    Member.objects.filter(game=new_game(ann, ben), user=ann).update(left_at=MONDAY)

    by_orm = [side.game_id for side in Side.objects.played_by(ann).to_move()]

    assert games_to_move_in(ann) == by_orm == [sooner.pk, later.pk, older.pk, no_clock.pk]


def test_locking_gives_the_game_asked_for_whichever_bears_its_lock(ann, ben):
    first, second = new_game(ann, ben), new_game(ben, ann)
    Game.objects.filter(pk=second.pk).update(first_game=first)

    for game in (first, second):
        assert columns([Game.objects.lock(game.pk)]) == columns(Game.objects.filter(pk=game.pk))


def test_a_lock_outside_a_transaction_is_refused(transactional_db):
    with pytest.raises(TransactionManagementError):
        Game.objects.lock("anything")


def test_a_sides_days_off_are_its_players_away_days(ann, ben, olga):
    side = new_game(ann, ben).sides[0]
    Member.objects.create(game=side.game, side=side, user=olga, left_at=MONDAY)
    for days, player in enumerate([ann, ann, ben, olga]):
        AwayDay.objects.create(user=player, day=MONDAY.date() + timedelta(days))

    assert clocks.open_days_of(side).days_off == {away.day for away in ann.away_days.all()}
