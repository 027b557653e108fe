"""The card that leads a pupil's home page."""

from datetime import datetime

from accounts.home_cards import Card
from accounts.models import User
from schools.access import pupil_of
from schools.homework.standings import work_for


def card(user: User, now: datetime) -> Card | None:
    if not ((pupil := pupil_of(user)) and (work := work_for(pupil, now))):
        return None
    school = pupil.school
    # What can still be in time comes before what is late already.
    to_do = sorted((each for each in work if not each.finished_at), key=lambda each: each.is_late)
    done = [each for each in work if each.finished_at]
    return Card(
        "schools/homework/card.html",
        {"standings": to_do + done, "to_do": to_do, "today": school.today(now)},
        is_waiting=bool(to_do),
        until=school.midnight_after(now),
    )
