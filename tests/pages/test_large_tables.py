"""Work on a large table goes to another process, and must give what it would have given here."""

import pytest

from core.data import catalog
from ui import worker
from ui.own_data import Table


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
    table = Table(catalog.load("glass"))
    here = lesson(page, {"own-table": table}, data="own", **link)
    monkeypatch.setattr(worker, "_LARGE_CELLS", 0)
    assert lesson(page, {"own-table": table}, data="own", **link).text == here.text
    assert here.sentence


def test_a_long_file_is_read_or_refused_by_the_worker(lesson):
    rows = b"".join(
        b"%d.5,%d,%s\n" % (n * 7 % 997, n % 13, b"yes" if n % 3 else b"no") for n in range(30_000)
    )
    page = lesson("data")
    page.app.file_uploader[0].upload("long.csv", b"a,b,y\n" + rows)
    assert "30,000 rows" in page.run().sentence
    page.app.file_uploader[0].upload("ragged.csv", b"a,b,y\n" + rows + b"1,2,3,4\n")
    assert "Line 30002" in page.run().errors[0]
