"""The web server's other jobs: serving Plotly's script, and keeping uploads off the disk."""

import gzip
from functools import cache

from plotly.offline import get_plotlyjs
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

# By default an upload of over 1 MB passes through a temporary file. Streamlit refuses any as large as this.
MultiPartParser.spool_max_size = 2**30


@cache
def _packed() -> bytes:
    return gzip.compress(get_plotlyjs().encode(), 5)


def _plotly(_: Request) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=86400"}
    return Response(_packed(), headers=headers, media_type="text/javascript")


# A page asks for it beside its own address, which may be under a base path.
ROUTES = [Route("/{base:path}plotly.min.js", _plotly)]
