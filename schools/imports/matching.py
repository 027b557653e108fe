"""Which of a school's pupils each row of a class list is, or what to ask. No database is touched.

A row is taken for a pupil unasked only if their names are the same, and the ID or the class agrees.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from itertools import chain, islice
from typing import TypeVar

from schools.similar_names import NameIndex

MOST_CANDIDATES = 30

Item = TypeVar("Item")
Key = TypeVar("Key")


@dataclass(frozen=True, repr=False)  # No repr, so that a name cannot stray into a log.
class Child:
    """As a row or a record describes them."""

    name: str
    class_name: str = ""
    school_id: str = ""

    @property
    def name_key(self) -> str:
        return self.name.casefold()

    @property
    def class_key(self) -> str:
        return self.class_name.casefold()

    def has_other_id_than(self, other: "Child") -> bool:
        return bool(self.school_id and other.school_id) and self.school_id != other.school_id


@dataclass(frozen=True, repr=False, kw_only=True)
class Known(Child):
    """A pupil whom the school has."""

    pk: int
    is_archived: bool = False
    alias: str = field(default="", compare=False)


class Doubt(StrEnum):
    """What a row has in common with someone else. Each asks: the same child, or another?"""

    TAKEN_ID = auto()  # The ID, under quite another name.
    NAMESAKE = auto()  # A name that more than one child may have.
    SIMILAR_NAME = auto()
    CHANGED_ID = auto()  # The name, with another ID.
    OTHER_CLASS = auto()  # The name, in another class.
    ARCHIVED = auto()  # The name of a pupil who left.
    TWICE = auto()  # The name on another row.


@dataclass(frozen=True, repr=False)
class Proposal:
    """With no doubt, the row is `pupil`, or new if there is none. With one, `pupil` is a guess."""

    pupil: Known | None = None
    doubt: Doubt | None = None
    candidates: tuple[Known, ...] = ()


def propose(rows: Mapping[int, Child], pupils: Sequence[Known]) -> dict[int, Proposal]:
    comparison = _Comparison(rows, pupils)
    comparison.match_by_id()
    comparison.match_by_class()
    sure = {number: Proposal(pupil) for number, pupil in comparison.matched.items()}
    return sure | _without_shared_guesses(_Questions(comparison).proposals())


def missing(rows: Iterable[Child], found: Iterable[Known], pupils: Sequence[Known]) -> list[Known]:
    """Those not found, in the classes that the list names or takes half of, as 5A does of 4A."""
    current = [pupil for pupil in pupils if not pupil.is_archived]
    found_ids = {pupil.pk for pupil in found}
    sizes = Counter(pupil.class_key for pupil in current)
    taken = Counter(pupil.class_key for pupil in current if pupil.pk in found_ids)
    covered = {row.class_key for row in rows}
    covered |= {name for name, size in sizes.items() if 2 * taken[name] >= size}
    return [each for each in current if each.class_key in covered and each.pk not in found_ids]


class _Comparison:
    def __init__(self, rows: Mapping[int, Child], pupils: Sequence[Known]) -> None:
        self.rows, self.pupils = rows, pupils
        self.current = [pupil for pupil in pupils if not pupil.is_archived]
        self.matched: dict[int, Known] = {}
        self.reshuffled = _reshuffled_classes(list(rows.values()), self.current)
        self.ids_hold = _ids_hold(list(rows.values()), self.current)

    def match_by_id(self) -> None:
        if not self.ids_hold:
            return
        holders = _grouped(self.current, lambda pupil: (pupil.name_key, pupil.school_id))
        listed = _grouped(self.rows, lambda n: (self.rows[n].name_key, self.rows[n].school_id))
        for (name, school_id), numbers in listed.items():
            found = holders.get((name, school_id), [])
            if school_id and len(numbers) == len(found) == 1:
                self.matched[numbers[0]] = found[0]

    def match_by_class(self) -> None:
        """Everyone of one name is matched, or none: one namesake too few could be any of them."""
        waiting = self.unmatched_pupils()
        ids_in_use = {pupil.school_id for pupil in waiting if pupil.school_id}
        bearers = _grouped((each for each in waiting if not each.is_archived), _name_of)
        for name, numbers in self.unmatched_rows_by_name().items():
            numbers = sorted(numbers, key=lambda n: self.rows[n].class_key)
            rows = [self.rows[number] for number in numbers]
            pupils = sorted(bearers.get(name, []), key=lambda pupil: pupil.class_key)
            in_class = Counter(row.class_key for row in rows)
            if (
                in_class == Counter(pupil.class_key for pupil in pupils)
                and self.reshuffled.isdisjoint(in_class)
                # Namesakes in one class can be dealt out only if it makes no difference how.
                and not any(row.school_id and in_class[row.class_key] > 1 for row in rows)
                and all(_id_fits(*pair, ids_in_use) for pair in zip(rows, pupils, strict=True))
            ):
                self.matched.update(zip(numbers, pupils, strict=True))

    def unmatched_rows_by_name(self) -> dict[str, list[int]]:
        numbers = (number for number in self.rows if number not in self.matched)
        return _grouped(numbers, lambda number: self.rows[number].name_key)

    def unmatched_pupils(self) -> list[Known]:
        taken = {pupil.pk for pupil in self.matched.values()}
        return [pupil for pupil in self.pupils if pupil.pk not in taken]


class _Questions:
    """Asks about the rows that a comparison left over, among the pupils that it left over."""

    def __init__(self, comparison: _Comparison) -> None:
        self.comparison = comparison
        self.open_rows = comparison.unmatched_rows_by_name()
        waiting = comparison.unmatched_pupils()
        self.by_name = _grouped(waiting, _name_of)
        self.by_name_and_class = _grouped(waiting, lambda each: (each.name_key, each.class_key))
        self.by_id = _grouped((each for each in waiting if each.school_id), lambda p: p.school_id)

        # Those whom the list does not seem to have under their own name.
        unlisted = {pupil for name in self.by_name for pupil in self._unlisted(name)}
        listed = [*comparison.matched.values(), *(p for p in waiting if p not in unlisted)]
        lacking = missing(comparison.rows.values(), listed, comparison.pupils)
        self.anywhere = NameIndex((each.name, each) for each in waiting if each in unlisted)
        self.lacking = NameIndex((each.name, each) for each in lacking)

    def proposals(self) -> dict[int, Proposal]:
        rows, proposals = self.comparison.rows, {}
        ids_listed: dict[str, set[str]] = defaultdict(set)
        for number in self.comparison.matched:
            ids_listed[rows[number].name_key].add(rows[number].school_id)
        for name, numbers in self.open_rows.items():
            for number in numbers:
                row = rows[number]
                proposals[number] = self._ask(row) or Proposal(doubt=_repeat(row, ids_listed[name]))
                ids_listed[name].add(row.school_id)
        return proposals

    def _ask(self, row: Child) -> Proposal | None:
        same_id = _few(self.by_id.get(row.school_id, []))
        same_class = _few(self.by_name_and_class.get((row.name_key, row.class_key), []))
        same_name = _few(same_class, self.by_name.get(row.name_key, []))
        # A close name counts anywhere. One shared word counts only among the missing.
        similar = _few(self.anywhere.close_to(row.name), self.lacking.sharing_a_word_with(row.name))
        if len(same_name) > 1 or (same_name and len(self.open_rows[row.name_key]) > 1):
            doubt, guesses = Doubt.NAMESAKE, self._likeliest(row, same_id, same_class)
        elif same_name:
            doubt, guesses = _difference(row, same_name[0]), same_name
        elif renamed := [pupil for pupil in same_id if pupil in similar]:
            doubt, guesses = Doubt.SIMILAR_NAME, renamed
        elif same_id:
            doubt, guesses = Doubt.TAKEN_ID, same_id
        elif similar:
            doubt, guesses = Doubt.SIMILAR_NAME, similar
        else:
            return None
        if not same_name:  # A row with their own name has the better claim.
            guesses = [pupil for pupil in guesses if pupil.name_key not in self.open_rows]
        candidates = tuple(dict.fromkeys([*guesses, *same_name, *same_id, *similar]))
        return Proposal(guesses[0] if len(guesses) == 1 else None, doubt, candidates)

    def _likeliest(self, row: Child, same_id: list[Known], same_class: list[Known]) -> list[Known]:
        holders = [pupil for pupil in same_id if pupil.name_key == row.name_key]
        if holders and self.comparison.ids_hold:
            return holders
        if row.class_key in self.comparison.reshuffled:
            return []
        return [pupil for pupil in same_class if not pupil.is_archived]

    def _unlisted(self, name: str) -> list[Known]:
        """If the list has too few of one name where they were, it could lack any of them."""
        bearers, rows = self.by_name[name], self.comparison.rows
        places = Counter(rows[number].class_key for number in self.open_rows.get(name, []))
        left_over = Counter(pupil.class_key for pupil in bearers) - places
        is_short = len(bearers) > places.total() or left_over.keys() - self.comparison.reshuffled
        return bearers if is_short else []


def _reshuffled_classes(rows: Sequence[Child], pupils: Sequence[Known]) -> set[str]:
    """Classes whose name has passed to other children, as 5A's does when 4A moves up."""
    listed = {(row.name_key, row.class_key) for row in rows}
    enrolled = {(pupil.name_key, pupil.class_key) for pupil in pupils}
    in_both = {name for name, _class in listed} & {name for name, _class in enrolled}
    staying, leaving, arriving = (
        Counter(class_key for name, class_key in places if name in in_both)
        for places in (listed & enrolled, enrolled - listed, listed - enrolled)
    )
    # Two sets of children may have a few names in common, above all in lists of first names.
    absent, newcomers = (
        Counter(class_key for _name, class_key in places)
        for places in (enrolled - listed, listed - enrolled)
    )
    changing = leaving | arriving | (absent & newcomers)
    return {name for name, count in changing.items() if count > staying[name]}


def _ids_hold(rows: Sequence[Child], pupils: Sequence[Known]) -> bool:
    """Most are as they were, and none has passed between children, as when numbers slip by one."""
    listed = {(row.name_key, row.school_id) for row in rows if row.school_id}
    enrolled = {(pupil.name_key, pupil.school_id) for pupil in pupils if pupil.school_id}
    in_both = {name for name, _id in listed} & {name for name, _id in enrolled}
    gained = [school_id for name, school_id in listed - enrolled if name in in_both]
    lost = [school_id for name, school_id in enrolled - listed if name in in_both]
    on_the_list, on_record = ({each for _name, each in pairs} for pairs in (listed, enrolled))
    slipped = not (on_record.isdisjoint(gained) and on_the_list.isdisjoint(lost))
    kept = len(listed & enrolled)
    reused = sum(school_id in on_record for _name, school_id in listed - enrolled)
    return not slipped and reused <= kept and (not gained or len(gained) < kept)


def _id_fits(row: Child, pupil: Known, ids_in_use: set[str]) -> bool:
    if pupil.school_id:
        return not row.has_other_id_than(pupil)
    return row.school_id not in ids_in_use


def _difference(row: Child, namesake: Known) -> Doubt:
    if namesake.is_archived:
        return Doubt.ARCHIVED
    if row.has_other_id_than(namesake):
        return Doubt.CHANGED_ID
    return Doubt.OTHER_CLASS if row.class_key != namesake.class_key else Doubt.NAMESAKE


def _repeat(row: Child, ids_of_name: set[str]) -> Doubt | None:
    """Only an ID on each row shows that two rows with one name are two children."""
    is_told_apart = row.school_id and ids_of_name.isdisjoint(["", row.school_id])
    return Doubt.TWICE if ids_of_name and not is_told_apart else None


def _without_shared_guesses(proposals: dict[int, Proposal]) -> dict[int, Proposal]:
    """One answer for many rows must not give two of them the same pupil."""
    times = Counter(each.pupil.pk for each in proposals.values() if each.pupil)
    return {
        number: replace(each, pupil=None) if each.pupil and times[each.pupil.pk] > 1 else each
        for number, each in proposals.items()
    }


def _few(*best_first: Iterable[Known]) -> list[Known]:
    return list(dict.fromkeys(islice(chain(*best_first), 4 * MOST_CANDIDATES)))[:MOST_CANDIDATES]


def _name_of(child: Child) -> str:
    return child.name_key


def _grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)
