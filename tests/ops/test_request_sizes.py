"""Too much text is refused at the door, whichever page it is sent to."""

from urllib.parse import urlencode

import pytest
from django.urls import get_resolver

from accounts.models import Session
from core import request_sizes
from tests.schools.factories import make_class, make_school
from tests.test_length_limits import text_fields

FORM = "application/x-www-form-urlencoded"
ACCENTS = "a" + "\u0301\u0316" * 3000
pytestmark = pytest.mark.django_db


def post(client, path, **fields):
    return client.post(path, urlencode(fields), content_type=FORM)


@pytest.mark.parametrize("path", ["/try/", "/card/", "/accounts/signup/", "/check/", "/admin/"])
def test_a_long_field_reaches_no_view(client, path):
    answers = [
        post(client, path, guess=ACCENTS),
        client.post(path, {"guess": [ACCENTS, "1234"]}),
        post(client, path, **{ACCENTS: ""}),
        client.get(path, {"guess": ACCENTS}),
    ]
    for answer in answers:
        assert (answer.status_code, answer.wsgi_request.resolver_match) == (413, None)
        assert "has 6,001 characters. No box takes more than 5,000." in answer.text
    assert not Session.objects.exists()


def test_a_large_body_is_refused_unread(client):
    answer = post(client, "/try/", guess="a" + "\u0301" * 160_000)
    assert "You sent 938 KB, and this page takes up to 256 KB." in answer.text
    assert answer.wsgi_request.read(7) == b"guess=a"


def test_a_long_address_is_refused(client):
    assert "The address is too long" in client.get(f"/players/{'a' * 1000}/").text


def test_text_is_read_as_utf_8_whatever_the_request_claims(client):
    answer = client.generic(
        "POST",
        "/rules/",
        '--e\r\nContent-Disposition: form-data; name="a"\r\n\r\né\r\n--e--\r\n',
        "multipart/form-data; boundary=e; charset=punycode",
    )
    assert answer.wsgi_request.POST["a"] == "é"


def test_only_a_class_list_may_be_megabytes_long(client, ann):
    client.force_login(ann)
    school, names = f"/schools/{make_school(ann).pk}", "Amy Lee" + " " * 300_000
    assert "Amy Lee" in client.post(f"{school}/import/", {"names": names}).text
    assert client.post(f"{school}/import/confirm/", {"pupils": names}).status_code != 413
    refused = [
        client.post(f"{school}/import/", {"names": "Amy Lee", "default_class": ACCENTS}),
        client.post(f"{school}/import/", {"names": "x" * 6 * request_sizes.MB}),
        client.get(f"{school}/import/", {"names": ACCENTS}),
        client.post("/check/", {"sheet": names}),
    ]
    assert [answer.status_code for answer in refused] == [413] * 4


def test_a_long_sheet_is_left_to_its_reader(client):
    assert "64 KB" in post(client, "/check/", sheet="1234 1 1\n" * 8000).text


def test_every_allowance_names_a_page():
    for name in request_sizes.ALLOWANCES:
        app, _, page = name.partition(":")
        assert page in get_resolver().namespace_dict[app][1].reverse_dict


def test_no_form_promises_more_room_than_a_field_has():
    limits = {name: field.max_length or 0 for name, field in text_fields().items()}
    assert [name for name in limits if limits[name] > request_sizes.LONGEST_FIELD] == [
        "SourceForm.carried"
    ]


@pytest.mark.parametrize("form", ["import", "new-year"])
@pytest.mark.parametrize("field", ["names", "carried"])
def test_every_form_with_a_class_list_takes_a_long_one(client, ann, form, field):
    client.force_login(ann)
    make_class(school := make_school(ann), "4B", ["Amy Lee"])
    page = client.post(f"/schools/{school.pk}/{form}/", {field: "x" * 300_000})
    assert page.status_code == 200
