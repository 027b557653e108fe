"""Who may rule. Nobody rules on a game that they play in, or once played in."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts import gate
from accounts.models import User
from disputes.models.cases import RULE_PERMISSION
from games.models import Game, Member


def plays_in(user: User, game: Game) -> bool:
    return any(member.user_id == user.pk for member in game.members)


def may_referee(user: User, game: Game, organisation_id: int | None) -> bool:
    """`Case.objects.heard_by` is the same rule, for lists."""
    if not user.is_active or plays_in(user, game):
        return False
    if organisation_id is None:
        return user.has_perm(RULE_PERMISSION)
    hears_it = user.is_superuser or user.organisations.filter(pk=organisation_id).exists()
    return hears_it and not gate.is_shut(user, organisation_id)


def is_referee(user: User) -> bool:
    return not user.is_pupil and (user.organisations.exists() or user.has_perm(RULE_PERMISSION))


def adjudicators() -> QuerySet[User]:
    app_label, codename = RULE_PERMISSION.split(".")
    granted = Q()
    for path in ("groups__permissions", "user_permissions"):
        granted |= Q(
            **{f"{path}__codename": codename, f"{path}__content_type__app_label": app_label}
        )
    return User.objects.filter(granted, is_active=True).distinct()


def without_a_referee() -> Q:
    """`called_to_rule` would find nobody, as a filter for cases."""
    players = Member.objects.filter(game=OuterRef(OuterRef("game"))).values("user")
    impartial = User.objects.filter(is_active=True).exclude(pk__in=players)
    on_staff = Exists(impartial.filter(organisations=OuterRef("organisation")))
    on_site = Exists(impartial.filter(Q(pk__in=adjudicators()) | Q(is_superuser=True)))
    return Q(~on_staff, organisation__isnull=False) | Q(~on_site, organisation=None)


def called_to_rule(game: Game, organisation_id: int | None) -> list[User]:
    """Those who are asked to rule. Superusers stand in for the site's adjudicators only."""
    impartial = User.objects.filter(is_active=True).exclude(
        pk__in=[member.user_id for member in game.members]
    )
    if organisation_id is not None:
        return list(impartial.filter(organisations=organisation_id))
    return list(impartial.filter(pk__in=adjudicators()) or impartial.filter(is_superuser=True))
