from schools.imports.matching import fill_classes, plan
from schools.models import Pupil, SchoolClass
from schools.rosters import RosterPupil as Row
from tests.games_played import MONDAY


def pupil(pk, name, class_name, reference="", **fields):
    school_class = SchoolClass(name=class_name)
    return Pupil(pk=pk, name=name, school_class=school_class, reference=reference, **fields)


def outcome(rows, pupils):
    """(new rows, changed pupils, unchanged pupils, missing pupils)"""
    made = plan(rows, pupils)
    changed, same = ([match.pupil.pk for match in each] for each in (made.changed, made.unchanged))
    return len(made.new), changed, same, [each.pk for each in made.missing]


def test_an_id_follows_a_pupil_through_a_new_name_and_class():
    assert outcome([Row("Sam Ng", "5B", "7")], [pupil(1, "Sam Reed", "4B", "7")]) == (
        0,
        [1],
        [],
        [],
    )


def test_one_name_with_two_ids_is_two_pupils():
    assert outcome([Row("Sam", "4B", "8")], [pupil(1, "Sam", "4B", "7")]) == (1, [], [], [1])


def test_repeats_are_counted():
    two = [pupil(1, "Sam", "4B"), pupil(2, "Sam", "4B")]
    assert outcome([Row("Sam", "4B")] * 3, two) == (1, [], [1, 2], [])
    assert outcome([Row("Sam", "4B")], two) == (0, [], [1], [2])


def test_a_row_with_no_id_leaves_the_pupil_whom_a_later_row_needs():
    pupils = [pupil(1, "Sam", "4B"), pupil(2, "Sam", "4B", "7")]
    assert outcome([Row("Sam", "4B"), Row("Sam", "4B", "8")], pupils) == (0, [1], [2], [])


def test_a_current_pupil_is_matched_before_an_archived_one():
    pupils = [pupil(1, "Sam", "4B", archived_at=MONDAY), pupil(2, "Sam", "4B")]
    assert outcome([Row("Sam", "4B")], pupils) == (0, [], [2], [])


def test_corrected_capitals_are_the_same_pupil():
    assert outcome([Row("Sam Reed", "4b")], [pupil(1, "SAM REED", "4B")]) == (0, [1], [], [])


def test_classes_that_the_list_does_not_name_are_not_missing():
    assert outcome([Row("Ada", "5C")], [pupil(1, "Sam", "4B")]) == (1, [], [], [])


def test_a_namesake_in_another_class_is_new_but_pointed_out():
    made = plan([Row("Sam", "5C")], [pupil(1, "Sam", "4B")])
    assert (len(made.new), [match.pupil.pk for match in made.namesakes]) == (1, [1])


def test_a_known_id_with_no_class_stays_where_it_is():
    assert fill_classes([Row("Sam", "", "7")], [pupil(1, "Sam", "4B", "7")], "") == [
        Row("Sam", "4B", "7")
    ]
