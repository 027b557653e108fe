"""The real settings, with a throwaway data folder and nothing slow."""

import atexit
import gc
import os
import shutil
import tempfile
import warnings
from pathlib import Path
from unittest import mock

from django.utils import deprecation

# For child processes. pytest has the same filters in pyproject.toml.
warnings.simplefilter("error", deprecation.RemovedInNextVersionWarning)
warnings.simplefilter("error", deprecation.RemovedAfterNextVersionWarning)

gc.set_threshold(20_000)  # Loading the site and its migrations makes many objects that stay.

_folder = Path(tempfile.mkdtemp(prefix="bulls-and-cows-"))
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

with mock.patch.dict(os.environ, DATA_DIR=str(_folder), SECRET_KEY="only-for-tests-" * 4):
    from config.settings import *  # noqa: F403
    from config.settings import DATABASES

_database = DATABASES["default"]
if "sqlite" in _database["ENGINE"]:
    # A file, so that threads and child processes share it.
    _database["TEST"] = {"NAME": str(_folder / "test.sqlite3")}
    _database["CONN_MAX_AGE"] = 0
    _database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    _database["OPTIONS"]["cached_statements"] = 1000  # One connection runs all the site's queries.
else:
    _database["OPTIONS"]["pool"]["max_size"] = 40  # Race tests run many threads.

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
STATIC_ROOT = _folder
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = True
