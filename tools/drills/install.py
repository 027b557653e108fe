"""Install the package as an operator would, and play on it far from the checkout."""

import re
import subprocess
import sys
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

from tools.drills.player import Player, play_a_game
from tools.drills.processes import CHECKOUT, Server, bare_environment, wait_for

PASSWORD = "three odd words"
ASSETS = {"static": "config/assets/static", "templates": "config/assets/templates"}
NOT_SHIPPED = {"tests", "tools"}


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="bulls-and-cows-install-") as name:
        folder = Path(name)
        source, wheel = build(folder)
        check_contents(wheel, source)
        run(sys.executable, "-m", "venv", folder / "venv", cwd=folder)
        pip = (folder / "venv/bin/pip", "--quiet", "--disable-pip-version-check")
        ways = {"wheel": str(wheel), "git": f"git+{commit(source).as_uri()}"}
        for way, target in ways.items():
            run(*pip, "install", "--constraint", CHECKOUT / "requirements.txt", target, cwd=folder)
            play(folder / "venv/bin/bulls-and-cows", home=folder / way)
            visit_demo(folder / "venv/bin/bulls-and-cows", home=folder / f"{way}-demo")
            run(*pip, "uninstall", "--yes", "bulls-and-cows", cwd=folder)
            print(f"Installed from {way}, the site serves its files and plays its games.")


def run(*command: str | Path, cwd: Path) -> None:
    subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.DEVNULL, timeout=600)


def require(condition: object, complaint: str) -> None:
    if not condition:
        sys.exit(complaint)


def build(folder: Path) -> tuple[Path, Path]:
    """The unpacked source distribution, and the wheel made from it."""
    hatchling = (sys.executable, "-m", "hatchling", "build", "--directory", folder, "--target")
    run(*hatchling, "sdist", cwd=CHECKOUT)
    [packed] = folder.glob("*.tar.gz")
    with tarfile.open(packed) as archive:
        archive.extractall(folder)
    source = folder / packed.name.removesuffix(".tar.gz")
    run(*hatchling, "wheel", cwd=source)
    [wheel] = folder.glob("*.whl")
    return source, wheel


def commit(source: Path) -> Path:
    git = ("git", "-c", "user.name=Drill", "-c", "user.email=drill@example.org")
    run(*git, "init", "--quiet", cwd=source)
    run(*git, "add", ".", cwd=source)
    run(*git, "commit", "--no-gpg-sign", "--message=The source as it stands", cwd=source)
    return source


def check_contents(wheel: Path, source: Path) -> None:
    """It holds every file of every package and asset folder, and nothing else."""
    packages = {path.parent.name for path in source.glob("*/__init__.py")} - NOT_SHIPPED
    expected = {
        f"{place}/{path.relative_to(source / top)}"
        for top, place in ({name: name for name in packages} | ASSETS).items()
        for path in (source / top).rglob("*")
        if path.is_file()
    }
    with ZipFile(wheel) as archive:
        names = set(archive.namelist())
    about = {name for name in names if ".dist-info/" in name}
    require(not expected - names, f"The wheel lacks {sorted(expected - names)}")
    require(names - about == expected, f"The wheel has strays: {sorted(names - about - expected)}")
    require(any(name.endswith("/THIRD-PARTY.md") for name in about), "The notices are missing.")


def play(program: Path, *, home: Path) -> None:
    home.mkdir()
    env = bare_environment() | {"HOME": str(home)}
    with (
        Server(program=[str(program)], env=env, log=home / "log") as server,
        closing(Player(server.url)) as ann,
        closing(Player(server.url)) as ben,
    ):
        ann.sign_up("ann", PASSWORD)
        ben.sign_up("ben", PASSWORD)
        board, _ = play_a_game(ann, ben)
        require(board.headline == "You won!", f"The game ended with {board.headline!r}.")
        files = re.findall(r'"(/static/[^"]+)"', ann.get(board.path).text)
        require(files and all(ann.get(path).body for path in files), "Static files are missing.")

        # The strongest computer reads the solver's data, and a word game reads the word lists.
        for variant, guess in (("classic", "1234"), ("words", "lamb")):
            terms = {"level": "perfect", "variant": variant, "first_move": "computer"}
            path = ann.submit("/practice/", terms)
            ann.post(path, {"form": "secret", "pick": "1"})
            board = ann.guess(ann.open(path), guess)
            require(board.turn == 2 or board.is_over, f"The computer did not play {variant}.")

        wait_for(lambda: "Confirm your email" in server.log.read_text(), "the worker's mail")
    require(any(home.rglob("bulls-and-cows/db.sqlite3")), "The data is not in the user's folder.")


def visit_demo(program: Path, *, home: Path) -> None:
    home.mkdir()
    env = bare_environment() | {"HOME": str(home), "TMPDIR": str(home)}
    with (
        Server("--demo", program=[str(program)], env=env, log=home / "log") as server,
        closing(Player(server.url)) as visitor,
    ):
        require("card code" in server.log.read_text(), "The demo printed no sign-ins.")
        files = re.findall(r'"(/static/[^"]+)"', visitor.get("/").text)
        require(files and all(visitor.get(path).body for path in files), "The demo lacks files.")


if __name__ == "__main__":
    main()
