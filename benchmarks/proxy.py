"""Two processes behind `deploy/nginx.conf`: long links, a frame, a room, 200 students, and a restart."""

import asyncio
import re
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import Browser, FilePayload, FrameLocator, Page, expect

from benchmarks.classroom import crowd, lone_wait
from benchmarks.harness import Server, chromium, free_port, report, serving, settle, wait_for_port

CONFIGURATION = Path(__file__).resolve().parents[1] / "deploy" / "nginx.conf"
STUDENTS, BROWSERS, PHONES, LONG_LINK = 200, 4, 8, 30_000


@contextmanager
def nginx(first: Server, second: Server) -> Iterator[Server]:
    """The shipped configuration, with only its ports changed, listening on this machine alone."""
    port = free_port()
    site = CONFIGURATION.read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
    site = site.replace(":8501 ", f":{first.port} ").replace(":8502 ", f":{second.port} ")
    with tempfile.TemporaryDirectory() as folder:
        paths = "".join(
            f"{kind}_temp_path {folder}/{kind};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        whole = (
            f"daemon off; pid {folder}/pid; events {{ worker_connections 2048; }} http {{ {paths}\n{site}}}"
        )
        (file := Path(folder) / "nginx.conf").write_text(whole)
        process = subprocess.Popen(["nginx", "-e", f"{folder}/errors", "-c", str(file)])
        try:
            wait_for_port(port, process)
            yield Server(port, process)
        finally:
            process.terminate()
            process.wait()


def upload_and_download(where: Page | FrameLocator, page: Page, target: str) -> None:
    table = f"x,{target}\n1,no\n5,no\n7,yes\n9,yes\n11,no\n13,no\n".encode()
    file: FilePayload = {"name": "t.csv", "mimeType": "text/csv", "buffer": table}
    where.locator(".stMain input[type=file]").set_input_files(file)
    expect(where.locator(".sw-say")).to_contain_text(f"predict {target} ")
    with page.expect_download(timeout=60_000) as download:
        where.get_by_role("button", name="Download CSV").click()
    assert download.value.path().read_text(encoding="utf-8-sig").split() == table.decode().split()


def upload_then_step(browser: Browser, url: str, seat: int) -> tuple[Page, str]:
    """A browser on the second step of its own table, and that step's sentence."""
    page = browser.new_page()
    page.goto(f"{url}/data")
    settle(page)
    assert any(cookie["name"] == "splitwood_seat" for cookie in page.context.cookies())
    upload_and_download(page, page, f"answer{seat}")
    page.get_by_role("link", name="Grow a tree").click()
    page.get_by_role("button", name="Next").click()
    expect(page).to_have_url(re.compile("step=2"))
    settle(page)
    return page, page.locator(".sw-say").inner_text()


def come_back(page: Page, sentence: str) -> None:
    """Without a reload, the lesson must go on from its step, and the table must still be there."""
    expect(page.locator("[data-test-connection-state=CONNECTED]")).to_be_attached()
    settle(page)
    expect(page.locator(".sw-say")).to_have_text(sentence)
    page.get_by_test_id("stTopNavSection").filter(has_text="Your data").click()
    page.get_by_role("menuitem", name="Load a table").click()
    expect(page.locator(".sw-say")).to_contain_text("t.csv has 6 rows")


def in_a_course_site(browser: Browser, port: int) -> None:
    """The frame is on another site, over plain http, so it gets no cookies."""
    with browser.new_page() as page, tempfile.TemporaryDirectory() as folder:
        frame = (
            f'<iframe src="http://splitwood.test:{port}/data?embed=true" width="1200" height="700"></iframe>'
        )
        (site := Path(folder) / "course.html").write_text(frame)
        page.goto(site.as_uri())
        for attempt in range(4):  # each request goes to a process at random
            upload_and_download(page.frame_locator("iframe"), page, f"framed{attempt}")


def open_a_long_link(browser: Browser, url: str) -> None:
    with browser.new_page() as page:
        page.goto(f"{url}/grow?data=iris&padding={'x' * LONG_LINK}")
        expect(page.locator(".sw-say")).to_contain_text("150 rows")


def join_a_room(browser: Browser, url: str) -> None:
    """Each phone has a cookie of its own, so about half of them start at the other process."""
    with browser.new_page() as teacher, ExitStack() as stack:
        teacher.goto(f"{url}/room")
        teacher.get_by_role("button", name="Open a room").click()
        link = teacher.locator(".sw-invitation a").inner_text()
        phones = [stack.enter_context(browser.new_page()) for _ in range(PHONES)]
        teacher.get_by_role("link", name="Grow a tree →").click()
        for phone in phones:
            phone.goto(link)
            expect(phone.get_by_role("status")).to_contain_text("outlook")


def hold(port: int) -> None:
    lone, waited = lone_wait(port), asyncio.run(crowd(port, STUDENTS))
    report(f"p95 of {STUDENTS} students on two processes, beside a lone one", waited, lone, "ms")


def main() -> None:
    expect.set_options(timeout=60_000)
    with serving() as first, serving() as second, nginx(first, second) as proxy, chromium() as browser:
        open_a_long_link(browser, proxy.url)
        print(f"A link of {LONG_LINK:,} characters opened.")
        in_a_course_site(browser, proxy.port)
        print("Uploads and downloads worked in a frame on another site.")
        join_a_room(browser, proxy.url)
        print(f"{PHONES} phones found a room, and followed its teacher.")
        pages: list[tuple[Page, str]] = []
        while len(pages) < BROWSERS or not all(map(_connections, (first, second))):
            pages.append(upload_then_step(browser, proxy.url, len(pages)))
        print(f"{len(pages)} browsers, on both processes, uploaded a table each.")
        with ThreadPoolExecutor() as apart:  # Playwright has this thread's event loop
            apart.submit(hold, proxy.port).result()
        first.process.kill()
        pages[0][0].wait_for_timeout(3000)
        for page, sentence in pages:
            come_back(page, sentence)
        print("One process ended, and every browser went on from the same step of its own table.")
        with serving(port=first.port):
            for page, _ in pages:
                upload_and_download(page, page, "again")
        print("It started again, and every browser could still upload and download.")


def _connections(server: Server) -> int:
    return sum(
        each.status == psutil.CONN_ESTABLISHED
        for each in psutil.Process(server.process.pid).net_connections()
    )


if __name__ == "__main__":
    main()
