"""The page drill's checks find the faults that they are for."""

from types import SimpleNamespace

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from drills.pages import check

PAGE = '<!doctype html><html lang="en"><title>Test</title><main>{}</main></html>'
DARK_ON_DARK = "<style>@media (prefers-color-scheme: dark) { p { background: #111 } }</style>"


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("<p>Fine</p><button>Go</button>", ""),
        (f"{DARK_ON_DARK}<p>Faint</p>", "dark, 1280 px: color-contrast"),
        ('<p style="width: 500px">Wide</p>', "light, 360 px: 508 px wide"),
        ('<button style="outline: none">Go</button>', "light, 360 px: focus does not show"),
        ('<button tabindex="2">Go</button>', "light, 360 px: out of the page's order"),
        (
            '<button>Go</button><div style="position: fixed; inset: 0"></div>',
            "light, 360 px: focus is hidden",
        ),
    ],
)
def test_each_kind_of_fault_is_found(page, body, fault):
    address = "http://127.0.0.1/"
    page.add_init_script(AXE_SCRIPT)
    page.route(
        address, lambda route: route.fulfill(body=PAGE.format(body), content_type="text/html")
    )
    faults = list(check(page, SimpleNamespace(path=address, status=200), None))
    assert any(each.startswith(fault) for each in faults) if fault else faults == []
