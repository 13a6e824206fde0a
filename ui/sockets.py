"""What every websocket must pass before the app hears of it."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import get_option

from core import limits


def guard_sockets(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            if not _is_from_our_page(Headers(scope=scope)):
                return await send({"type": "websocket.close"})
            if scope["path"].endswith("/socket"):
                _limit_frames(receive, limits.ROOM_MESSAGE)
        return await app(scope, receive, send)

    return guarded


def _is_from_our_page(headers: Headers) -> bool:
    """Streamlit's own check ignores the port, and covers only its own socket. Browsers send an origin."""
    origin = headers.get("origin")
    if origin is None or not get_option("server.enableCORS"):
        return True
    hosts = (headers.get("host"), headers.get("x-forwarded-host"))
    return urlsplit(origin).netloc in hosts or origin in get_option("server.corsAllowedOrigins")


def _limit_frames(receive: Receive, size: int) -> None:
    """Refuse a long message by its header. Uvicorn has one limit for all sockets, so set this parser's."""
    if parser := getattr(getattr(receive, "__self__", None), "conn", None):
        parser.max_message_size = size
