import asyncio
import operator
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest
from websockets import ConnectionClosed

from benchmarks.classroom import HEAVIEST
from benchmarks.harness import SERVE, free_port, wait_for_port
from benchmarks.student import student
from core import limits
from core.errors import InputError
from lessons.kit.jobs import Job
from splitwood.commands.serve import room_addresses
from ui.jobs.workers import Ticket, Workers


@pytest.fixture
def workers():
    yield (pool := Workers(1))
    pool.close()


def ticket(compute, *arguments, guess=1, **options):
    return Ticket.of(Job("Working", guess, compute, arguments, **options))


def result(workers, ticket):
    assert workers.join(ticket).done.wait(60)
    return ticket.result()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_jobs_take_turns_and_one_that_is_left_ends(workers):
    first, second, third = (workers.join(ticket(time.sleep, 1000 + n)) for n in range(3))
    until(lambda: first.process)
    process = first.process
    assert (second.began, workers.ahead_of(second), workers.ahead_of(third)) == (None, 1, 2)
    workers.end(second)
    workers.leave(first)
    until(lambda: third.began)
    assert process.poll() is not None and second.began is None


@pytest.mark.parametrize("guess", [600, 0.5], ids=["known to be long", "guessed to be short"])
def test_long_jobs_give_way_to_a_short_one_and_start_again(guess):
    workers = Workers(3)
    try:
        long = [workers.join(ticket(time.sleep, 1000 + n, guess=guess)) for n in range(4)]
        until(lambda: sum(bool(each.process) for each in long) == 3)
        oldest = [(each, each.process) for each in workers._running[:2]]
        short = workers.join(ticket(abs, -7))
        until(lambda: workers.review() or short.done.is_set())
        assert short.result() == 7 and all(each.process is process for each, process in oldest)
        until(lambda: sum(bool(each.process) for each in long) == 3)
        assert not any(each.done.is_set() for each in long)
    finally:
        workers.close()


def test_a_job_that_takes_too_much_memory_is_ended_with_advice(workers, monkeypatch):
    monkeypatch.setattr(limits, "JOB_BYTES", 1000)
    job = workers.join(ticket(time.sleep, 1000))
    until(lambda: workers.review() or job.done.is_set())
    with pytest.raises(InputError, match="Try fewer rows"):
        job.result()


def test_a_worker_ends_in_mid_job_when_its_server_is_gone(workers):
    job = workers.join(ticket(time.sleep, 1000))
    until(lambda: job.process and psutil.Process(job.process.pid).num_threads() > 1)
    process = job.process
    process.stdin.close()  # as it does when the server is killed
    assert process.wait(60) == 0


def test_the_next_run_takes_over_the_same_job(workers):
    first = workers.join(ticket(time.sleep, 1000))
    workers.leave(first)
    timer = first.ending
    assert workers.join(ticket(time.sleep, 1000)) is first
    timer.join()
    assert not first.done.is_set()


def test_a_worker_reports_and_outlives_bad_jobs(workers):
    worker = result(workers, ticket(os.getpid))
    assert worker != os.getpid()
    with pytest.raises(InputError, match=r"^no good$"):
        result(workers, ticket(exec, "from core.errors import InputError; raise InputError('no good')"))
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        result(workers, ticket(divmod, 1, 0))
    assert result(workers, ticket(os.getpid)) == worker
    with pytest.raises(InputError, match="lack of memory"):
        result(workers, ticket(os._exit, 1))
    reporting = ticket(operator.methodcaller("__call__", 0.25), reports=True)
    result(workers, reporting)
    assert reporting.share == 0.25


@pytest.mark.skipif(sys.platform == "win32", reason="signals a process group")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM"])
def test_a_server_that_ends_in_a_job_leaves_no_child_and_no_traceback(ending):
    port = free_port()
    server = subprocess.Popen(
        [*SERVE, str(port)], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True
    )

    async def end_it_in_a_job():
        async def ask():
            async with student(port, "bagging", HEAVIEST):
                pytest.fail("The job was too short to be interrupted.")

        asking = asyncio.create_task(ask())
        while not any(child.cpu_times().user > 0.7 for child in psutil.Process(server.pid).children()):
            assert not asking.done()
            await asyncio.sleep(0.05)
        children = psutil.Process(server.pid).children(recursive=True)
        # A terminal's Ctrl-C goes to the whole group.
        (os.killpg if ending == "SIGINT" else os.kill)(server.pid, getattr(signal, ending))
        with pytest.raises(ConnectionClosed):
            await asking
        return children

    try:
        wait_for_port(port, server)
        with ThreadPoolExecutor() as apart:  # Playwright may have this thread's event loop
            children = apart.submit(asyncio.run, end_it_in_a_job()).result()
        output = server.communicate(timeout=30)[0].decode()  # which ends only when the children have
    finally:
        server.kill()
    assert len(children) == 3
    assert output.strip().splitlines() == [f"Splitwood is at http://127.0.0.1:{port}  (Ctrl+C stops it)"]


@pytest.mark.skipif(sys.platform == "win32", reason="uses echo as the browser")
def test_the_browser_opens():
    port = free_port()
    command = [sys.executable, "-m", "splitwood", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"BROWSER": "echo"}) as server:
        watchdog = threading.Timer(60, server.kill)
        watchdog.start()
        lines = [server.stdout.readline() for _ in range(2)]
        watchdog.cancel()
        server.kill()
    assert lines[1].decode() == f"http://127.0.0.1:{port}\n"


def test_the_room_gets_addresses_that_phones_reach(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "192.168.1.20"}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in interfaces.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", dict)
    assert room_addresses() == ["192.168.1.20"]
