"""Two processes behind `deploy/nginx.conf`: uploads, 200 students, and a process that ends."""

import asyncio
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Page, expect

from benchmarks.classroom import SECONDS, attend, crowd
from benchmarks.harness import Server, chromium, free_port, report, serving, settle, wait_for_port

CONFIGURATION = Path(__file__).resolve().parents[1] / "deploy" / "nginx.conf"
STUDENTS, BROWSERS = 200, 4


@contextmanager
def nginx(first: Server, second: Server) -> Iterator[Server]:
    """The shipped configuration, with only its ports changed, listening on this machine alone."""
    port = free_port()
    site = CONFIGURATION.read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
    site = site.replace(":8501;", f":{first.port};").replace(":8502;", f":{second.port};")
    with tempfile.TemporaryDirectory() as folder:
        paths = "".join(
            f"{kind}_temp_path {folder}/{kind};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        whole = (
            f"daemon off; pid {folder}/pid; "
            f"events {{ worker_connections 2048; }} http {{ access_log off; {paths}\n{site}}}"
        )
        (file := Path(folder) / "nginx.conf").write_text(whole)
        process = subprocess.Popen(["nginx", "-e", f"{folder}/errors", "-c", str(file)])
        try:
            wait_for_port(port, process)
            yield Server(port, process)
        finally:
            process.terminate()
            process.wait()


def upload_then_step(browser: Browser, url: str, seat: int) -> Page:
    page = browser.new_page()
    page.goto(f"{url}/data")
    settle(page)
    assert any(cookie["name"] == "splitwood_seat" for cookie in page.context.cookies())
    table = f"x,answer{seat}\n1,no\n5,no\n7,yes\n9,yes\n".encode()
    page.locator("input[type=file]").first.set_input_files(
        {"name": "t.csv", "mimeType": "text/csv", "buffer": table}
    )
    expect(page.locator(".stMain")).to_contain_text(f"answer{seat}")
    page.goto(f"{url}/grow")
    settle(page)
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".sw-say")).to_contain_text("humidity")
    return page


def come_back(page: Page) -> None:
    """Without a reload, Next must go on from the step in the address."""
    expect(page.locator("[data-test-connection-state=CONNECTED]")).to_be_attached()
    settle(page)
    expect(page.locator(".sw-say")).to_contain_text("humidity")
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".sw-say")).to_contain_text("These 3 rows make a leaf")


async def hold(port: int) -> None:
    lone = median((await attend(port, SECONDS / 2, 0))[0])
    waited = await crowd(port, STUDENTS)
    report(f"p95 of {STUDENTS} students on two processes, beside a lone one", waited, lone, "ms")


def main() -> None:
    expect.set_options(timeout=60_000)
    with serving() as first, serving() as second, nginx(first, second) as proxy, chromium() as browser:
        pages: list[Page] = []
        while len(pages) < BROWSERS or not all(map(_connections, (first, second))):
            pages.append(upload_then_step(browser, proxy.url, len(pages)))
        print(f"{len(pages)} browsers, on both processes, uploaded a table each.")
        with ThreadPoolExecutor() as apart:  # Playwright has this thread's event loop
            apart.submit(asyncio.run, hold(proxy.port)).result()
        first.process.kill()
        pages[0].wait_for_timeout(3000)
        for page in pages:
            come_back(page)
        print("One process ended, and every browser went on from the same step.")


def _connections(server: Server) -> int:
    return sum(
        each.status == psutil.CONN_ESTABLISHED
        for each in psutil.Process(server.process.pid).net_connections()
    )


if __name__ == "__main__":
    main()
