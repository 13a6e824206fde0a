import os

import pytest
from playwright.sync_api import expect

from benchmarks.harness import chromium, chromium_path, serving, settle

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    if not chromium_path():
        reason = "Chromium is not on PATH, and CHROMIUM does not name it"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(browser):
    with serving() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """visit("/grow?data=iris") opens the page as a new visitor. Options go to the browser's context."""
    contexts, crashes = [], []

    def open_page(address, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: crashes.append(str(error)))
        page.goto(server.url + address if address.startswith("/") else address)
        settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not crashes
