"""The live site, exported once for all test processes, under a sub-path."""

import fcntl

from core.data.catalog import load
from lessons.kit.own_table import OwnTable
from lessons.walkthrough import Slide, Walkthrough, save
from splitwood.cli import main

PATH = "courses/ml"


def exported(folder):
    """With a teacher's walkthrough, on a table of its own."""
    slide = Slide("grow", {"data": "own"}, "Our table", "Two lines\nof note.", OwnTable(load("iris")))
    with (folder / "site.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / PATH / "index.html").exists():
            (file := folder / "Week 1.json").write_bytes(save(Walkthrough("Week one", (slide,))))
            words = ["export", "--course", "--live", "--include", str(file), "--output", str(folder / PATH)]
            assert main(words) == 0
    return folder
