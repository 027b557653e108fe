"""Usage: python -m tools.release_fixture [--replace]"""

import argparse
import sys
import tomllib
from pathlib import Path

import django

from ops.demo import sandbox

CHECKOUT = Path(__file__).resolve().parents[2]


def main() -> None:
    parser = argparse.ArgumentParser(description="Store a populated database of this version.")
    parser.add_argument("--replace", action="store_true", help="only before it is released")
    replace = parser.parse_args().replace

    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    release = ".".join(project["version"].split(".")[:2])
    folder = CHECKOUT / "tests" / "releases" / release
    if folder.exists() and not replace:
        sys.exit(f"tests/releases/{release} exists. If {release} is not released, add --replace.")
    with sandbox.entered():
        django.setup()
        from tools.release_fixture.storing import store  # Needs the settings.

        store(folder)
    print(f"Wrote tests/releases/{release}.")


if __name__ == "__main__":
    main()
