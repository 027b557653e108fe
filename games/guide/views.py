from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import public
from core.http import whole_number
from games.guide.replies import reply_to
from games.guide.steps import HIDDEN_SECRET, OPEN_SECRET, SPACE, steps

LONGEST_ANSWER = 40


@public
@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    """The address holds the step and its answer, so Back works and a teacher can link to one."""
    script = steps()
    number = min(whole_number(request.GET, "step") or 1, len(script))
    step = script[number - 1]
    answer = request.GET.get("answer", "")[:LONGEST_ANSWER]
    context = {
        "step": step,
        "number": number,
        "step_count": len(script),
        "space": SPACE,
        "open_secret": OPEN_SECRET,
        "hidden_secret": HIDDEN_SECRET,
        "longest_answer": LONGEST_ANSWER,
        "reply": reply_to(answer, step) if "answer" in request.GET else None,
    }
    return render(request, "games/rules.html", context)
