"""A room of simulated phones on one process: how soon a step reaches them, and whether answers count."""

import asyncio
import json
from collections import Counter
from contextlib import AsyncExitStack
from statistics import median, quantiles
from time import perf_counter
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.harness import Server, chromium, report, serving, settle
from benchmarks.student import Student, student

PHONES, STEPS = 300, 8


def open_room(server: Server) -> str:
    """Gives the teacher's cookie, which starts with the room's code."""
    with chromium() as browser:
        page = browser.new_page()
        page.goto(f"{server.url}/room")
        page.get_by_role("button", name="Open a room").click()
        page.get_by_text("0 phones joined").wait_for()
        settle(page)
        return next(each["value"] for each in page.context.cookies() if each["name"] == "splitwood_room")


async def heard(phone: ClientConnection, opening: str) -> tuple[float, str]:
    """When the next message comes that starts so. Parsing it would be the phone's work, not the server's."""
    while not (text := str(await phone.recv())).startswith(opening):
        pass
    return perf_counter(), text


async def move(teacher: Student, number: int, step: int, is_answered: bool) -> None:
    action = {"number": number, "name": "step", "value": str(step)}
    await teacher.run(
        {
            "player": "teacher",
            "actions": [action],
            "wanted": [step],
            "run": teacher.run_name,
            "answered": step if is_answered else None,
        }
    )


async def lecture(port: int, ticket: str, size: int) -> list[float]:
    """Each phone's wait for each step. Then they all answer one question at once."""
    cookie, address = (
        f"splitwood_room={ticket}",
        f"ws://127.0.0.1:{port}/join/{ticket.partition('.')[0]}/socket",
    )
    async with AsyncExitStack() as stack:
        teacher = await stack.enter_async_context(student(port, "grow", f"reveal=1&seed={size}", cookie))
        joining = (connect(f"{address}?phone={seat}", proxy=None, max_size=None) for seat in range(size))
        phones = [await stack.enter_async_context(each) for each in joining]
        waits: list[float] = []
        for step in range(1, STEPS + 1):
            await asyncio.sleep(0.5)
            listening = asyncio.gather(*(heard(phone, f'{{"live":{step},') for phone in phones))
            began = perf_counter()
            await move(teacher, step, step, is_answered=True)
            waits += [1000 * (when - began) for when, _ in await listening]
        if size > 1:
            await vote(teacher, phones)
        return waits


async def vote(teacher: Student, phones: list[ClientConnection]) -> None:
    async def poll_on(phone: ClientConnection, having: str) -> Any:
        while not (poll := json.loads((await heard(phone, '{"live":0,'))[1])["poll"] or {}).get(having):
            pass
        return poll

    async def answer(seat: int, phone: ClientConnection) -> int:
        poll = await poll_on(phone, "id")
        options = range(len(poll["options"]))
        picked = seat % len(options)
        await phone.send(
            json.dumps({"poll": poll["id"], "answer": [int(each == picked) for each in options]})
        )
        await poll_on(phone, "mine")
        return picked

    await move(teacher, STEPS + 1, 0, is_answered=False)
    picks = Counter(await asyncio.gather(*(answer(*each) for each in enumerate(phones))))
    await move(teacher, STEPS + 2, 0, is_answered=True)
    tally = (await poll_on(phones[0], "tally"))["tally"]
    lost = sum(abs(picks[option] - votes) for option, votes in enumerate(tally))
    print(f"    {sum(tally)} of {len(phones)} answers counted, {lost} lost or misplaced")


if __name__ == "__main__":
    with serving() as running:
        cookie = open_room(running)
        lone, many = (asyncio.run(lecture(running.port, cookie, size)) for size in (1, PHONES))
        report(
            f"p95 of {PHONES} phones, beside a lone one's median",
            quantiles(many, n=20)[-1],
            median(lone),
            "ms",
            20,
        )
