from schools.models.leagues import LeagueInvitation
from schools.models.lessons import Lesson, Pairing
from schools.models.pupils import Pupil, SchoolClass
from schools.models.school import Invitation, School

__all__ = ["Invitation", "LeagueInvitation", "Lesson", "Pairing", "Pupil", "School", "SchoolClass"]
