"""Taking many locks at once, each kind in its turn, before changing who plays."""

from collections.abc import Collection

from django.db.models import Q

from accounts.models import User
from games.models import Game, Member
from leagues.models import Entry, League, Match, Team


def lock_all_of(people: Collection[User], joining: Collection[int] = ()) -> None:
    """The leagues that they run or play in, their teams, and the games of both.

    `joining` has the ids of any teams that they are about to join.
    """
    teams = Team.objects.filter(Q(memberships__user__in=people) | Q(pk__in=joining)).values("pk")
    entries = Entry.objects.filter(Q(player__in=people) | Q(team__in=teams))
    organised = League.objects.filter(organisation__staff__in=people).values("pk")
    League.objects.filter(Q(pk__in=entries.values("league")) | Q(pk__in=organised)).hold()
    # A draft goes with its last organiser, and its teams with it.
    drafts = Entry.objects.filter(league__in=organised, league__state=League.State.DRAFT)
    Team.objects.filter(Q(pk__in=teams) | Q(pk__in=drafts.values("team"))).hold()
    matches = Match.objects.filter(Q(first_team__in=teams) | Q(second_team__in=teams))
    played = Member.objects.filter(user__in=people).values("game")
    of_teams = Game.objects.filter(match_entry__match__in=matches).values("pk")
    Game.objects.filter(Q(pk__in=played) | Q(pk__in=of_teams)).hold()


def lock_teams(teams: Collection[Team]) -> None:
    Team.objects.filter(pk__in=[team.pk for team in teams]).hold()
    matches = Match.objects.filter(Q(first_team__in=teams) | Q(second_team__in=teams))
    Game.objects.filter(match_entry__match__in=matches).hold()
