"""A person's teams, matches and huddle, for "download my data" and "delete my account"."""

from datetime import datetime
from typing import Any

from django.db.models import Q

from accounts.models import User
from games.personal_data import may_export_codes
from games.wording.codes import code_in_words
from leagues.matches.ending import give_up_matches
from leagues.matches.wording import party_names
from leagues.models import (
    Departure,
    League,
    Match,
    Membership,
    Message,
    Suggestion,
    Team,
    TeamInvitation,
    Vote,
)
from leagues.results import result_of
from leagues.teams import roster


def export(user: User) -> dict[str, Any]:
    """Of a huddle, only what this person put in it."""
    memberships = Membership.objects.filter(user=user).select_related("team")
    matches = Match.objects.filter(entries__game__member__user=user).distinct().with_parties()
    messages = Message.objects.filter(author=user).select_related("side__game")
    suggestions = Suggestion.objects.filter(author=user).select_related("side__game")
    votes = Vote.objects.filter(voter=user).select_related("suggestion__side__game")
    theirs = Q(user=user) | Q(invited_by=user)
    invitations = TeamInvitation.objects.filter(theirs).select_related("team")
    departures = Departure.objects.filter(user=user).select_related("team", "league")
    return {
        "teams": [
            {
                "name": membership.team.name,
                "joined_at": membership.joined_at.isoformat(),
                "captain": membership.team.captain_id == user.pk,
                "spokesperson": membership.team.spokesperson_id == user.pk,
            }
            for membership in memberships
        ],
        "teams_left": [
            {"team": each.team and each.team.name, "league": each.league and each.league.name}
            for each in departures
        ],
        "team_invitations": [
            {
                "team": invitation.team.name,
                "sent_by_me": invitation.invited_by_id == user.pk,
                "created_at": invitation.created_at.isoformat(),
                "declined_at": invitation.declined_at and invitation.declined_at.isoformat(),
            }
            for invitation in invitations
        ],
        "names_given_while_unconfirmed": [
            each.name
            for named in (Team, League)
            for each in named.objects.filter(unconfirmed_namer=user)
        ],
        "matches": [
            {
                "id": match.pk,
                "between": party_names(match, None),
                "games": match.game_count,
                "score": list(result_of(match).points),
                "state": match.state,
            }
            for match in matches.order_by("started_at")
        ],
        "huddle_messages": [
            {"game": message.side.game_id, "text": message.words, "at": message.sent_at.isoformat()}
            for message in messages
            if may_export_codes(user, message.side.game)
        ],
        "huddle_suggestions": [
            _suggested(suggestion)
            for suggestion in suggestions
            if may_export_codes(user, suggestion.side.game)
        ],
        "huddle_votes": [
            _suggested(vote.suggestion)
            for vote in votes
            if may_export_codes(user, vote.suggestion.side.game)
        ],
    }


def _suggested(suggestion: Suggestion) -> dict[str, str]:
    game = suggestion.side.game
    return {"game": game.pk, "code": code_in_words(suggestion.code, game.space)}


def erase(user: User, now: datetime) -> None:
    # Every team before any game, because two of them may have played each other.
    teams = Team.objects.lock_all(list(Team.objects.of(user).values_list("pk", flat=True)))
    for team in teams.values():
        roster.remove_member(team=team, player=user, now=now)
    give_up_matches(party=user, now=now)
    Departure.objects.filter(user=user).delete()
    invitations = TeamInvitation.objects.filter(Q(user=user) | Q(invited_by=user))
    invitations.close()
    invitations.delete()
    Message.objects.filter(author=user).delete()
    Vote.objects.filter(voter=user).delete()
    if user.is_vouched_for:  # Their nameless row will not be.
        for named in (Team, League):
            named.objects.filter(unconfirmed_namer=user).update(unconfirmed_namer=None)
