import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from skipbo.page.http import link
from tests.support.browsing import LAPTOP, OFFLINE
from tests.support.hosted import LOOPBACK, PATIENCE_S
from tests.support.programs import missing


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    monkeypatch.setattr(link, "home_addresses", lambda: [LOOPBACK])
    monkeypatch.setattr(link, "LINK_PORT", 0)


@pytest.fixture
def browser():
    """Opens a page in a browser of its own. A script error fails the test."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        missing("chromium")
    errors = []
    with sync_playwright() as playwright, ExitStack() as cleanup:

        def open_page(url, *flags, viewport=LAPTOP):
            launched = playwright.chromium.launch(executable_path=program, args=[*OFFLINE, *flags])
            cleanup.callback(launched.close)
            page = launched.new_page(viewport=viewport, ignore_https_errors=True)
            page.set_default_timeout(PATIENCE_S * 1000)
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(url)
            return page

        yield open_page
    assert errors == []
