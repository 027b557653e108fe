import doctest
import json
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

ROOT = Path(__file__).resolve().parent.parent
README = ROOT / "README.md"
PAGES = [README, ROOT / "THIRD-PARTY.md", *sorted(ROOT.glob("docs/*.md"))]
PACKAGES = {each.parent.name for each in ROOT.glob("*/__init__.py")}
FOLDERS = PACKAGES | {".ci", "deploy", "scripts", "static", "templates", "tests"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def links(page):
    """Each relative link, as the file and the heading that it names."""
    for path, heading in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, heading


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page).lower())
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}


def code(page):
    """All that is set as code, in a block or in a sentence."""
    return "\n".join(re.findall(r"(?s)```.*?```|`.*?`", page.read_text("utf-8")))


def is_defined(name):
    # A tool may import what the tests do not install.
    if (ROOT / f"{name.replace('.', '/')}.py").exists():
        return True
    try:
        resolve_name(name)
    except (ImportError, AttributeError):
        return False
    return True


@each_page
def test_every_relative_link_leads_somewhere(page):
    broken = [
        (target.name, heading)
        for target, heading in links(page)
        if not target.exists() or (heading and heading not in anchors(target))
    ]
    assert broken == []


@each_page
def test_every_dotted_name_exists(page):
    names = re.findall(rf"(?:`|-m )((?:{'|'.join(PACKAGES)})(?:\.\w+)+)", code(page))
    assert [name for name in names if not is_defined(name)] == []


@each_page
def test_every_path_exists(page):
    paths = re.findall(r"(?<![\w./-])([\w.]+)(/[\w./*-]*)", code(page))
    ours = [folder + rest for folder, rest in paths if folder in FOLDERS]
    assert [path for path in ours if not any(ROOT.glob(path))] == []


@each_page
def test_every_example_gives_what_it_shows(page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


def test_every_page_that_the_code_points_to_exists():
    sources = [
        path
        for folder in FOLDERS
        for path in (ROOT / folder).rglob("*")
        if path.suffix in {".py", ".html", ".js", ".css", ".env", ".conf", ".service"}
    ]
    named = {
        name for path in sources for name in re.findall(r"docs/[\w-]+\.md", path.read_text("utf-8"))
    }
    assert [name for name in named if not (ROOT / name).exists()] == []


@pytest.mark.parametrize(
    "release", sorted(ROOT.glob("tests/releases/*/names.json")), ids=lambda path: path.parent.name
)
def test_every_released_command_flag_setting_and_function_is_shown(release):
    names = json.loads(release.read_text("utf-8"))
    # A word in capitals stands for an argument.
    wanted = {word for each in names["commands"] for word in each.split() if not word.isupper()}
    wanted |= {*names["settings"]}
    wanted |= {each.split(",")[0].rpartition(".")[2] for each in names["functions"]}
    text = "\n".join(code(page) for page in PAGES).replace("scripts\\", "scripts/")
    shown = set(re.findall(r"[\w/-]+(?:\.cmd)?", text))
    assert wanted - shown == set()


def test_the_readme_lists_every_page():
    assert set(PAGES) - {target for target, _ in links(README)} == {README}


def test_every_picture_is_used_and_small():
    used = {target for page in PAGES for target, _ in links(page)}
    pictures = ROOT.glob("docs/images/*")
    assert [
        each.name for each in pictures if each not in used or each.stat().st_size > 120_000
    ] == []


def test_the_notices_name_every_vendored_library():
    notices = (ROOT / "THIRD-PARTY.md").read_text("utf-8")
    folders = ROOT.glob("static/vendor/*")
    assert [each.name for each in folders if f"`static/vendor/{each.name}/`" not in notices] == []
