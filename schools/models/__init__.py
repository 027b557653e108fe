from schools.models.homework import Homework, Piece
from schools.models.imports import Change, Import
from schools.models.leagues import Announcement, LeagueInvitation, LeagueSchool
from schools.models.lessons import Lesson, Pairing
from schools.models.log import Act, SchoolLogLine
from schools.models.pupils import Pupil, SchoolClass
from schools.models.retention import ErasureWarning, Retention
from schools.models.school import Invitation, Post, School
from schools.models.years import PastYear

__all__ = [
    "Act",
    "Announcement",
    "Change",
    "ErasureWarning",
    "Homework",
    "Import",
    "Invitation",
    "LeagueInvitation",
    "LeagueSchool",
    "Lesson",
    "Pairing",
    "PastYear",
    "Piece",
    "Post",
    "Pupil",
    "Retention",
    "School",
    "SchoolClass",
    "SchoolLogLine",
]
