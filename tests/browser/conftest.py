import os
import shutil
from functools import cache
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from benchmarks.harness import chromium, chromium_path, file_server, serving, settle
from tests.browser.direct import Tab
from tests.browser.site import PATH, exported
from tests.browser.webkit import is_installed, webkit_window

expect.set_options(timeout=30_000)
PROJECTOR = {"width": 1366, "height": 768}
WAYS = {"plain": "/impurity", "projected": "/impurity?projector=1", "toured": "/walkthrough?tour=first-tree"}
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

    `route` gets the tab first, to stand in its traffic. Such a tab is not used again.
    """
    tabs, crashes = [], []

    def note(error):
        crashes.append(str(error))

    def open_page(address, viewport=PROJECTOR, moves=False, route=None):
        is_lent = not route and address.startswith(("/", server.url))
        page = spare_tabs.pop() if is_lent and spare_tabs else browser.new_context().new_page()
        tabs.append((page, is_lent))
        page.on("pageerror", note)
        if route:
            route(page)
        page.set_viewport_size(viewport)
        page.emulate_media(reduced_motion="no-preference" if moves else "reduce")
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


@pytest.fixture(scope="session")
def open_tabs(browser, server):
    """The tab for lessons that are shown in some way, and its errors. It opens when it is first asked for."""
    context, crashes = browser.new_context(viewport=PROJECTOR, reduced_motion="reduce"), []

    @cache
    def tab_for(way):
        page = context.new_page()
        page.on("pageerror", lambda error: crashes.append(str(error)))
        page.emulate_media(color_scheme="dark" if way == "projected" else "light")
        page.goto(server.url + WAYS[way])
        settle(page)
        page.wait_for_function(
            "!document.querySelector('.sw-player').parentElement.host.player.reel.isAsking"
        )
        return Tab(page)

    return tab_for, crashes


@pytest.fixture
def play(open_tabs):
    """play("/grow?data=iris") is a quick `visit`, for tests that stay within the player. See `direct.py`."""
    tab_for, crashes = open_tabs

    def new_player(address, way="plain", table=None, moves=False, looks_ahead=False):
        tab = tab_for(way)
        if tab not in used:
            used.append(tab)
            tab.page.set_viewport_size(PROJECTOR)
            tab.page.emulate_media(reduced_motion="no-preference" if moves else "reduce")
            tab.page.mouse.move(0, 0)
        return tab.play(address, table, looks_ahead)

    used = []
    crashes.clear()
    yield new_player
    assert not crashes


@pytest.fixture(scope="session")
def webkit():
    """A `webkit.Window`, which all tests share."""
    if not is_installed():
        reason = "WebKit needs Debian's webkit2gtk-driver and xvfb"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with webkit_window() as window:
        yield window


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory, worker_id):
    if not shutil.which("npm"):
        reason = "A live site needs Node.js with npm"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    own = tmp_path_factory.getbasetemp()
    return exported(own if worker_id == "master" else own.parent)


@pytest.fixture
def site(browser, site_folder):
    """site("grow.html") opens a page of the live site. `site.asked` has the paths that it has asked for."""
    context, asked, troubles = browser.new_context(viewport=PROJECTOR, reduced_motion="reduce"), [], []
    with file_server(site_folder, asked) as host:
        url = f"{host}{PATH}/"

        def open_page(address="", before=None):
            page = context.new_page()
            page.on("pageerror", lambda error: troubles.append(str(error)))
            if before:
                before(page)
            page.goto(urljoin(url, address))
            return page

        open_page.asked, open_page.url = asked, url
        is_ours = (url, "blob:", "data:", "file:")
        context.on("request", lambda request: request.url.startswith(is_ours) or troubles.append(request.url))
        yield open_page
        context.close()
    assert not troubles
