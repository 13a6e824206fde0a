"""The web server's other jobs: serving the player's scripts, and keeping uploads off the disk."""

import gzip
from functools import cache

from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from render import player
from ui.component import STATIC, host_script

# By default an upload of over 1 MB passes through a temporary file. Streamlit refuses any as large as this.
MultiPartParser.spool_max_size = 2**30


@cache
def _packed(name: str) -> bytes:
    return gzip.compress(
        host_script().encode() if name == "host.js" else (player.VENDOR / name).read_bytes(), 5
    )


def _script(request: Request) -> Response:
    if (name := request.path_params["name"]) not in ("host.js", *player.LIBRARIES):
        return Response(status_code=404)
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=86400"}
    return Response(_packed(name), headers=headers, media_type="text/javascript")


# A page asks for them beside its own address, which may be under a base path.
ROUTES = [Route(f"/{{base:path}}{STATIC}/{{name}}", _script)]
