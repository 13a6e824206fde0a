import os

import pytest
from playwright.sync_api import expect

from benchmarks.harness import chromium, chromium_path, serving, settle

expect.set_options(timeout=30_000)
PROJECTOR = {"width": 1366, "height": 768}
# A test's page is gone before optimising its scripts could pay. Tabs in one process share compiled scripts.
THRIFTY = ("--js-flags=--no-maglev --no-turbofan", "--process-per-site")


@pytest.fixture(scope="session")
def browser():
    if not chromium_path():
        reason = "Chromium is not on PATH, and CHROMIUM does not name it"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with chromium(*THRIFTY) as launched:
        yield launched


@pytest.fixture(scope="session")
def server(browser):
    with serving() as running:
        yield running


@pytest.fixture(scope="session")
def spare_tabs():
    """Each in its own context. One that has compiled Streamlit's scripts opens a page in half the time."""
    return []


def wipe(page, server):
    """Leave nothing of the visitor in a tab."""
    for other in page.context.pages[1:]:
        other.close()
    page.goto(f"{server.url}/_stcore/health")
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    page.context.clear_cookies()


@pytest.fixture
def visit(browser, server, spare_tabs):
    """visit("/grow?data=iris") opens the page as a new visitor. Motion is reduced unless it `moves`.

    A test that routes a tab's traffic, or listens to it, asks for it to be `single_use`.
    """
    tabs, crashes = [], []

    def note(error):
        crashes.append(str(error))

    def open_page(address, viewport=PROJECTOR, color_scheme="light", moves=False, single_use=False):
        is_lent = not single_use and address.startswith(("/", server.url))
        page = spare_tabs.pop() if is_lent and spare_tabs else browser.new_context().new_page()
        tabs.append((page, is_lent))
        page.on("pageerror", note)
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=color_scheme, reduced_motion="no-preference" if moves else "reduce")
        page.goto(server.url + address if address.startswith("/") else address)
        settle(page)
        return page

    yield open_page
    for page, is_lent in reversed(tabs):
        page.remove_listener("pageerror", note)
        if is_lent and not page.is_closed():
            wipe(page, server)
            spare_tabs.append(page)
        else:
            page.context.close()
    assert not crashes
