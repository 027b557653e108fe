import json
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import CommandError
from django.db import DatabaseError, connection

from accounts.models import User
from games.models import Side
from ops.backups import schema
from tests.disputes.helpers import ben_is_wronged, by_hand, make_adjudicator, question
from tests.factories import UserFactory
from tests.games_played import MONDAY, guess, new_game
from tests.live import OpenPage
from tests.matches_played import new_match, play_game
from tests.ops.backups.commands import run
from tests.schools.factories import make_class, make_school, sign_in_by_card
from tools.drills.processes import Server

pytestmark = pytest.mark.django_db(transaction=True)
AWKWARD = MONDAY + timedelta(microseconds=123_456)


@pytest.fixture
def busy_site(ann, ben, olga):
    """A finished game and its result point at each other, and the last account is deleted."""
    play_game(new_match(ann, ben, now=AWKWARD), ann, now=AWKWARD)
    question(ben_is_wronged(by_hand(ann, ben)), ben, text='Zoë said "1,1"\r\n🐄\\')
    make_adjudicator(olga)
    make_class(make_school(olga), "4B", ["Łucja O’Neil", "李明"])
    Side.objects.update(kept_waiting=-timedelta(days=2, microseconds=1), pad_marks={"3": "out"})
    UserFactory(username="gone").delete()


def everything():
    return {
        model._meta.label: {
            row[model._meta.pk.attname]: row for row in model._base_manager.values()
        }
        for model in apps.get_models(include_auto_created=True)
    }


def rewritten(path, change):
    with ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members["manifest.json"])
    change(manifest, members)
    with ZipFile(path, "w") as archive:
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)
    return path


def test_a_site_moves_to_sqlite_and_back_with_every_value_whole(
    busy_site, manage, tmp_path, spare_migrating
):
    """In the run on PostgreSQL, the way back is the move from SQLite to PostgreSQL."""
    spare_migrating(tmp_path / "data")
    before, highest_id = everything(), User.objects.latest("pk").pk + 1
    assert manage("restore", run("backup")).stderr == ""
    from_sqlite = manage("backup").stdout.strip()
    UserFactory(username="newcomer")

    said = run("restore", from_sqlite, "--replace")

    after = everything()
    assert before.pop("core.Change").items() < after.pop("core.Change").items()  # Pages are told.
    assert after == before
    assert UserFactory().pk == highest_id + 1
    assert User.objects.get(username="olga").has_perm("disputes.rule_on_case")
    sign_in_by_card(apps.get_model("schools", "Pupil").objects.first())
    assert (tmp_path / "data/secret-key").read_text() == "only-for-tests-" * 4
    [earlier] = (tmp_path / "here/backups").glob("before-restoring-*.zip")
    assert str(earlier) in said
    with ZipFile(earlier) as archive:
        assert b'"newcomer"' in archive.read("tables/accounts_user.jsonl")


def test_serve_backs_up_an_older_database_and_that_backup_restores_here(
    manage, fresh_env, tmp_path, spare_migrating
):
    spare_migrating(tmp_path / "data")
    assert manage("migrate", "accounts", "0007").returncode == 0
    with closing(sqlite3.connect(tmp_path / "data/db.sqlite3")) as older, older:
        older.execute("INSERT INTO auth_group (name) VALUES ('From an older release')")
    with Server("--no-worker", env=fresh_env, log=tmp_path / "log"):
        [backup] = (tmp_path / "data/backups").iterdir()

    run("migrate", "accounts", "0007")  # With the backup's own tables, it need not remake them.
    said = run("restore", backup, "--exact")

    assert not schema.pending()
    assert f"It is backed up in {backup}" in (tmp_path / "log").read_text()
    groups = apps.get_model("auth", "Group").objects.values_list("name", flat=True)
    assert sorted(groups) == ["Adjudicators", "From an older release"]
    assert "Restart the site" in said
    assert (tmp_path / "here/secret-key").read_text() == (tmp_path / "data/secret-key").read_text()
    assert [key.read_text() for key in tmp_path.glob("here/backups/*.key")] == [
        "only-for-tests-" * 4
    ]


def test_a_page_left_open_over_a_restore_is_never_taken_for_up_to_date(client, ann, ben):
    game = new_game(ann, ben)
    client.force_login(ben)
    backup = run("backup")
    guess(game, ann, "2345", MONDAY)
    page = OpenPage(client, game.get_absolute_url())
    run("restore", backup, "--replace")
    guess(game, ann, "9876", MONDAY)

    assert "9876" in page.catch_up()


def test_restore_asks_before_replacing_a_site_or_breaking_its_cards(ann, settings, monkeypatch):
    backup = run("backup")
    UserFactory(username="newcomer")
    with pytest.raises(CommandError, match=r"already holds a site\. Add --replace"):
        run("restore", backup)
    settings.SECRET_KEY = "another key " * 5
    monkeypatch.setenv("SECRET_KEY", settings.SECRET_KEY)
    with pytest.raises(CommandError, match="SECRET_KEY is not the key of this backup"):
        run("restore", backup, "--replace")
    assert User.objects.count() == 2


def test_a_restore_that_fails_while_remaking_the_tables_changes_nothing(ann, monkeypatch):
    def make_it_older(manifest, members):
        manifest["migrations"].remove(["presses", "0001_initial"])

    def fail(migrations):
        assert User._meta.db_table not in connection.introspection.table_names()
        raise DatabaseError("no room")

    backup, before = rewritten(run("backup"), make_it_older), everything()
    monkeypatch.setattr(schema, "migrate_to", fail)
    with pytest.raises(CommandError, match=r"^Nothing was changed, because making the tables"):
        run("restore", backup, "--replace", "--exact")
    assert everything() == before


def test_a_restore_that_fails_half_way_changes_nothing(ann):
    def lose_the_accounts(manifest, members):
        members["tables/accounts_user.jsonl"] = b""
        manifest["tables"]["accounts_user"]["rows"] = 0

    backup, before = rewritten(run("backup"), lose_the_accounts), everything()
    with pytest.raises(CommandError, match=r"^Nothing was changed, because checking the rows"):
        run("restore", backup, "--replace")
    assert everything() == before


def test_a_bad_file_is_named_for_what_it_is_before_anything_is_touched(ann, tmp_path):
    whole, path = Path(run("backup")).read_bytes(), tmp_path / "given.zip"
    in_a_table = whole.index(b"tables/accounts_user.jsonl") + 80

    def complaint(content=whole, change=None):
        path.write_bytes(content)
        with pytest.raises(CommandError) as refusal:
            run("restore", rewritten(path, change) if change else path, "--replace")
        return str(refusal.value).removeprefix(f"{path} ").split(". ")[0]

    damaged, foreign = "is cut short or damaged", "is not a Bulls and Cows backup"
    assert complaint(b"") == complaint(whole[:-30]) == damaged
    assert complaint(whole[:in_a_table] + bytes(8) + whole[in_a_table + 8 :]) == damaged
    assert (
        complaint(change=lambda _, files: files.update({"tables/accounts_user.jsonl": ""}))
        == damaged
    )
    assert complaint(b"SQLite format 3\0") == foreign
    assert complaint(change=lambda manifest, _: manifest.update(product="chess")) == foreign
    assert complaint(change=lambda manifest, _: manifest.update(format=2)) == (
        "was made by a newer release: it is in format 2"
    )
    assert complaint(
        change=lambda manifest, _: manifest["migrations"].append(["games", "9_x"])
    ) == ("was made by a newer release: it has the migration games.9_x")
    assert list(tmp_path.glob("here/backups/before-*")) == []
    assert User.objects.get() == ann


def test_a_whole_restore_also_brings_back_a_missing_key(ann, settings, tmp_path):
    key, backup = settings.SECRET_KEY, run("backup")
    with pytest.raises(CommandError, match="The site has a key"):
        run("restore", backup, "--key-only")
    settings.SECRET_KEY = ""
    run("restore", backup, "--replace")
    assert (tmp_path / "here/secret-key").read_text() == key


@pytest.mark.parametrize("made", ["card", "sign-in"])
def test_a_backup_with_another_key_does_not_stand_in_for_a_lost_one(
    client, ann, settings, tmp_path, made
):
    older, key_file = run("backup"), tmp_path / "here/secret-key"
    settings.SECRET_KEY = key = "the key that the site has had since then"
    if made == "card":
        make_class(make_school(ann), "4B", ["Amy Lee"])
    else:
        client.force_login(ann)
    newer = run("backup")

    settings.SECRET_KEY = ""
    with pytest.raises(CommandError, match="made none of this site's login cards"):
        run("restore", older, "--key-only")
    assert not key_file.exists()
    settings.SECRET_KEY = ""
    run("restore", newer, "--key-only")
    assert key_file.read_text() == key
