import logging

import pytest

from accounts import first_admin
from core.logs import DiscreetFormatter


@pytest.mark.django_db
def test_a_crash_is_logged_without_the_link_the_form_or_the_row(client, caplog, monkeypatch):
    def crash(token):
        raise RuntimeError("violates check\nDETAIL:  Failing row contains (4271).")

    monkeypatch.setattr(first_admin, "is_usable", crash)
    client.raise_request_exception = False
    client.post("/setup/private-token/", {"password1": "hunter2"})

    [record] = [record for record in caplog.records if record.levelno == logging.ERROR]
    logged = DiscreetFormatter().format(record)
    assert logged.startswith("Internal Server Error: /setup/[hidden]/\nTraceback")
    assert logged.endswith("RuntimeError: violates check\nDETAIL: [hidden]")
    assert "hunter2" not in logged
