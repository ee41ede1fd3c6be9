import pytest

from skipbo.page.http import link
from tests.support.hosted import LOOPBACK


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    monkeypatch.setattr(link, "home_addresses", lambda: [LOOPBACK])
    monkeypatch.setattr(link, "LINK_PORT", 0)
