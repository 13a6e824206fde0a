"""The web server's other jobs: the player's scripts, the workers, and sweeping up after visitors."""

import asyncio
import gzip
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from itertools import count
from typing import Any

from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from render import player
from ui.component import HOSTS, STATIC, hosts_script
from ui.jobs.workers import WORKERS
from ui.memory import give_back, keep_for_good
from ui.room.phones import ROOM_ROUTES
from ui.room.rooms import ROOMS
from ui.sessions import PRESENT, sweep
from ui.sockets import guard_sockets
from ui.streamlit_private import (
    ignore_fragments_of_pages_left,
    is_connected,
    never_look_up_our_address,
    never_stop_among_callbacks,
    take_over_dropping_downloads,
)

_SWEEP_SECONDS, _DOWNLOAD_TURNS = 2, 3

# By default an upload of over 1 MB passes through a temporary file. Streamlit refuses any as large as this.
MultiPartParser.spool_max_size = 2**30
never_look_up_our_address()
never_stop_among_callbacks()
ignore_fragments_of_pages_left()


@cache
def _packed(name: str) -> bytes:
    return gzip.compress(
        hosts_script(name).encode() if name in HOSTS else (player.VENDOR / name).read_bytes(), 5
    )


def _script(request: Request) -> Response:
    if (name := request.path_params["name"]) not in (*HOSTS, *player.LIBRARIES):
        return Response(status_code=404)
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=86400"}
    return Response(_packed(name), headers=headers, media_type="text/javascript")


async def _left(request: Request) -> Response:
    """A tab says that it is closing, so its session need not wait for it to come back."""
    first = await anext(request.stream(), b"")
    if presence := PRESENT.get(first.decode(errors="replace")):
        presence.has_left = True
    return Response(status_code=204 if presence else 404)


def _bad_request(request: Request, error: HTTPException) -> Response:
    """An upload for a session of another process is "not found", on which a proxy tries the next one."""
    session = request.path_params.get("session_id")
    is_elsewhere = session and not is_connected(session)
    return PlainTextResponse(error.detail, 404 if is_elsewhere else 400)


async def _keep_sweeping() -> None:
    drop_downloads = take_over_dropping_downloads()
    for turn in count():
        await asyncio.sleep(_SWEEP_SECONDS)
        if turn % _DOWNLOAD_TURNS == 0:
            drop_downloads()
        ROOMS.close_idle()
        if sweep():
            await asyncio.sleep(_SWEEP_SECONDS / 2)  # for a stopped run to let go
            give_back()


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    keep_for_good()
    WORKERS.start()
    sweeping = asyncio.create_task(_keep_sweeping())
    try:
        yield
    finally:
        sweeping.cancel()
        WORKERS.close()


# A page asks for them beside its own address, which may be under a base path.
ROUTES = [
    Route(f"/{{base:path}}{STATIC}/{{name}}", _script),
    Route("/{base:path}splitwood-left", _left, methods=["POST"]),
    *ROOM_ROUTES,
]
MIDDLEWARE = [Middleware(guard_sockets)]
HANDLERS: dict[Any, Any] = {400: _bad_request}
