from datetime import UTC, datetime

from tests.forms import form_on

SECRETS = YESTERDAY, TODAY, TOMORROW, DAY_AFTER = "8605", "4271", "9053", "3816"


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def guess(client, *codes, **fields):
    """Each from a freshly drawn page. Gives the last page shown."""
    for code in codes:
        path, form = form_on(client, "/daily/", "guess")
        response = client.post(path, form | {"guess": code} | fields, follow=True)
    return response


def give_up(client):
    path, form = form_on(client, "/daily/", "guess")
    return client.post(path, form | {"give_up": "1"}, follow=True)


def figures(client):
    return client.get("/daily/").context["figures"]
