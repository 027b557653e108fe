"""A plan as the teacher reads it: doubtful rows first, a page at a time."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from django.core.paginator import Paginator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from schools.classes.live_games import in_a_game
from schools.imports.draft import ANOTHER, SAME, seal
from schools.imports.matching import Doubt, Known
from schools.imports.plan import Plan, PlannedRow
from schools.models import Pairing, School, SchoolClass
from schools.rosters.roster import MAX_CLASS, MAX_NAME
from schools.years.services import classes_to_move

# Five fields a row stay well within DATA_UPLOAD_MAX_NUMBER_FIELDS.
ROWS_A_PAGE = 200
MOST_OFFERED = 40
# In the order shown.
HEADINGS: dict[str, StrOrPromise] = {
    "problem": gettext_lazy("To mend"),
    Doubt.TAKEN_ID: gettext_lazy("The same ID, with another name"),
    Doubt.NAMESAKE: gettext_lazy("More than one child may have this name"),
    Doubt.SIMILAR_NAME: gettext_lazy("A similar name"),
    Doubt.CHANGED_ID: gettext_lazy("The same name, with another ID"),
    Doubt.OTHER_CLASS: gettext_lazy("The same name, in another class"),
    Doubt.ARCHIVED: gettext_lazy("The same name as a pupil who left"),
    Doubt.TWICE: gettext_lazy("On the list more than once"),
    "accents": gettext_lazy("Check the accents"),
    "check": gettext_lazy("Worth a look"),
    "left_out": gettext_lazy("Left out"),
    "changed": gettext_lazy("Changed"),
    "new": gettext_lazy("New"),
    "same": gettext_lazy("The same"),
}


@dataclass(frozen=True, repr=False)
class Choice:
    value: str
    label: str
    detail: str = ""


@dataclass(frozen=True, repr=False)
class ShownLine:
    line: PlannedRow
    choices: list[Choice]
    effects: list[str]


@dataclass(frozen=True, repr=False)
class Group:
    key: str
    heading: StrOrPromise
    size: int  # On all pages.
    lines: list[ShownLine]
    is_question: bool
    can_all_be_the_same: bool
    has_unguessed: bool
    answer: str


class Preview:
    name_limit, class_limit = MAX_NAME, MAX_CLASS

    def __init__(self, school: School, plan: Plan, page: str | None = None) -> None:
        self.school, self.plan = school, plan
        self.sealed = seal(school, replace(plan.draft, seen=plan.fingerprint))
        order = list(HEADINGS)
        lines = sorted(plan.lines, key=lambda line: order.index(self._group_of(line)))
        first_open = next((n for n, line in enumerate(lines) if not line.is_settled), 0)
        self.page = Paginator(lines, ROWS_A_PAGE).get_page(page or first_open // ROWS_A_PAGE + 1)
        self.nearby_pages = set(self.page.paginator.get_elided_page_range(self.page.number))
        self.is_new_year = plan.draft.moves is not None
        self.playing = in_a_game(school.pupils.all())

    @cached_property
    def counts(self) -> dict[str, int]:
        lines = self.plan.lines
        return {
            "new": sum(line.is_new for line in lines),
            "changed": sum(line.is_changed for line in lines),
            "same": sum(bool(line.pupil) and not line.is_changed for line in lines),
            "missing": len(self.plan.missing),
            "left_out": sum(not line.row.is_ticked for line in lines),
            "unanswered": sum(line.is_unanswered for line in lines),
        }

    @cached_property
    def is_clean(self) -> bool:
        """Nothing calls for a look, so it can be saved from the top."""
        groups = set(map(self._group_of, self.plan.lines))
        return groups <= {"changed", "new", "same"} and not self.plan.missing

    def groups(self) -> list[Group]:
        sizes = Counter(map(self._group_of, self.plan.lines))
        guessed = Counter(self._group_of(line) for line in self.plan.lines if line.has_a_guess)
        return [
            Group(
                key,
                HEADINGS[key],
                sizes[key],
                [ShownLine(line, self._choices(line), self._effects(line)) for line in lines],
                is_question=isinstance(key, Doubt),
                can_all_be_the_same=guessed[key] > 0,
                has_unguessed=guessed[key] < sizes[key],
                answer=self.plan.draft.answers_for_all.get(key, ""),
            )
            for key, lines in groupby(self.page, self._group_of)
        ]

    def missing(self) -> list[tuple[Known, str, bool]]:
        """Each with what tells them apart, and whether they are ticked as having left."""
        ticked = set(self.plan.draft.leavers)
        in_order = sorted(self.plan.missing, key=lambda pupil: pupil.class_key)
        return [(pupil, _detail(pupil), pupil.pk in ticked) for pupil in in_order]

    def accented_names(self) -> list[str]:
        names = (row.name for row in self.plan.draft.rows if not row.name.isascii())
        return list(dict.fromkeys(names))[:MOST_OFFERED]

    def moves(self) -> list[tuple[SchoolClass, str, bool]]:
        """Each class, its new name, and whether another class gets that name too."""
        moves = self.plan.draft.moves or {}
        times = Counter(name.casefold() for name in moves.values() if name)
        named = ((each, moves.get(str(each.pk), "")) for each in classes_to_move(self.school))
        return [(each, name, times[name.casefold()] > 1) for each, name in named]

    def unfinished_games(self) -> int:
        going = Pairing.objects.filter(game__result=None)
        return going.filter(lesson__school_class__school=self.school).count()

    def leaving_mid_game(self) -> int:
        staying = {line.pupil for line in self.plan.listed}
        leaving = (
            pupil for pupil in self.plan.pupils if pupil.is_archived and pupil not in staying
        )
        return sum(pupil.pk in self.playing for pupil in leaving)

    def looks_like_a_new_year(self) -> bool:
        """Most of the pupils whom it names change class."""
        pairs = [(line.row.child, line.pupil or line.proposal.pupil) for line in self.plan.listed]
        moved = sum(bool(pupil and pupil.class_key != row.class_key) for row, pupil in pairs)
        return not self.is_new_year and moved > max(len(pairs) / 2, 2)

    def _group_of(self, line: PlannedRow) -> str:
        if line.problem:
            return "problem"
        if not line.row.is_ticked:
            return "left_out"
        if line.proposal.doubt:
            return line.proposal.doubt
        if self.plan.draft.accents_in_doubt and not line.row.name.isascii():
            return "accents"
        if line.row.remark or line.row.note:
            return "check"
        return "new" if line.is_new else "changed" if line.is_changed else "same"

    def _choices(self, line: PlannedRow) -> list[Choice]:
        proposal = line.proposal
        if not (line.row.is_ticked and line.row.name and line.row.class_name):
            return []
        # Only the teacher can know that a child has changed their whole name.
        offered = [
            *filter(None, [proposal.pupil, line.pupil]),
            *proposal.candidates,
            *(
                []
                if proposal.pupil or proposal.doubt
                else self._missing_by_class[line.row.child.class_key]
            ),
        ]
        label = _("The same child as %(name)s") if proposal.doubt else "%(name)s"
        choices = [
            Choice(str(each.pk), label % {"name": each.name}, _detail(each))
            for each in dict.fromkeys(offered)
        ]
        if proposal.doubt and proposal.pupil and len(choices) > 1:
            choices[0] = replace(choices[0], detail=f"{choices[0].detail} · {_('the likeliest')}")
        if proposal.doubt == Doubt.TWICE:
            choices.insert(0, Choice(SAME, _("The same child"), _("Use only the other row")))
        if proposal.doubt:
            return [*choices, Choice(ANOTHER, _("Another child"), _("Add a new pupil"))]
        if proposal.pupil:
            return [replace(choices[0], value=""), *choices[1:], Choice(ANOTHER, _("A new pupil"))]
        return [Choice("", _("A new pupil")), *choices]

    @cached_property
    def _missing_by_class(self) -> dict[str, list[Known]]:
        by_class: dict[str, list[Known]] = defaultdict(list)
        for pupil in self.plan.missing:
            if len(by_class[pupil.class_key]) < MOST_OFFERED:
                by_class[pupil.class_key].append(pupil)
        return by_class

    def _effects(self, line: PlannedRow) -> list[str]:
        row, pupil = line.row.child, line.pupil
        if not pupil:
            return [_("Will be a new pupil.")] if line.is_new and line.proposal.doubt else []
        effects = []
        if line.proposal.doubt and not line.answer:
            effects.append(_("Taken to be %(alias)s.") % {"alias": pupil.alias})
        if row.name != pupil.name:
            effects.append(_("Was called %(name)s.") % {"name": pupil.name})
        if row.class_key != pupil.class_key:
            effects.append(_("Moves from %(old)s.") % {"old": pupil.class_name})
            if pupil.pk in self.playing:
                effects.append(_("Is in a game now."))
        if row.school_id not in ("", pupil.school_id):
            effects.append(_("Gets the ID %(id)s.") % {"id": row.school_id})
        if pupil.is_archived:
            effects.append(_("Comes back, with their old card."))
        return effects


def _detail(pupil: Known) -> str:
    parts = [
        pupil.class_name,
        _("ID %(id)s") % {"id": pupil.school_id} if pupil.school_id else "",
        pupil.alias,
        _("left") if pupil.is_archived else "",
    ]
    return " · ".join(filter(None, parts))
