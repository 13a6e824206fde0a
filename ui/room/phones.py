"""The routes that phones use: a page with the player alone, and a websocket. No Streamlit script runs."""

import asyncio
import json
from contextlib import suppress
from functools import lru_cache
from time import monotonic

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from core import limits
from core.errors import InputError
from lessons.common.class_ensemble import student_frame
from render.frame import Frame
from render.markup import tag
from render.parts import as_json, digest, joined
from ui.component import STATIC, asset, hosts_script
from ui.room.rooms import ROOMS, Poll, Programme, Room
from ui.room.screens import phone_reply

NO_ROOM = (
    "There is no such room. It has been closed, or the server has been restarted, or the code is mistyped. "
    "Ask your teacher for the current one."
)
_BURST = 4  # seconds' worth of messages that may come at once
_PAGE = Markup(
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>Splitwood</title>'
    '<link rel="icon" href="data:,"><meta name="viewport" content="width=device-width, initial-scale=1">'
    "<style>{}</style><main>{}</main></html>"
)


async def _page(request: Request) -> Response:
    """For a room that is not here it says 404, on which a proxy tries its next process."""
    address = f"../{STATIC}/phone.js?v={digest(hosts_script('phone.js'))}"
    is_here = ROOMS.find(request.path_params["code"])
    inside = tag("script", type="module", src=address, data_gone=NO_ROOM) if is_here else tag("p", NO_ROOM)
    page = _PAGE.format(Markup(asset("phone.css")), inside)
    return HTMLResponse(
        page, 200 if is_here else 404, {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer"}
    )


class Phone:
    """One connection. It is always sent the latest state, so nothing piles up for a slow phone."""

    def __init__(self, socket: WebSocket, room: Room, seat: int) -> None:
        self.socket, self.room, self.seat = socket, room, seat
        self.looks_at: int | None = None  # an earlier step
        self.changed, self.sent = asyncio.Event(), ""
        self.allowance, self.heard = float(_BURST * limits.ROOM_RATE), monotonic()

    async def serve(self) -> None:
        loop = asyncio.get_running_loop()

        def alarm() -> None:
            loop.call_soon_threadsafe(self.changed.set)

        self.room.listeners[alarm] = self.seat
        telling = asyncio.create_task(self._keep_telling())
        try:
            while (message := await self.socket.receive())["type"] == "websocket.receive":
                text = message.get("text")
                if text is None or len(text) > limits.ROOM_MESSAGE:
                    return await self.socket.close(1003 if text is None else 1009)
                self.take(text)
                await self._pace()
        finally:
            del self.room.listeners[alarm]
            telling.cancel()

    async def _pace(self) -> None:
        """A phone that sends too fast is heard more slowly, so its last answer still counts."""
        now = monotonic()
        self.allowance = (
            min(self.allowance + (now - self.heard) * limits.ROOM_RATE, _BURST * limits.ROOM_RATE) - 1
        )
        self.heard = now
        if self.allowance < 0:
            await asyncio.sleep(-self.allowance / limits.ROOM_RATE)

    def take(self, text: str) -> None:
        poll = self.room.programme.poll
        with suppress(ValueError):
            match json.loads(text):
                case {"look": int() | None as step}:
                    self.looks_at = step
                case {"poll": name, "answer": weights} if poll and name == poll.id:
                    poll.take(self.seat, weights)
        self.changed.set()

    async def _keep_telling(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # it has gone meanwhile
            while not self.room.ending:
                self.changed.clear()
                await self.socket.send_text(self.news())
                await self.changed.wait()
            await _end(self.socket, self.room.ending)

    def news(self) -> str:
        programme = self.room.programme
        screen, showing, poll = self._screen(programme), programme.showing, programme.poll
        news = {
            "live": as_json(showing.step if showing else 0),
            "seen": as_json(sorted(showing.replies) if showing else []),
            "poll": as_json(poll and _poll_news(poll, self.seat)),
            "screen": "null" if screen == self.sent else screen,
        }
        self.sent = screen
        return joined(news)

    def _screen(self, programme: Programme) -> str:
        if ensemble := programme.ensemble:
            member, row = ensemble.simulated + self.seat, len(ensemble.polls) - 1
            return phone_reply(student_frame(ensemble.exercise, member, row), title="You are the ensemble")
        return programme.showing.reply(self.looks_at) if programme.showing else _words(programme.words)


@lru_cache(8)
def _words(words: str) -> str:
    return phone_reply(Frame(words))


def _poll_news(poll: Poll, seat: int) -> dict[str, object]:
    news = {
        "id": poll.id,
        "options": poll.options,
        "takesShares": poll.takes_shares,
        "mine": poll.answers.get(seat),
    }
    return news | ({"right": poll.right, "tally": poll.tally} if poll.is_revealed else {})


async def _end(socket: WebSocket, reason: str) -> None:
    await socket.send_text(as_json({"ending": reason}))
    await socket.close()


async def _socket(socket: WebSocket) -> None:
    room, secret = ROOMS.find(socket.path_params["code"]), socket.query_params.get("phone", "")[:64]
    if not room or not secret:
        return await socket.send_denial_response(Response(status_code=404))
    await socket.accept()
    try:
        seat = room.seat(secret)
    except InputError as error:
        return await _end(socket, str(error))
    return await Phone(socket, room, seat).serve()


ROOM_ROUTES = [
    Route("/{base:path}join/{code}", _page),
    WebSocketRoute("/{base:path}join/{code}/socket", _socket),
]
