import pytest
from playwright.sync_api import expect

from tests.export.browser import PHONE, Site, launched


@pytest.fixture(scope="module")
def tab():
    """One tab for a whole module, since a new one costs more than most tests."""
    with launched() as chromium:
        context = chromium.new_context(viewport=PHONE, timezone_id="UTC", has_touch=True)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.set_default_timeout(20_000)
        expect.set_options(timeout=20_000)
        yield context.new_page()


@pytest.fixture
def site(tab, tmp_path):
    """Fails the test on a console error, or on a request for anything but the page itself."""
    problems = []
    listeners = {
        "console": lambda message: message.type == "error" and problems.append(message.text),
        "pageerror": problems.append,
        "request": lambda request: request.is_navigation_request() or problems.append(request.url),
    }
    tab.emulate_media(reduced_motion="reduce", media="screen")
    tab.set_viewport_size(PHONE)
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield Site(tab, tmp_path)
    tab.evaluate("try { sessionStorage.clear(); localStorage.clear() } catch {}")
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not problems
