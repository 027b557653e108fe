from schools.models.homework import Homework, Piece
from schools.models.imports import Change, Import
from schools.models.leagues import Announcement, LeagueInvitation, LeagueSchool
from schools.models.lessons import ClassGame, Grouping, Idea, Lesson, LessonKind, Pairing
from schools.models.log import Act, SchoolLogLine
from schools.models.pupils import Pupil, SchoolClass
from schools.models.retention import ErasureWarning, Retention
from schools.models.school import Invitation, Post, School
from schools.models.years import PastYear

__all__ = [
    "Act",
    "Announcement",
    "Change",
    "ClassGame",
    "ErasureWarning",
    "Grouping",
    "Homework",
    "Idea",
    "Import",
    "Invitation",
    "LeagueInvitation",
    "LeagueSchool",
    "Lesson",
    "LessonKind",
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
