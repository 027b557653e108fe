from django import template
from django.utils import timezone

from schools.homework import reports, wording
from schools.homework.standings import standings_in
from schools.models import Homework, SchoolClass

LATEST = 3

register = template.Library()
register.filter("title_of", wording.title_of)
register.filter("terms_of", wording.terms_of)


@register.simple_tag
def latest_homework(school_class: SchoolClass) -> list[tuple[Homework, reports.Tally]]:
    standings = standings_in(
        school_class.school, school_class.homework.all()[:LATEST], timezone.now()
    )
    return [(work, reports.tally(each)) for work, each in standings.items()]
