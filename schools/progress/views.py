from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.access import SignedInRequest
from games.models import Side
from games.models.options import VARIANT_NAMES
from games.review.views import show_review
from schools.access import class_in, for_teachers, pupil_in
from schools.models import School
from schools.progress.figures import Figures, Progress, progress_in, progress_of, variants_met

GAMES_A_PAGE = 30


@for_teachers
@require_safe
def class_progress(request: SignedInRequest, school: School, class_id: int) -> HttpResponse:
    school_class = class_in(school, class_id)
    with_teams = "alone" not in request.GET
    rows = progress_in(school_class, timezone.now(), with_teams=with_teams)
    variant, variants = _kind_of_code(request, rows)
    context = {
        "school": school,
        "school_class": school_class,
        "rows": [(row, row.by_variant.get(variant, Figures())) for row in rows],
        "with_teams": with_teams,
        "variant": variant,
        "variants": variants,
    }
    return render(request, "schools/progress/class.html", context)


@for_teachers
@require_safe
def pupil_progress(request: SignedInRequest, school: School, pupil_id: int) -> HttpResponse:
    pupil = pupil_in(school, pupil_id)
    progress = progress_of(pupil, timezone.now())
    variant, variants = _kind_of_code(request, [progress])
    figures = progress.by_variant.get(variant, Figures())
    context = {
        "school": school,
        "school_class": pupil.school_class,
        "progress": progress,
        "figures": figures,
        "variant": variant,
        "variants": variants,
        "page": Paginator(figures.games[::-1], GAMES_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "schools/progress/pupil.html", context)


@for_teachers
@require_safe
def review(request: SignedInRequest, school: School, pupil_id: int, game_id: str) -> HttpResponse:
    pupil = pupil_in(school, pupil_id)
    finished = Side.objects.played_by(pupil.user).filter(game__result__isnull=False)
    side = get_object_or_404(finished.select_related("game"), game_id=game_id)
    back_url = reverse("schools:pupil_progress", args=[school.pk, pupil.pk])
    back_url += f"?code={side.game.variant}"
    return show_review(request, side.game.sides[side.seat], back_url=back_url)


def _kind_of_code(request: SignedInRequest, rows: list[Progress]) -> tuple[str, dict[str, str]]:
    """The one to show, and the names of those that there are figures for."""
    met = variants_met(rows)
    asked = request.GET.get("code", "")
    variant = asked if asked in VARIANT_NAMES else next(iter(met), "")
    return variant, {
        key: str(name) for key, name in VARIANT_NAMES.items() if key in (*met, variant)
    }
