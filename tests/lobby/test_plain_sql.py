"""The home page's plain SQL gives what the ORM would."""

from datetime import timedelta

from django.contrib.auth.models import Group, Permission

from accounts.models import User
from disputes.models.cases import RULE_PERMISSION
from disputes.referees import adjudicators, is_referee
from games.models import Game, Member, Organisation, Side
from games.rules import Options
from games.services import moves
from leagues.models import TeamInvitation
from lobby.challenges import services
from lobby.challenges.pending import pending_challenges
from lobby.game_lists import FinishedGames, live_games
from lobby.models import CHALLENGE_LIFETIME, REFUSAL_SHOWN_FOR, Challenge
from tests.factories import UserFactory
from tests.games_played import MONDAY, new_game
from tests.matches_played import new_team


def test_live_games_are_the_sides_in_play_by_urgency(ann, ben, olga):
    no_clock, theirs = new_game(ann, ben, turn_days=None), new_game(ben, ann)
    later, sooner = new_game(ann, ben, turn_days=3), new_game(ann, olga, turn_days=1)
    Side.objects.filter(game=later, seat=1).update(team_name="Owls")
    Side.objects.filter(game=theirs).update(owed_since=MONDAY + timedelta(hours=1))
    Side.objects.filter(game=new_game(ann, ben)).update(is_queued=True)
    Member.objects.filter(game=new_game(ann, ben), user=ann).update(left_at=MONDAY)
    moves.resign(game_id=new_game(ann, ben).pk, player=ben, now=MONDAY)
    new_game(ben, olga)
    sides = Side.objects.played_by(ann).live().filter(is_queued=False).by_urgency()

    listed = live_games(ann)

    assert [(each.game_id, each.deadline) for each in listed] == [
        (side.game_id, side.deadline) for side in sides
    ]
    assert [(each.game_id, each.opponent, each.badge) for each in listed] == [
        (sooner.pk, "olga", "Your turn"),
        (later.pk, "Owls", "Your turn"),
        (no_clock.pk, "ben", "Your turn"),
        (theirs.pk, "ben", "Their turn"),
    ]


def test_finished_games_include_one_that_the_player_left(ann, ben, olga):
    for hours, loser in enumerate([ann, ben, ben]):
        now = MONDAY + timedelta(hours=hours)
        game = moves.resign(game_id=new_game(ann, ben).pk, player=loser, now=now)
    Member.objects.filter(game=game, user=ann).update(left_at=MONDAY)
    moves.resign(game_id=new_game(olga, ben).pk, player=ben, now=MONDAY)
    new_game(ann, ben)
    games = Game.objects.filter(side__in=Side.objects.played_by(ann)).exclude(result=None)

    finished = FinishedGames(ann)

    assert len(finished) == games.count() == 3
    assert [(each.game_id, each.finished_at) for each in finished[0:3]] == [
        (game.pk, game.finished_at) for game in games.order_by("-finished_at")
    ]
    assert [each.badge for each in finished[1:3]] == ["Won", "Lost"]


def test_pending_challenges_are_those_sent_by_or_to_each_player(ann, ben, olga, challenge_from):
    challenge_from(ann, now=MONDAY)
    challenge_from(ben, invitee=ann, now=MONDAY)
    challenge_from(ben, email="cleo@example.org", now=MONDAY)
    declined = challenge_from(ann, invitee=olga, now=MONDAY)
    services.decline(token=declined.token, player=olga, now=MONDAY)
    services.cancel(token=challenge_from(ben, now=MONDAY).token, player=ben, now=MONDAY)
    owls, bats = new_team("Owls", ben, UserFactory()), new_team("Bats", olga, UserFactory())
    services.make_team_challenge(
        captain=ben, team=owls, invited_team=bats, options=Options(), now=MONDAY
    )
    cleo = UserFactory(username="cleo", email="cleo@example.org")
    owls.captain = cleo
    owls.save()

    for later, counts in [
        (timedelta(), [3, 2, 1, 2]),
        (REFUSAL_SHOWN_FOR, [2, 2, 1, 2]),
        (CHALLENGE_LIFETIME, [0, 0, 0, 0]),
    ]:
        now = MONDAY + later
        waiting = Challenge.objects.open(now)
        shown = waiting | Challenge.objects.filter(shown_until__gt=now)
        for player, count in zip([ann, ben, olga, cleo], counts, strict=True):
            by_orm = list((shown.sent_by(player) | waiting.sent_to(player)).order_by("-pk"))
            assert pending_challenges(player, now) == by_orm
            assert len(by_orm) == count


def test_referees_are_the_adjudicators_and_the_staff_of_organisations(ann, ben, olga):
    may_rule = Permission.objects.get(codename=RULE_PERMISSION.split(".")[1])
    ann.user_permissions.add(may_rule)
    ben.groups.create(name="Judges").permissions.add(may_rule)
    Organisation.objects.create().staff.add(olga)
    Group.objects.create(name="Bystanders").user_set.add(UserFactory())
    UserFactory()

    referees = {user for user in User.objects.all() if is_referee(user)}

    assert referees == {*adjudicators(), olga} == {ann, ben, olga}


def test_team_invitations_are_the_readers_open_ones_latest_first(client, ann, ben, olga):
    owls, foxes = new_team("Owls", ben, UserFactory()), new_team("Foxes", olga, UserFactory())
    for team, user, is_open in [
        (owls, ann, False),
        (owls, ann, True),
        (foxes, ben, True),
        (foxes, ann, True),
    ]:
        team.invitations.create(
            user=user, invited_by=team.captain, created_at=MONDAY, is_open=is_open
        )
    client.force_login(ann)

    shown = client.get("/").context["notices"].team_invitations

    assert [each.team for each in shown] == [foxes, owls]
    assert shown == list(TeamInvitation.objects.filter(user=ann, is_open=True).order_by("-pk"))
