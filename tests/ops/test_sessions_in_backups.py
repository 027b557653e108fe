import json
from zipfile import ZipFile

import pytest
from django.db.migrations.recorder import MigrationRecorder
from django.test import Client
from django.utils import timezone

from ops.backups import archive, saving, schema

pytestmark = pytest.mark.django_db(transaction=True)


def sessions_in_a_backup(folder):
    with ZipFile(saving.save_in(folder, now=timezone.now())) as backup:
        return list(map(json.loads, backup.read("tables/accounts_session.jsonl").splitlines()))


def is_signed_in(cookie):
    browser = Client()
    browser.cookies["sessionid"] = cookie
    return browser.get("/").wsgi_request.user.is_authenticated


def test_nothing_in_a_backups_sessions_works_as_a_cookie(client, ann, tmp_path):
    client.force_login(ann)
    [row] = sessions_in_a_backup(tmp_path)
    assert is_signed_in(client.cookies["sessionid"].value)
    assert not any(is_signed_in(str(value)) for value in row)


def test_a_backup_of_a_database_that_still_holds_keys_leaves_them_out(
    client, ann, tmp_path, monkeypatch
):
    client.force_login(ann)
    applied = set(MigrationRecorder.Migration.objects.values_list("app", "name"))
    app, name = archive.SESSIONS_ARE_SAFE_FROM
    older = {each for each in applied if each[0] != app or each[1] < name}
    tables = schema.tables_of(applied)
    monkeypatch.setattr(schema, "applied", lambda: older)
    monkeypatch.setattr(schema, "tables_of", lambda migrations: tables)
    assert (app, name) in applied
    assert sessions_in_a_backup(tmp_path) == []
