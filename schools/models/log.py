from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from schools.models.pupils import SchoolClass
from schools.models.school import School


class Act(models.TextChoices):
    IMPORT = "import", _("Imported a class list")
    NEW_YEAR = "new_year", _("Started a new school year")
    UNDO = "undo", _("Undid a class list or a new year")
    EXPORT_LIST = "export_list", _("Exported a list of pupils")
    EXPORT_PUPIL = "export_pupil", _("Exported a pupil's data")
    EXPORT_PROGRESS = "export_progress", _("Exported a class's progress")
    EXPORT_ALL = "export_all", _("Exported everything")
    ERASE = "erase", _("Erased pupils")
    MERGE = "merge", _("Merged two records of a pupil")
    PRINT_CARDS = "print_cards", _("Opened login cards to print")
    CREATE = "create", _("Set up the school")
    INVITE = "invite", _("Invited a teacher")
    JOIN = "join", _("Joined as a teacher")
    LEAVE = "leave", _("Left the school")
    REMOVE = "remove", _("Removed a teacher")
    MAKE_LEAD = "make_lead", _("Made a teacher a lead")
    MAKE_TEACHER = "make_teacher", _("Made a lead a teacher")
    APPOINT = "appoint", _("Appointed a lead, as the site's administrator")
    TWO_FACTOR_ON = "two_factor_on", _("Required two-factor sign-in")
    TWO_FACTOR_OFF = "two_factor_off", _("Stopped requiring two-factor sign-in")
    CLOSE = "close", _("Closed the school")


class SchoolLogLine(models.Model):
    """Who did what with a school's data. It has no text and no pupil's key, so it names no child.

    Adults are kept as keys, so erasing one takes their name out.
    """

    school = models.ForeignKey(School, models.CASCADE, related_name="log")
    act = models.CharField(max_length=16, choices=Act)
    at = models.DateTimeField()
    # Empty when the site did it: at the end of a retention period, or after a restore.
    by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    teacher = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    school_class = models.ForeignKey(
        SchoolClass, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    pupils = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_act_display()
