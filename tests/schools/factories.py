from itertools import count

from accounts.models import User
from games.models import Calendar, Panel
from schools.models import Pupil, School

serial = count(1)


def make_school(teacher, name="Oak Primary", time_zone="Europe/London"):
    calendar = Calendar.objects.create(time_zone=time_zone, weekdays=[0, 1, 2, 3, 4])
    school = School.objects.create(name=name, calendar=calendar, panel=Panel.objects.create())
    school.teachers.add(teacher)
    school.panel.referees.add(teacher)
    return school


def make_class(school, name, pupil_names):
    school_class = school.classes.create(name=name)
    for pupil_name in pupil_names:
        alias = f"Pupil{next(serial)}"
        user = User.objects.create(username=alias, is_pupil=True, password="!")
        Pupil.objects.create(
            user=user, school=school, school_class=school_class, name=pupil_name, card_digest=alias
        )
    return school_class
