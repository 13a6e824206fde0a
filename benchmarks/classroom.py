"""A class on one process: its waiting times, a heavy job among them, and memory over many visits."""

import asyncio
import random
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles
from time import monotonic
from typing import Any

import psutil
from playwright.sync_api import FilePayload

from benchmarks.fitting import table
from benchmarks.harness import Server, chromium, report, serving
from benchmarks.student import student
from core import limits
from core.data.export import to_csv

BEAT, ARRIVAL, SECONDS, STUDENTS = 2, 20, 30, 200
HEAVIEST = f"data=moons&size={limits.GENERATED_ROWS}&noise=1&members={limits.MEMBERS}&view=why"


async def attend(
    port: int, seconds: float, delay: float, cookie: str = "", page: str = "grow"
) -> tuple[list[float], int]:
    """One student's waits for the server, stepping every BEAT seconds, and how many errors they saw."""
    await asyncio.sleep(delay)
    end = monotonic() + seconds
    async with student(port, page, cookie=cookie) as visitor:
        await visitor.fetch()
        due = monotonic()
        while (due := due + BEAT) < end:
            await asyncio.sleep(due - monotonic())
            await visitor.step()
        return visitor.waits, visitor.errors


def a_class(
    port: int, size: int, seconds: float, page: str = "grow"
) -> list[Coroutine[Any, Any, tuple[list[float], int]]]:
    """They arrive at random within ARRIVAL seconds."""
    rng = random.Random(0)
    return [
        attend(port, seconds, rng.uniform(0, ARRIVAL), f"splitwood_seat={seat}", page) for seat in range(size)
    ]


def p95(results: list[tuple[list[float], int]]) -> float:
    waits = [wait for own, _ in results for wait in own]
    print(f"    {len(waits):,} waits, {sum(errors for _, errors in results)} errors")
    return quantiles(waits, n=20)[-1]


def lone_wait(port: int, page: str = "grow") -> float:
    """The median wait of students who come one after another."""
    return median(wait for _ in range(20) for wait in asyncio.run(attend(port, 0, 0.1, page=page))[0])


async def heavy_jobs(port: int) -> None:
    """The largest job that a link can ask for, again and again with a new seed."""
    for seed in range(limits.REPEATS):
        began = monotonic()
        async with student(port, "bagging", f"{HEAVIEST}&seed={seed}") as visitor:
            print(f"    the heavy job took {monotonic() - began:.0f} s, with {visitor.errors} errors")


async def crowd(port: int, size: int = STUDENTS, page: str = "grow") -> float:
    return p95(await asyncio.gather(*a_class(port, size, SECONDS, page)))


async def crowd_beside_heavy_jobs(port: int) -> float:
    heavy = asyncio.create_task(heavy_jobs(port))
    try:
        return await crowd(port)
    finally:
        heavy.cancel()


def crowd_beside_uploads(server: Server) -> float:
    """A browser uploads a table at the limits of rows and bytes, and grows and prunes it, again and again."""
    file: FilePayload = {"name": "large.csv", "mimeType": "text/csv", "buffer": to_csv(table(limits.ROWS))}
    with chromium() as browser, ThreadPoolExecutor() as apart:  # Playwright has this thread's event loop
        page, result = browser.new_page(), apart.submit(asyncio.run, crowd(server.port))
        while not result.done():
            began = monotonic()
            page.goto(f"{server.url}/data")
            page.locator("input[type=file]").first.set_input_files(file)
            page.get_by_role("link", name="Prune a tree").click(timeout=120_000)
            page.get_by_text("The full tree has").wait_for(timeout=120_000)
            print(f"    uploading, growing and pruning took {monotonic() - began:.0f} s")
        return result.result()


def waiting(server: Server) -> None:
    for page in ("boosting", "prune", "grow"):
        lone, waited = lone_wait(server.port, page), asyncio.run(crowd(server.port, page=page))
        report(f"p95 of {STUDENTS} students on /{page}, beside a lone one's median", waited, lone, "ms", 15)
    report(
        "The same, beside the heaviest job of a link",
        asyncio.run(crowd_beside_heavy_jobs(server.port)),
        lone,
        "ms",
    )
    report("The same, beside the largest upload", crowd_beside_uploads(server), lone, "ms")


async def memory(server: Server) -> None:
    rng, resident = random.Random(0), {}
    for visit in range(1, 2_001):
        page = rng.choice(["grow", "stop", "prune", "bagging", "boosting"])
        data = rng.choice(["moons", "circles", "xor", "blobs", "iris", "penguins", "heart_disease"])
        async with student(server.port, page, f"data={data}&seed={visit}") as visitor:
            await visitor.step()
        if visit in (200, 2_000):
            resident[visit] = psutil.Process(server.process.pid).memory_info().rss / 1e6
    report("Server memory after 2,000 visits, beside after 200", resident[2_000], resident[200], "MB", 1.2)


if __name__ == "__main__":
    with serving() as running:
        waiting(running)
    with serving() as running:
        asyncio.run(memory(running))
