"""Every URL says who may open it, and does as it says."""

import re
from uuid import UUID

import pytest
from django.urls import URLResolver, converters, get_resolver

from accounts.access import Policy
from tests.factories import UserFactory

SAMPLE_UUID = str(UUID(int=1))
OPEN_TO_NON_STAFF = {"/admin/login/", "/admin/logout/", "/admin/password_change/"}


def walk(patterns, prefix="/"):
    for entry in patterns:
        route = prefix + str(entry.pattern).strip("^$")
        if isinstance(entry, URLResolver):
            yield from walk(entry.url_patterns, route)
        else:
            yield route, entry.callback


def sample_for(placeholder):
    converter = converters.get_converters()[placeholder["converter"] or "str"]
    samples = (SAMPLE_UUID, *("1" * n for n in range(1, 65)), *("a" * n for n in range(1, 65)))
    return next(sample for sample in samples if re.fullmatch(converter.regex, sample))


def sample_url(route):
    route = re.sub(r"\(\?P<\w+>(\w+)[^)]*\)", r"\1", route)
    route = re.sub(r"\(\?P<\w+>[^)]*\)", "1", route)
    return re.sub(r"<(?:(?P<converter>\w+):)?\w+>", sample_for, route)


def our_views():
    """Everything outside the admin, which guards its own URLs."""
    return [(r, view) for r, view in walk(get_resolver().url_patterns) if not is_admin(r)]


def is_admin(route):
    return route.startswith("/admin/")


def urls_under(*policies):
    urls = [
        sample_url(r) for r, view in our_views() if getattr(view, "access_policy", 0) in policies
    ]
    assert urls
    return urls


def test_every_url_names_a_policy():
    assert [route for route, view in our_views() if not hasattr(view, "access_policy")] == []


@pytest.mark.django_db
@pytest.mark.parametrize("method", ["get", "post"])
def test_private_urls_send_a_visitor_to_sign_in(client, method):
    for url in urls_under(Policy.SIGNED_IN, Policy.NO_PUPILS):
        response = getattr(client, method)(url)
        assert response.get("Location") == f"/accounts/login/?next={url}", url


@pytest.mark.django_db
@pytest.mark.parametrize("method", ["get", "post"])
def test_pupils_are_refused_where_the_policy_says_so(client, method):
    client.force_login(UserFactory(pupil=True))
    for url in urls_under(Policy.NO_PUPILS):
        assert getattr(client, method)(url).status_code == 403, url


@pytest.mark.parametrize("signed_in", [False, True])
def test_the_admin_refuses_everyone_but_staff(client, ann, signed_in):
    if signed_in:
        client.force_login(ann)
    routes = [route for route, _ in walk(get_resolver().url_patterns) if is_admin(route)]
    for url in {sample_url(route) for route in routes} - OPEN_TO_NON_STAFF:
        assert client.get(url).get("Location", "").startswith("/admin/login/"), url
