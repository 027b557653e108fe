"""The browser that the tests, drills and benchmarks drive."""

import shutil
import sys

# The headless shell is the same engine without a window, and so opens a page with less work.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
# The shell keeps no history and restores no tabs.
FULL_CHROMIUM = next(filter(None, map(shutil.which, NAMES[1:])), None)


def chromium_or_exit() -> str:
    return CHROMIUM or sys.exit(f"This needs Chromium on PATH, as one of: {', '.join(NAMES)}.")
