"""For tests of the page in a real browser."""

from playwright.sync_api import expect

from tests.support.hosted import PATIENCE_S

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}

expect.set_options(timeout=PATIENCE_S * 1000)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tap(page, pile):
    page.locator(".picture").get_by_role("button", name=pile).click()
