import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
README = ROOT / "README.md"
PAGES = [README, ROOT / "THIRD-PARTY.md", *sorted(ROOT.glob("docs/*.md"))]


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def links(page):
    """Each relative link, as the file and the heading that it names."""
    for path, heading in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, heading


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page).lower())
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_leads_somewhere(page):
    broken = [
        (target.name, heading)
        for target, heading in links(page)
        if not target.exists() or (heading and heading not in anchors(target))
    ]
    assert broken == []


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
