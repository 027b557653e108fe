from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import gate
from accounts.access import SignedInRequest, no_pupils
from accounts.models import User
from accounts.two_factor.factors import has_second_factor
from core import limits
from core.refusals import refusal_as_message
from disputes.models import Case
from notifications.availability import sends_mail
from schools.access import for_leads, for_teachers
from schools.models import Import, Invitation, Lesson, School
from schools.staff import services, successors, two_factor
from schools.staff.forms import CloseSchoolForm, InvitationForm, RoleForm, SchoolForm
from schools.staff.invitations import invitations_to, unused_links
from schools.staff.mail import MAIL_TO_AN_ADDRESS

MAIL_FROM_A_TEACHER = limits.Limit("invitations from a teacher", 20, limits.DAY)


@no_pupils
@require_safe
def my_schools(request: SignedInRequest) -> HttpResponse:
    schools = list(request.user.schools.all())
    if len(schools) > 1:
        return render(request, "schools/staff/schools.html", {"schools": schools})
    return redirect(schools[0] if schools else "schools:create")


@no_pupils
def create(request: SignedInRequest) -> HttpResponse:
    gate.require_address(request.user)
    form = SchoolForm(request.POST or None, time_zone=request.user.time_zone)
    if form.is_valid():
        with refusal_as_message(request):
            school = services.create_school(
                teacher=request.user, now=timezone.now(), **form.cleaned_data
            )
            return redirect("schools:import", school.pk)
    context = {"form": form, "teaching_invitations": invitations_to(request.user, timezone.now())}
    return render(request, "schools/staff/create.html", context)


@for_teachers
@require_safe
def overview(request: SignedInRequest, school: School) -> HttpResponse:
    size = Count("pupils", filter=Q(pupils__archived_at=None))
    going = Lesson.objects.going().filter(school_class__school=school).reverse()
    lesson_ids = dict(going.values_list("school_class", "pk"))
    classes = school.classes.current().annotate(size=size).order_by("name")
    today = school.today(timezone.now())
    context = {
        "school": school,
        "is_lead": school.is_led_by(request.user),
        "appointments": successors.recent_appointments(school, timezone.now()),
        "classes": [(each, lesson_ids.get(each.pk)) for each in classes],
        "latest_import": Import.objects.filter(school=school).first(),
        "old_cards": school.pupils.current().filter(card_has_pictures=False).count(),
        "open_cases": Case.objects.open().filter(organisation=school.organisation_id).count(),
        "closed_today": school.calendar.days_off.filter(day=today).exists(),
    }
    return render(request, "schools/staff/school.html", context)


@for_teachers
@require_safe
def teachers(request: SignedInRequest, school: School) -> HttpResponse:
    return _show_teachers(request, school, InvitationForm())


def _show_teachers(request: SignedInRequest, school: School, form: InvitationForm) -> HttpResponse:
    is_lead = school.is_led_by(request.user)
    posts = school.posts.select_related("user").order_by("-is_lead", "user__username")
    context = {
        "school": school,
        "is_lead": is_lead,
        "form": form,
        "posts": posts,
        # What keeps a colleague out is for leads to know.
        "with_two_factor": [
            post.user for post in posts if is_lead and has_second_factor(post.user)
        ],
        "unconfirmed": [post.user for post in posts if is_lead and gate.lacks_address(post.user)],
        "is_last_lead": services.is_last_lead(school, request.user),
        "links": unused_links(school, timezone.now()) if is_lead else [],
    }
    return render(request, "schools/staff/teachers.html", context)


@for_leads
@require_POST
def invite(request: SignedInRequest, school: School) -> HttpResponse:
    form = InvitationForm(request.POST)
    email = form.cleaned_data["email"] if form.is_valid() and sends_mail() else ""
    allowances = (MAIL_FROM_A_TEACHER.on(request.user.pk), MAIL_TO_AN_ADDRESS.on(email))
    if email and not limits.try_to_spend(*allowances, now=timezone.now()):
        form.add_error("email", _("That is enough mail for today. Empty the box to get a link."))
    if form.errors:
        return _show_teachers(request, school, form)
    with refusal_as_message(request):
        services.invite(school=school, by=request.user, email=email, now=timezone.now())
        if email:
            messages.success(request, _("The link is on its way to %(email)s.") % {"email": email})
    return redirect("schools:teachers", school.pk)


@for_leads
@require_POST
def cancel_invitation(request: SignedInRequest, school: School, invitation_id: int) -> HttpResponse:
    invitation = get_object_or_404(school.invitations, pk=invitation_id)
    services.cancel_invitation(invitation=invitation, now=timezone.now())
    messages.success(request, _("That link no longer works."))
    return redirect("schools:teachers", school.pk)


@no_pupils
@never_cache
def join(request: SignedInRequest, token: str) -> HttpResponse:
    now = timezone.now()
    invitation = Invitation.objects.filter(token=token, expires_at__gt=now).first()
    if not invitation:
        return render(request, "schools/staff/join.html", status=404)
    gate.require_address(request.user)
    if request.method == "POST":
        with refusal_as_message(request):
            services.accept_invitation(invitation=invitation, teacher=request.user, now=now)
            return redirect(invitation.school)
    return render(request, "schools/staff/join.html", {"invitation": invitation})


@for_leads
@require_POST
def set_role(request: SignedInRequest, school: School, teacher_id: int) -> HttpResponse:
    teacher = get_object_or_404(school.teachers, pk=teacher_id)
    form = RoleForm(request.POST)
    if form.is_valid():
        is_lead = form.cleaned_data["role"] == "lead"
        with refusal_as_message(request):
            services.set_role(
                school=school, teacher=teacher, is_lead=is_lead, by=request.user, now=timezone.now()
            )
            done = _("%(name)s is now a lead.") if is_lead else _("%(name)s is no longer a lead.")
            messages.success(request, done % {"name": teacher})
    return redirect("schools:teachers", school.pk)


@for_leads
def remove_teacher(request: SignedInRequest, school: School, teacher_id: int) -> HttpResponse:
    return _remove(request, school, get_object_or_404(school.teachers, pk=teacher_id))


@no_pupils
@never_cache
def leave(request: SignedInRequest, school_id: int) -> HttpResponse:
    """The one page of a school that is outside the gate, so that nobody is held there."""
    return _remove(request, get_object_or_404(request.user.schools, pk=school_id), request.user)


def _remove(request: SignedInRequest, school: School, teacher: User) -> HttpResponse:
    if request.method != "POST":
        return render(request, "schools/staff/remove.html", {"school": school, "teacher": teacher})
    with refusal_as_message(request):
        services.remove_teacher(school=school, teacher=teacher, by=request.user, now=timezone.now())
        if teacher == request.user:
            messages.success(request, _("You have left %(school)s.") % {"school": school})
            return redirect("/")
        messages.success(request, _("%(name)s no longer teaches here.") % {"name": teacher})
    return redirect("schools:teachers", school.pk)


@for_leads
@require_POST
def require_two_factor(request: SignedInRequest, school: School) -> HttpResponse:
    if (wanted := request.POST.get("two_factor")) in ("on", "off"):
        with refusal_as_message(request):
            two_factor.require(
                school=school, on=wanted == "on", by=request.user, now=timezone.now()
            )
            messages.success(
                request,
                _("Every teacher now needs two-factor sign-in.")
                if wanted == "on"
                else _("Teachers no longer need two-factor sign-in."),
            )
    return redirect("schools:teachers", school.pk)


@for_leads
def close(request: SignedInRequest, school: School) -> HttpResponse:
    form = CloseSchoolForm(school, request.POST or None)
    if not form.is_valid():
        context = {"school": school, "form": form, "pupils": school.pupils.count()}
        return render(request, "schools/staff/close.html", context)
    services.close_school(school=school, by=request.user, now=timezone.now())
    messages.success(request, _("The school is closed, and its pupils are erased."))
    return redirect("/")
