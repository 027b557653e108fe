"""Making and answering challenges."""

from dataclasses import asdict
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from accounts import addresses
from accounts.models import User
from core.errors import Refused
from core.live.changes import announce
from games.models import Game, Side
from games.rules import Options, Variant
from games.services.pages import refresh_pages
from leagues.models import Party, Team
from lobby.challenges import mail, rematch, teams
from lobby.challenges.pages import refresh_lists
from lobby.challenges.starting import begin
from lobby.models import CHALLENGE_LIFETIME, REFUSAL_SHOWN_FOR, Block, Challenge, FirstMove
from lobby.open_play.strangers import is_a_stranger_to
from lobby.players import findable_players
from lobby.topics import WAITING_LIST

EMAILS_A_DAY = 10
EMAILS_A_DAY_UNVERIFIED = 3
EMAILS_A_DAY_TO_ONE_ADDRESS = 3
CHALLENGES_A_DAY = 100


@sensitive_variables()
@transaction.atomic
def make_challenge(
    *,
    challenger: User,
    options: Options,
    secret: str,
    now: datetime,
    first_move: str = FirstMove.COIN_TOSS,
    game_count: int = 1,
    invitee: User | None = None,
    email: str = "",
    rematch_of: Game | None = None,
) -> Challenge:
    hold(challenger)
    email = email.lower()
    if invitee == challenger or (email and email == challenger.given_address.lower()):
        raise Refused(_("That is you! Name a friend, or leave the box empty to get a link."))
    if invitee:
        _check_not_blocked(challenger, invitee)
        if rematch_of:
            rematch.insist_on_first_offer(rematch_of, now)
    check_limits(challenger, invitee, email, now)
    is_to_a_stranger = invitee is not None and is_a_stranger_to(invitee, challenger)
    if is_to_a_stranger and options.variant == Variant.WORDS:
        raise Refused(
            _("Words are for friends. Choose another code, or send %(name)s a link.")
            % {"name": invitee}
        )
    owner = (
        findable_players().filter(email__in=addresses.spellings(email), email_verified=True).first()
        if email
        else None
    )
    # Saying that an address's owner has blocked them would tell the challenger whose it is.
    unwelcome = owner is not None and are_blocked(challenger, owner)
    challenge = Challenge(
        **asdict(options),
        challenger=challenger,
        invitee=invitee or (None if unwelcome else owner),
        email=email,
        first_move=first_move,
        game_count=game_count,
        presets_only=is_to_a_stranger,
        rematch_of=rematch_of,
        created_at=now,
        expires_at=now + CHALLENGE_LIFETIME,
    )
    challenge.secret = challenge.space.read(secret)
    challenge.save()
    if not unwelcome:
        mail.send_invitation(challenge, now)
    show(challenge)
    return challenge


@transaction.atomic
def make_team_challenge(
    *,
    captain: User,
    team: Team,
    options: Options,
    now: datetime,
    first_move: str = FirstMove.COIN_TOSS,
    game_count: int = 1,
    presets_only: bool = False,
    invited_team: Team | None = None,
    rematch_of: Game | None = None,
) -> Challenge:
    hold(captain)
    teams.check_captain(team, captain)
    teams.check_can_meet(team, invited_team)
    if rematch_of:
        rematch.insist_on_first_offer(rematch_of, now)
    if invited_team and invited_team.captain:
        _check_not_blocked(captain, invited_team.captain)
        if is_a_stranger_to(invited_team.captain, captain):  # They would read this team's name.
            message = _("%(team)s cannot be challenged by name. Leave the box empty to get a link.")
            raise Refused(message % {"team": invited_team})
        teams.check_not_waiting(team, invited_team, now)
    check_limits(captain, None, "", now)
    challenge = Challenge.objects.create(
        **asdict(options),
        challenger=captain,
        team=team,
        invited_team=invited_team,
        first_move=first_move,
        game_count=game_count,
        presets_only=presets_only,
        rematch_of=rematch_of,
        created_at=now,
        expires_at=now + CHALLENGE_LIFETIME,
    )
    mail.send_invitation(challenge, now)
    show(challenge)
    return challenge


@sensitive_variables()
@transaction.atomic
def accept(
    *, token: str, player: User, now: datetime, secret: str = "", team: Team | None = None
) -> Game:
    """A player gives their secret. A captain names their team, unless the challenge does."""
    challenge = _lock(token)
    if challenge.game and challenge.game.side_of(player):
        return challenge.game
    _check_answerable(challenge, player, now)
    _check_not_blocked(player, challenge.owner or challenge.challenger)
    parties: tuple[Party, Party] = (challenge.challenger, player)
    if challenge.team:
        parties = teams.lock_for_match(challenge, player, team)
    game = challenge.game = begin(challenge, parties, secret, now)
    # Accepting is an act, so only the challenger can have missed that the game began.
    Side.objects.played_by(player).filter(game=game).update(last_acted_at=now)
    close(challenge, Challenge.State.ACCEPTED, now)
    # Teams hear of it from the first turn mail, which goes to every member.
    if not challenge.team:
        mail.send_acceptance(challenge, game, now)
    return game


@transaction.atomic
def decline(*, token: str, player: User, now: datetime) -> None:
    challenge = _lock(token)
    _check_answerable(challenge, player, now)
    if not challenge.addressee:
        raise Refused(_("This link is open to anyone, so there is no need to say no."))
    close(challenge, Challenge.State.DECLINED, now)
    mail.send_refusal(challenge, now)


@transaction.atomic
def cancel(*, token: str, player: User, now: datetime) -> None:
    challenge = _lock(token)
    if player != challenge.owner:
        raise Refused(_("Only the person who made a challenge can cancel it."))
    if not challenge.is_open(now):
        raise Refused(why_closed(challenge))
    close(challenge, Challenge.State.CANCELLED, now)


def cancel_all_of(user: User, now: datetime) -> None:
    """Their own and their teams'. The caller has taken the locks, with `erasure.hold`."""
    for challenge in Challenge.objects.open(now).sent_by(user).order_by("pk"):
        close(challenge, Challenge.State.CANCELLED, now)


@transaction.atomic
def block(*, blocker: User, blocked: User, now: datetime) -> None:
    if blocker == blocked:
        raise Refused(_("You cannot block yourself."))
    Block.objects.get_or_create(blocker=blocker, blocked=blocked)
    announce(WAITING_LIST)
    waiting = Challenge.objects.open(now)
    # Cancelling an invitation by email would tell the blocker whose address it went to.
    sent = waiting.sent_by(blocker).sent_to(blocked).filter(email="")
    between = sent | waiting.sent_by(blocked).sent_to(blocker)
    challenges = list(between.select_for_update(of=["self"]).order_by("pk"))
    Game.objects.filter(pk__in=[each.rematch_of_id for each in challenges]).hold()
    for challenge in challenges:
        is_own = challenge.owner == blocker
        close(challenge, Challenge.State.CANCELLED if is_own else Challenge.State.DECLINED, now)


@transaction.atomic
def unblock(*, blocker: User, username: str) -> None:
    Block.objects.filter(blocker=blocker, blocked__username__iexact=username).delete()
    announce(WAITING_LIST)


def are_blocked(one: User, other: User) -> bool:
    return Block.objects.between(one, other).exists()


def why_closed(challenge: Challenge) -> str:
    if challenge.state == Challenge.State.ACCEPTED:
        return _("This challenge has already been accepted.")
    if challenge.challenger.erased_at:
        return _("The player who made this challenge has deleted their account.")
    if challenge.invitee and challenge.invitee.erased_at:
        return _("The player that this challenge was for has deleted their account.")
    if challenge.state == Challenge.State.DECLINED:
        return _("This challenge was declined.")
    if challenge.state == Challenge.State.CANCELLED:
        return _("This challenge was cancelled.")
    return _("This challenge has expired. Challenges last for 14 days.")


def hold(challenger: User) -> None:
    """So that requests sent together cannot each pass the limits, or one outlive a suspension."""
    if not User.objects.select_for_update(no_key=True).get(pk=challenger.pk).is_active:
        raise Refused(_("Your account is suspended."))


def _lock(token: str) -> Challenge:
    return Challenge.objects.select_for_update().get(token=token)


def close(challenge: Challenge, state: Challenge.State, now: datetime) -> None:
    challenge.state, challenge.secret = state, ""
    if state == Challenge.State.DECLINED:
        challenge.shown_until = now + REFUSAL_SHOWN_FOR
    challenge.save()
    mail.withdraw_invitations([challenge], now)
    show(challenge)


def show(challenge: Challenge) -> None:
    refresh_lists([challenge])
    if challenge.rematch_of_id:
        refresh_pages(*Game.objects.lock(challenge.rematch_of_id).sides)


def _check_answerable(challenge: Challenge, player: User, now: datetime) -> None:
    if not challenge.is_open(now):
        raise Refused(why_closed(challenge))
    if player == challenge.owner:
        raise Refused(_("This is your own challenge. Send the link to a friend."))
    if player.is_pupil or not challenge.is_for(player):
        raise Refused(_("This challenge is for someone else."))
    if not (challenge.owner and challenge.owner.is_active):
        raise Refused(_("The player who made this challenge cannot play just now."))


def _check_not_blocked(player: User, other: User) -> None:
    blocks = Block.objects.between(player, other)
    if blocks.filter(blocker=player).exists():
        raise Refused(
            _("You have blocked %(name)s. Unblock them in Settings first.") % {"name": other}
        )
    if blocks.exists():
        raise Refused(_("%(name)s is not taking games from you.") % {"name": other})


def check_limits(challenger: User, invitee: User | None, email: str, now: datetime) -> None:
    waiting = Challenge.objects.open(now).filter(challenger=challenger, email=email)
    if (email and waiting.exists()) or (invitee and waiting.filter(invitee=invitee).exists()):
        message = _("You have already challenged %(name)s. Wait for an answer, or cancel that one.")
        raise Refused(message % {"name": invitee or email})
    today = Challenge.objects.filter(created_at__gt=now - timedelta(days=1))
    if today.filter(challenger=challenger).count() >= CHALLENGES_A_DAY:
        raise Refused(_("That is a lot of challenges for one day. Try again tomorrow."))
    if not email:
        return
    limit = EMAILS_A_DAY if challenger.email_verified else EMAILS_A_DAY_UNVERIFIED
    if today.filter(challenger=challenger).exclude(email="").count() >= limit:
        message = _(
            "You can send %(limit)s invitations by email a day. Leave the box empty to get a link "
            "that you can send yourself."
        )
        raise Refused(message % {"limit": limit})
    if today.filter(email=email).count() >= EMAILS_A_DAY_TO_ONE_ADDRESS:
        raise Refused(
            _(
                "That address has had enough invitations for today. Leave the box empty to get a "
                "link that you can send yourself."
            )
        )
