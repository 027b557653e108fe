"""The page drill's checks find the faults that they are for."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tools.drills.crawl import Answer
from tools.drills.pages import check

PAGE = '<!doctype html><html lang="en"><title>Test</title><main>{}</main></html>'
DARK_ON_DARK = "<style>@media (prefers-color-scheme: dark) { p { background: #111 } }</style>"
GRID = "<style>body { background: linear-gradient(#0001 1px, transparent 1px) }</style>"


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("<p>Fine</p><button>Go</button>", ""),
        (f"{DARK_ON_DARK}<p>Faint</p>", "dark, 360 px: color-contrast"),
        (f"{DARK_ON_DARK}<p>Faint</p>", "dark, 1280 px: color-contrast"),
        (f'{GRID}<p style="color: #ccc">Faint</p>', "light, 360 px: color-contrast"),
        ("<form method=post><input title=Name></form>", "light, 1280 px: no length limit"),
        ('<p style="width: 500px">Wide</p>', "light, 360 px: 508 px wide"),
        ('<button style="outline: none">Go</button>', "light, 360 px: focus does not show"),
        ('<button tabindex="2">Go</button>', "light, 360 px: out of the page's order"),
        (
            '<button>Go</button><div style="position: fixed; inset: 0"></div>',
            "light, 360 px: focus is hidden",
        ),
    ],
)
def test_each_kind_of_fault_is_found(page, site, body, fault):
    page.add_init_script(AXE_SCRIPT)
    content = PAGE.format(body).encode()
    answer = Answer(f"{site}/", "", 200, "text/html", content, frozenset(), is_staged=True)
    faults = list(check(page, answer, None))
    assert any(each.startswith(fault) for each in faults) if fault else faults == []
