"""Check that every pin has a wheel for each kind of laptop, so that none needs a compiler."""

import subprocess
import sys
import tempfile

from packaging.requirements import Requirement

from tools.drills.processes import CHECKOUT

PYTHONS = ("3.11", "3.14")
GLIBC = ("manylinux_2_28", "manylinux_2_17", "manylinux2014")
# (sys_platform, platform_machine) -> the tags that pip would accept there.
MACHINES = {
    ("win32", "AMD64"): ["win_amd64"],
    ("win32", "ARM64"): ["win_arm64"],
    ("darwin", "x86_64"): ["macosx_12_0_x86_64"],
    ("darwin", "arm64"): ["macosx_12_0_arm64"],
    ("linux", "x86_64"): [f"{tag}_x86_64" for tag in GLIBC],
    ("linux", "aarch64"): [f"{tag}_aarch64" for tag in GLIBC],
}


def pins_for(system: str, machine: str) -> list[str]:
    """`pip download --platform` would test each pin's marker against this machine instead."""
    lines = (CHECKOUT / "requirements.txt").read_text("utf-8").splitlines()
    there = {"sys_platform": system, "platform_machine": machine}
    pins = (Requirement(line) for line in lines if line and not line.startswith("#"))
    return [
        f"{pin.name}{pin.specifier}" for pin in pins if not pin.marker or pin.marker.evaluate(there)
    ]


def main() -> None:
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        for (system, machine), tags in MACHINES.items():
            for python in PYTHONS:
                download = [sys.executable, "-m", "pip", "download", "--quiet", f"--dest={folder}"]
                download += ["--disable-pip-version-check", "--only-binary=:all:", "--no-deps"]
                download += [f"--python-version={python}", *(f"--platform={tag}" for tag in tags)]
                lacking = subprocess.run([*download, *pins_for(system, machine)]).returncode != 0
                print(f"{system} {machine}, Python {python}: {'FAILED' if lacking else 'ok'}")
                failed |= lacking
    sys.exit(failed)


if __name__ == "__main__":
    main()
