"""Games in the admin: a record to find and read, with no live secret and nothing to edit."""

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from core.read_only_admin import ReadOnly
from games.models import Game, Member, Side
from games.wording.options import describe_options
from games.wording.sides import side_names


@admin.register(Game)
class GameAdmin(ReadOnly, admin.ModelAdmin[Game]):
    list_display = ["id", "players", "variant", "started_at", "finished_at", "result"]
    list_filter = [("result", admin.EmptyFieldListFilter), "variant", "by_hand"]
    allowed_lookups = ("result__isempty", "variant__exact", "by_hand__exact")
    search_fields = ["=id", "member__user__username", "member__user__email", "side__team_name"]
    search_help_text = _("A game's id, a player's name or address, or a team's name.")
    ordering = ["-started_at"]
    fields = ["id", "players", "agreed_rules", "started_at", "finished_at", "result", "record"]
    view_on_site = False  # Only its players can open a game's page.

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return (
            super()
            .get_queryset(request)
            .select_related("result")
            .prefetch_related(
                Prefetch("side_set", Side.objects.order_by("seat")),
                Prefetch("member_set", Member.objects.select_related("user").order_by("pk")),
            )
        )

    @admin.display(description=_("players"))
    def players(self, game: Game) -> str:
        game.sides = list(game.side_set.all())
        game.members = list(game.member_set.all())
        return " v ".join(side_names(game, None))

    @admin.display(description=_("rules"))
    def agreed_rules(self, game: Game) -> str:
        return " ".join(describe_options(game.options))

    @admin.display(description=_("record"))
    def record(self, game: Game) -> str:
        # A live game's turns can give a secret away: a crack spells it out.
        if not game.is_over:
            return str(_("The secrets and turns are shown once the result is final."))
        names = side_names(game, None)
        context = {
            "secrets": [(names[side.seat], side.secret) for side in game.sides],
            "turns": [(names[turn.seat], turn) for turn in game.turns],
            "space": game.space,
            "results": game.results.order_by("pk"),
        }
        return render_to_string("admin/games/record.html", context)
