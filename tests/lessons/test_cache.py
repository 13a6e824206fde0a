import time
from concurrent.futures import ThreadPoolExecutor

from ui.cache import remembered


def test_a_class_that_asks_at_once_shares_one_computation():
    asked = []

    @remembered(2)
    def square(n):
        asked.append(n)
        time.sleep(0.1)  # so that the others arrive while it works
        return n * n

    with ThreadPoolExecutor(60) as students:
        assert list(students.map(square, [7] * 60)) == [49] * 60
    assert asked == [7]


def test_only_the_latest_results_are_kept():
    asked = []
    look_up = remembered(2)(lambda n: asked.append(n))
    for n in (1, 2, 1, 3, 1, 2):
        look_up(n)
    assert asked == [1, 2, 3, 2]
