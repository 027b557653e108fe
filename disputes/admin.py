"""The adjudicators' queue. A case opens on the same page that a league's referees use."""

from collections.abc import Iterator
from typing import Any, cast

from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from core.read_only_admin import ReadOnly
from disputes.models import Case, CaseQuerySet
from disputes.models.cases import RULE_PERMISSION
from disputes.views.referees import give_standard_rulings


class StateFilter(admin.SimpleListFilter):
    """Unlike Django's filters, this one starts narrow: the queue is the open cases."""

    title = _("state")
    parameter_name = "state"

    def value(self) -> str:
        return super().value() or "open"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("open", gettext("Open")), ("closed", gettext("Closed")), ("all", gettext("All"))]

    def choices(self, changelist: Any) -> Iterator[Any]:
        _everything, *named = super().choices(changelist)
        return iter(named)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Case]) -> QuerySet[Case]:
        if self.value() == "all":
            return queryset
        return queryset.filter(closed_at__isnull=self.value() != "closed")


@admin.register(Case)
class CaseAdmin(ReadOnly, admin.ModelAdmin[Case]):
    list_display = ["title", "sides", "kind", "has_miscount", "opened_at", "decision"]
    list_filter = [StateFilter, "kind", "has_miscount", "decision"]
    allowed_lookups = ("state", "kind__exact", "has_miscount__exact", "decision__exact")
    search_fields = ["=id", "=game__id", "game__member__user__username", "game__side__team_name"]
    search_help_text = _("A case's number, a game's id, a player's name or a team's name.")
    actions = ["give_standard_ruling"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        return Case.objects.heard_by(cast(User, request.user)).with_sides()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        proven = Case.objects.heard_by(cast(User, request.user)).proven().count()
        return super().changelist_view(request, {"title": _("Cases"), "proven": proven})

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if not (object_id.isascii() and object_id.isdecimal()):
            raise Http404
        return redirect("disputes:case", object_id)

    @admin.display(description=_("case"), ordering="pk")
    def title(self, case: Case) -> str:
        return str(case)

    @admin.display(description=_("sides"))
    def sides(self, case: Case) -> str:
        return "\N{NO-BREAK SPACE}v\N{NO-BREAK SPACE}".join(case.side_names(None))

    @admin.action(description=_("Give the standard ruling where proven"))
    def give_standard_ruling(self, request: HttpRequest, selected: QuerySet[Case]) -> None:
        cases: CaseQuerySet = Case.objects.filter(pk__in=selected.values("pk"))
        give_standard_rulings(request, cast(User, request.user), cases)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(RULE_PERMISSION)
