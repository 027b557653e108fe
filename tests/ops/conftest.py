import os
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest

from tools.drills.processes import MANAGE, bare_environment


@pytest.fixture
def fresh_env(tmp_path):
    """The environment of a new installation with no configuration."""
    return bare_environment() | {"DATA_DIR": str(tmp_path / "data")}


@pytest.fixture
def manage(fresh_env):
    """`manage("backup", NAME="value")` runs a command on that new installation."""

    def manage(*arguments, **variables):
        return subprocess.run(
            [*MANAGE, *arguments],
            env=fresh_env | variables,
            capture_output=True,
            text=True,
            timeout=120,
        )

    return manage


@pytest.fixture(scope="session")
def empty_database():
    """`with empty_database() as variables`: on the PostgreSQL server if the tests use one."""

    @contextmanager
    def empty_database():
        url, name = os.environ.get("DATABASE_URL", ""), f"test_{uuid4().hex}"
        if not url.startswith("postgres"):
            yield {}
            return
        host = urlsplit(url).netloc.rpartition("@")[2]
        with psycopg.connect(url, autocommit=True) as server:
            # An owner with no special rights, as in the hosting manual.
            server.execute(f"CREATE USER {name} PASSWORD '{name}'")
            server.execute(f"CREATE DATABASE {name} OWNER {name}")
            try:
                yield {"DATABASE_URL": f"postgres://{name}:{name}@{host}/{name}"}
            finally:
                server.execute(f"DROP DATABASE {name} WITH (FORCE)")
                server.execute(f"DROP USER {name}")

    return empty_database
