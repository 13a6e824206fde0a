"""A visitor's one-second job, alone and while others hold the server with the longest jobs of links."""

import asyncio
from itertools import count
from statistics import median
from time import perf_counter

from benchmarks.harness import report, serving
from benchmarks.student import student

SHORT = ("bagging", "data=moons&size=2000&members=150")
LONGEST = ("prune", "view=cross-validation&data=moons&size=2200&folds=2200&noise=1&tune=min-leaf")
REPEATS, HEAD_START = 3, 4  # seconds for the long jobs
_seeds = count(1)  # so that nothing is remembered


async def seconds_to_open(port: int, page: str, query: str) -> float:
    began = perf_counter()
    async with student(port, page, f"{query}&seed={next(_seeds)}") as visitor:
        assert not visitor.errors
        return perf_counter() - began


async def short_job(port: int, tabs: int) -> float:
    """The median, beside so many tabs on the longest job."""
    long = [asyncio.create_task(seconds_to_open(port, *LONGEST)) for _ in range(tabs)]
    await asyncio.sleep(HEAD_START if tabs else 0)
    times = [await seconds_to_open(port, *SHORT) for _ in range(REPEATS)]
    assert not any(task.done() for task in long)
    for task in long:
        task.cancel()
    return median(times)


if __name__ == "__main__":
    for tabs in (2, 8):
        with serving() as server:
            asyncio.run(short_job(server.port, 0))  # loads the libraries
            alone, beside = (asyncio.run(short_job(server.port, each)) for each in (0, tabs))
        report(f"A short job beside {tabs} of the longest, over alone", beside, alone, "s", 5)
