"""The sheets about homework, for the school's export and for a class's."""

from collections.abc import Iterable, Iterator, Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from games.wording.codes import code_in_words
from schools.homework.reports import Entry, Report, Wrong, reports_on
from schools.homework.standings import standings_in
from schools.models import Homework, School, SchoolClass
from schools.records.register_sheets import Rows


def homework(school: School) -> Rows:
    return of_classes(school, school.classes.all())


def of_classes(school: School, classes: Iterable[SchoolClass]) -> Rows:
    """A row for each pupil who has each piece of work."""
    yield (
        *(_("Name"), _("School ID"), _("Class"), _("Homework"), _("Work"), _("Kind of code")),
        *(_("Level"), _("Set"), _("Due"), _("Withdrawn"), _("State"), _("To do"), _("Done")),
        *(_("Finished"), _("Wrong answers"), _("Hints"), _("Where they stuck")),
    )
    for work, report in _reports(school, classes):
        standing = report.standing
        yield (
            *(report.label, standing.pupil.reference, work.school_class.name, work.pk),
            *(work.get_kind_display(), work.get_variant_display()),
            work.level if work.has_levels else None,
            *(work.set_at, work.due_on, work.withdrawn_at, str(standing.state.label)),
            *(work.count, standing.done, standing.finished_at),
            sum(len(piece.wrong_answers) for piece in standing.pieces),
            sum(len(piece.hints) for piece in standing.pieces),
            "; ".join(sorted({point for entry in report.entries for point in entry.points})),
        )


def pieces(school: School) -> Rows:
    yield (
        *(_("Name"), _("Alias"), _("Homework"), _("Number"), _("Opened"), _("Done"), _("Game")),
        *(_("Clues"), _("Code"), _("Wrong answers"), _("Hints")),
    )
    for work, report in _reports(school, school.classes.all()):
        pupil = report.standing.pupil
        for entry in report.entries:
            piece = entry.piece
            yield (
                *(pupil.name, pupil.user.username, work.pk, entry.number),
                *(piece.opened_at, piece.done_at, piece.game_id),
                *(_puzzle(work, entry) if piece.puzzle else [None] * 3),
                "; ".join(entry.hints),
            )


def _puzzle(work: Homework, entry: Entry) -> tuple[str, ...]:
    def said(code: str) -> str:
        return code_in_words(code, work.space)

    def counted(clue: Sequence[int]) -> str:
        return "{}B {}C".format(*clue)

    def given(wrong: Wrong) -> str:
        if wrong.counted:
            return counted(wrong.counted)
        return f"{said(wrong.answer)} ({_('clue %s') % wrong.clue})".lstrip()

    return (
        "; ".join(f"{said(line.guess)} {counted(line.clue)}" for line in entry.lines),
        said(entry.piece.puzzle["secret"]) if entry.piece.solved_at else "",
        "; ".join(map(given, entry.wrong_answers)),
    )


def _reports(school: School, classes: Iterable[SchoolClass]) -> Iterator[tuple[Homework, Report]]:
    """A class at a time, so that years of work need little memory."""
    now = timezone.now()
    for school_class in classes:
        for work, standings in standings_in(school, school_class.homework.reverse(), now).items():
            for report in reports_on(standings):
                yield work, report
