import time
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from dataclasses import dataclass
from threading import Event

import numpy as np
import pytest

from core.data import catalog
from lessons.kit import cache
from lessons.kit.cache import Store, on_waiting, remembered, visitor_id
from lessons.kit.own_table import OwnTable, pack, unpack
from lessons.kit.source import Source

MB = 1_000_000


@pytest.fixture(autouse=True)
def store(monkeypatch):
    monkeypatch.setattr(cache, "STORE", Store(100 * MB))
    return cache.STORE


def as_visitor(name, look_up, *arguments):
    return Context().run(lambda: visitor_id.set(name) and look_up(*arguments))


def counted(compute):
    asked = []
    return remembered(lambda key: asked.append(key) or compute(key)), asked


def test_a_class_that_asks_at_once_shares_one_computation():
    look_up, asked = counted(lambda source: time.sleep(0.1) or 49)  # the others arrive while it works
    with ThreadPoolExecutor(60) as students:
        answers = students.map(lambda seat: as_visitor(str(seat), look_up, Source("iris")), range(60))
        assert list(answers) == [49] * 60
    assert len(asked) == 1


def test_one_who_waits_hears_of_it_and_takes_over_from_one_who_leaves(monkeypatch):
    monkeypatch.setattr(cache, "_PATIENCE", 0.01)
    has_begun, is_waited_for, heard = Event(), Event(), []

    @remembered
    def work(source):
        if has_begun.is_set():
            return "done"
        has_begun.set()
        is_waited_for.wait()
        raise KeyboardInterrupt

    def wait():
        on_waiting.set(lambda is_waiting: heard.append(is_waiting) or is_waited_for.set())
        return work(Source("iris"))

    with ThreadPoolExecutor(2) as visitors:
        visitors.submit(work, Source("iris"))
        has_begun.wait()
        assert visitors.submit(wait).result() == "done"
    assert (heard[0], heard[-1]) == (True, False)


@dataclass(frozen=True)
class Setup:
    sources: tuple


OWN = OwnTable(catalog.load("tan_loan"))


@pytest.mark.parametrize(
    ("key", "computations"),
    [
        (Source("iris"), 1),
        (Setup((Source("iris"),)), 1),
        (Source("link", table=unpack(pack(OWN))), 1),
        (Source("own", table=OWN), 2),
        (Source("link", table=OWN), 2),  # lent by a walkthrough
        (Setup((Source("iris"), Source("own", table=OWN))), 2),
        ("a typed table", 2),
    ],
)
def test_a_result_is_shared_only_if_its_key_says_so(key, computations):
    look_up, asked = counted(str)
    for name in ("Ann", "Bo", "Ann"):
        as_visitor(name, look_up, key)
    assert len(asked) == computations


def test_only_the_latest_results_that_fit_are_kept(store):
    look_up, asked = counted(lambda n: bytes(int(4.9 * MB)))  # 20 fit
    for n in (*range(20), 0, 20, 0, 1):
        look_up(n)
    assert asked == [*range(21), 1]
    assert 20 * 4.9 * MB <= store.bytes <= 100 * MB


def test_a_few_huge_results_stay_within_double(store):
    look_up, asked = counted(lambda n: np.zeros(60 * MB, np.uint8))
    for n in (0, 1, 2, 0, 3, 1):
        look_up(n)
        assert store.bytes <= 200 * MB
    assert asked == [0, 1, 2, 3, 1]


def test_an_array_counts_once_however_many_results_hold_it(store):
    rows = np.zeros(MB)
    look_up = remembered(lambda n: {"part": rows[n:]})
    for n in range(5):
        look_up(n)
    assert store.bytes == pytest.approx(8 * MB, rel=0.01)


def test_results_go_with_their_visitor_or_when_nobody_uses_them(store):
    look_up, asked = counted(lambda key: bytes(MB))
    for name, key in (("Ann", "own"), ("Bo", "own"), ("Ann", Source("iris"))):
        as_visitor(name, look_up, key)
    store.forget("Ann")
    store.drop_unused(3600)
    assert store.bytes == pytest.approx(2 * MB, rel=0.01)
    as_visitor("Bo", look_up, "own")
    assert len(asked) == 3
    store.drop_unused(0)
    assert store.bytes == 0


def test_small_quick_results_take_a_quarter_and_do_not_push_out_others(store, monkeypatch):
    monkeypatch.setattr(cache, "_SLIGHT_SECONDS", 60)
    look_up, asked = counted(lambda key: np.ones(10 * MB if key == "large" else MB, dtype=np.uint8))
    look_up("large")
    with monkeypatch.context() as patch:
        patch.setattr(cache, "_SLIGHT_SECONDS", 0)
        look_up("slow")
    for key in range(200):
        look_up(key)
        look_up("in use")
    assert 35 * MB < store.bytes <= 36.1 * MB
    asked.clear()
    for key in ("large", "slow", "in use", 199, 0):
        look_up(key)
    assert asked == [0]
