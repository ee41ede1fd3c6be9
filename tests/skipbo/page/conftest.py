import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import Error, sync_playwright

from skipbo.page.http import link
from tests.support.browsing import LAPTOP, PROGRAMS, is_the_firefox_tried, launch
from tests.support.hosted import LOOPBACK, PATIENCE_S
from tests.support.programs import missing


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    monkeypatch.setattr(link, "home_addresses", lambda: [LOOPBACK])
    monkeypatch.setattr(link, "LINK_PORT", 0)


@pytest.fixture
def browser(request):
    """Opens a page in a browser of its own. A script error fails the test."""
    name = getattr(request, "param", "chromium")
    program = next(filter(None, map(shutil.which, PROGRAMS[name])), None)
    if not program:
        missing(PROGRAMS[name][0])
    errors = []
    with sync_playwright() as playwright, ExitStack() as cleanup:

        def open_page(url, *flags, viewport=LAPTOP):
            try:
                launched = launch(playwright, name, program, flags)
                cleanup.callback(launched.close)
                page = launched.new_page(viewport=viewport, ignore_https_errors=True)
            except Error as error:
                if name == "firefox" and not is_the_firefox_tried(program):
                    pytest.skip(f"pin a Playwright that opens a tab in this Firefox: {error}")
                if "unknown command" in error.message:
                    missing(f"a Playwright that suits this {name}")
                raise
            page.set_default_timeout(PATIENCE_S * 1000)
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(url)
            return page

        yield open_page
    assert errors == []
