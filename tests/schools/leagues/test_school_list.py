import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from schools.leagues.school_list import read_school_list

OAK, ELM = ("Oak Primary", "head@oak.sch.uk"), ("St Mary's, Leeds", "office@marys.sch.uk")

BOTH = {
    "commas": "Oak Primary, head@oak.sch.uk\nSt Mary's, Leeds, office@marys.sch.uk",
    "quoted": '"Oak Primary","head@oak.sch.uk"\r\n"St Mary\'s, Leeds",office@marys.sch.uk\r\n',
    "brackets": "Oak Primary <head@oak.sch.uk>\n\nSt Mary's, Leeds (office@marys.sch.uk)",
    "columns": "Oak Primary\thead@oak.sch.uk\t\n\t\nSt Mary's, Leeds\tOffice@Marys.sch.uk",
    "address first": "head@oak.sch.uk\tOak Primary\noffice@marys.sch.uk, St Mary's, Leeds",
    "semicolons": "School;E-mail\n"
    "Oak Primary;head@oak.sch.uk;\nSt Mary's, Leeds;office@marys.sch.uk",
    "title": "Our schools\n\nEmail address\tName\nhead@oak.sch.uk\tOak Primary\n"
    "office@marys.sch.uk\tSt Mary's, Leeds",
    "more columns": "Head\tSchool name\tPhone\tEmail\n"
    "Ms Ray\tOak Primary\t0113 496\thead@oak.sch.uk\n"
    "Mr Fox\tSt Mary's, Leeds\t\toffice@marys.sch.uk",
    "broken cell": '"Oak\nPrimary"\thead@oak.sch.uk\n---\n“St Mary\'s, Leeds” office@marys.sch.uk',
    "numbered rows": "1\tOak Primary\thead@oak.sch.uk\n2\tSt Mary's, Leeds\toffice@marys.sch.uk",
    "outlook": "To: 'Oak Primary' <head@oak.sch.uk>; St Mary's, Leeds <office@marys.sch.uk>;",
    "gmail": 'Oak Primary <head@oak.sch.uk>, "St Mary\'s, Leeds" <office@marys.sch.uk>',
    "one line": "Oak Primary, head@oak.sch.uk; St Mary's, Leeds, office@marys.sch.uk",
    "a document": "\ufeff1. Oak\xa0Primary \u2013 head@oak.sch.uk.\n"
    "• St Mary's, Leeds: office@marys.sch.uk<mailto:office@marys.sch.uk>",
    "repeats": "head@oak.sch.uk\nOak Primary <HEAD@oak.sch.uk>\noak primary, head@oak.sch.uk\n"
    "St Mary's, Leeds office@marys.sch.uk",
}


def read(text, **options):
    found = read_school_list(text, **options)
    assert found.problems == []
    return [(each.name, each.email) for each in found.schools]


@pytest.mark.parametrize("text", BOTH.values(), ids=BOTH)
def test_a_list_is_read_as_people_paste_it(text):
    assert read(text) == [OAK, ELM]


@pytest.mark.parametrize(
    ("text", "schools"),
    [
        ("a@oak.uk; 'b@elm.uk' <b@elm.uk>", [("", "a@oak.uk"), ("", "b@elm.uk")]),
        ("Oak <a@oak.uk>, b@elm.uk", [("Oak", "a@oak.uk"), ("", "b@elm.uk")]),
        ("Oak (Juniors) <o'neil@oak.uk>", [("Oak (Juniors)", "o'neil@oak.uk")]),
        ("Academy @ Worden, a@oak.uk", [("Academy @ Worden", "a@oak.uk")]),
        ("École Zoë\ta@straße.example", [("École Zoë", "a@straße.example")]),
    ],
)
def test_odd_names_and_addresses_are_kept_whole(text, schools):
    assert read(text) == schools


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Elm Juniors", "no email address"),
        ("Elm, head @elm.uk", "address is not whole"),
        ("Elm, head@elm", "head@elm: That does not look like an email address"),
        ("Elm, head@elm.uk, office@elm.uk", "more than one address"),
        ("Elm\thead@elm.uk\toffice@elm.uk", "more than one address"),
        ("Elm\tMs Ray\thead@elm.uk", "Is the school “Elm” or “Ms Ray”?"),
        ("Elm, head@elm.uk, Ms Ray", "Is the school “Elm” or “Ms Ray”?"),
        ("Oak Infants, head@oak.uk", "Line 1 gives this address for Oak"),
        ("OAK, office@oak.uk", "Line 1 gives another address for Oak"),
        ("E" * 81 + ", head@elm.uk", "Shorten the name to 80"),
    ],
)
def test_a_doubtful_line_is_named_with_its_cause(line, cause):
    (problem,) = read_school_list(f"Oak, head@oak.uk\n\n{line}").problems
    assert problem.startswith(f"Line 3, “{line[:3]}")
    assert cause in problem


def test_a_first_school_with_no_address_is_not_taken_for_a_heading():
    for first in ("Oak School", "Royal Mail School"):
        (problem,) = read_school_list(f"{first}\nElm, head@elm.uk").problems
        assert problem.startswith(f"Line 1, “{first}”")


def test_a_comma_that_shifts_the_columns_is_not_misread():
    (problem,) = read_school_list("School,Head,Email\nSt Mary's, Leeds,Ms Ray,a@b.uk").problems
    assert "does not fit the headings" in problem


def test_names_are_enough_on_a_site_that_sends_no_mail():
    assert read("Oak\nElm, Leeds\noak", needs_addresses=False) == [("Oak", ""), ("Elm, Leeds", "")]


def test_too_much_is_refused_as_a_whole():
    too_many = "; ".join(f"head@school{n}.uk" for n in range(201))
    assert read_school_list(too_many).problems == ["A league can have 100 schools and invitations."]
    assert "20,001 characters" in read_school_list("@" * 20_001).problems[0]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"\"',;<>\t\n\\@ \x00", "a@b.uk", "c@d.uk", "Oak", "Email"])))
def test_anything_gives_schools_or_a_problem(parts):
    found = read_school_list("".join(parts))
    assert found.problems or (found.schools and all("@" in each.email for each in found.schools))
