"""What a game between strangers adds to the turn page."""

from collections.abc import Iterator

from django.http import QueryDict
from django.utils import timezone

from accounts.models import User
from games.hooks import Actor, Part
from games.models import Game, Side
from lobby.models import Block, OpenGame
from lobby.open_play import remarks, switch
from lobby.open_play.paces import Pace


def page_parts(side: Side, viewer: User) -> Iterator[Part]:
    game = side.game
    if not game.is_between_strangers:
        return
    if not all(member.user.erased_at for member in game.members if member.side_id != side.pk):
        yield _talk(side, viewer)
    if game.origin != OpenGame.ORIGIN or not switch.is_on():
        return
    if game.is_over:
        yield Part("ending", "lobby/open_play/someone_else.html", {"pace": Pace.of(game)})
    elif game.can_abort and side.opponent.is_awaited and not side.is_awaited:
        yield Part("top", "lobby/open_play/not_here_yet.html", {"pace": Pace.NOW})


def take_phrase(post: QueryDict, actor: Actor) -> Game:
    return remarks.say(phrase=post.get("phrase", ""), **actor)


def _talk(side: Side, viewer: User) -> Part:
    game = side.game
    heard = remarks.heard_by(viewer, game)
    said = [remark for remark in heard if remark.author_id == viewer.pk]
    people = {member.user_id: member.user for member in game.members}
    opponent = None if side.is_team else side.opponent.spokesperson_id
    stranger = people[opponent] if opponent and people[opponent].is_active else None
    is_blocked = bool(stranger) and Block.objects.filter(blocker=viewer, blocked=stranger).exists()
    context = {
        "remarks": [(each.pk, str(people[each.author_id]), str(each)) for each in heard],
        "phrases": () if is_blocked else remarks.phrases_left(game, said, timezone.now()),
        "stranger": stranger.username if stranger else "",
        "is_blocked": is_blocked,
    }
    return Part("top" if game.is_over else "beside", "lobby/open_play/talk.html", context)
