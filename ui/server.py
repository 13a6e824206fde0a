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
from streamlit import net_util
from streamlit.runtime import Runtime

from render import player
from ui.component import HOSTS, STATIC, hosts_script
from ui.jobs.workers import WORKERS
from ui.memory import give_back, keep_for_good
from ui.room.phones import ROOM_ROUTES
from ui.room.rooms import ROOMS
from ui.sessions import PRESENT, sweep
from ui.sockets import guard_sockets

_SWEEP_SECONDS, _DOWNLOAD_TURNS = 2, 3

# By default an upload of over 1 MB passes through a temporary file. Streamlit refuses any as large as this.
MultiPartParser.spool_max_size = 2**30
# To judge a connection from another site's page, Streamlit would ask a host on the internet for our address.
net_util.get_external_ip = lambda: None  # type: ignore[assignment]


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
    is_elsewhere = session and not Runtime.instance().is_active_session(session)
    return PlainTextResponse(error.detail, 404 if is_elsewhere else 400)


async def _keep_sweeping() -> None:
    # Streamlit drops a download at the end of the second run after it, anyone's. In a class that can be
    # before the browser has fetched it, and on an idle server never. So it goes by the clock instead.
    downloads = Runtime.instance().media_file_mgr
    drop_downloads = downloads.remove_orphaned_files
    downloads.remove_orphaned_files = lambda: None  # type: ignore[method-assign]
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
