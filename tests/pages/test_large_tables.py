"""Work on a large table goes to another process, and must give what it would have given here."""

import pytest

from core.data import catalog
from lessons.kit.own_table import OwnTable
from ui.jobs import waiting
from ui.jobs.workers import WORKERS, Workers


@pytest.mark.parametrize(
    ("page", "link"),
    [
        ("grow", {"step": "last"}),
        ("prune", {"step": 2}),
        ("prune", {"view": "compare"}),
        ("stop", {"step": 3}),
    ],
)
def test_the_worker_gives_the_same_screen(lesson, monkeypatch, page, link):
    table, sent = OwnTable(catalog.load("glass")), []
    monkeypatch.setattr(WORKERS, "join", lambda ticket: sent.append(ticket) or Workers.join(WORKERS, ticket))
    monkeypatch.setattr(waiting, "LONG", 1e9)
    monkeypatch.setattr(waiting, "_TRIVIAL", 1e9)
    here = lesson(page, table, data="own", **link)
    assert here.sentence and not sent
    monkeypatch.setattr(waiting, "LONG", 0)
    there = lesson(page, table, data="own", **link)
    assert there.playback.frame().pack() == here.playback.frame().pack()
    assert sent


def test_a_long_file_is_read_or_refused_by_the_worker(lesson):
    rows = b"".join(
        b"%d.5,%d,%s\n" % (n * 7 % 997, n % 13, b"yes" if n % 3 else b"no") for n in range(30_000)
    )
    page = lesson("data")
    page.app.file_uploader[0].upload("long.csv", b"a,b,y\n" + rows)
    assert "30,000 rows" in page.run().sentence
    page.app.file_uploader[0].upload("ragged.csv", b"a,b,y\n" + rows + b"1,2,3,4\n")
    assert "Line 30002" in page.run().components
