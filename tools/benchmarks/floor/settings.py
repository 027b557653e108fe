from config.settings import *  # noqa: F403
from config.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tools.benchmarks.floor"]
ROOT_URLCONF = "tools.benchmarks.floor.urls"
