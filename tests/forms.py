"""Sending a page's forms as a browser without JavaScript would."""

from urllib.parse import urljoin

from django.test import Client

from tools.drills.posts import Forms


def browser(user=None):
    client = Client(enforce_csrf_checks=True)
    if user:
        client.force_login(user)
    return client


def form_on(client, path, having=""):
    """The address and fields of the last form that has this field, or else this in its address."""
    forms = Forms(client.get(path).text).found
    matching = [form for form in forms if having in form.values]
    form = (matching or [form for form in forms if having in form.action])[-1]
    return urljoin(path, form.action).partition("#")[0], form.values
