"""A view in a notebook: the single file in a frame, and a widget that connects the frame to this kernel.

The frame is ordinary output, so it outlives the kernel in a saved or converted notebook.
"""

import sys
from importlib.util import find_spec
from secrets import token_hex
from time import perf_counter
from typing import Any

from markupsafe import Markup

from lessons.export import recorded
from lessons.kit.menus import settings_menu
from lessons.kit.playback import Playback
from render.markup import tag
from render.player import LIBRARIES
from render.standalone import FOLDER, packed_library, player_page
from render.still import still

_SAVED_STEPS, _SAVING_SECONDS = 100, 1.0  # so that a cell neither waits nor fills the notebook
_HEIGHT = 620  # pixels
_NOT_RUNNING = "A saved view: it steps, but its controls need this cell to be run."
_NO_KERNEL = "It steps, but its controls need Jupyter or the app."
_NO_EXTRA = (
    "It steps, but its controls need anywidget: install Splitwood's notebook extra, "
    "or run %pip install anywidget, and then restart Jupyter."
)


def shown(playback: Playback) -> dict[str, str]:
    """The output, by media type."""
    is_marimo = "marimo" in sys.modules and sys.modules["marimo"].running_in_notebook()
    name, can_connect = f"splitwood-{token_hex(8)}", not is_marimo and find_spec("anywidget") is not None
    lack = _NO_KERNEL if is_marimo else _NOT_RUNNING if can_connect else _NO_EXTRA
    note = tag("p", tag("span", lack, kind="sw-offline"))
    document = player_page(playback.title, [recorded(playback, _saved_steps(playback))], note, kernel=name)
    if can_connect:
        _connect(name, playback)
    style = f"width:100%;height:{_HEIGHT}px;border:0"
    frame = tag("iframe", name=name, title=playback.title, srcdoc=document, style=style)
    if is_marimo:  # which always shows the frame, and would show the still as well
        return {"text/html": str(frame)}
    # A notebook that is not trusted loses its frames and its styles, and then shows the still.
    hiding = tag("style", Markup(f'iframe[name="{name}"] + div {{ display: none }}'))
    return {"text/html": str(tag("div", frame, tag("div", still(playback.frame())), hiding))}


def _saved_steps(playback: Playback) -> list[int]:
    """The step in view and the last, then those nearest the one in view."""
    shown, last, began = playback.step, playback.steps - 1, perf_counter()
    nearest = sorted(range(playback.steps), key=lambda step: (step not in (shown, last), abs(step - shown)))
    saved = []
    for step in nearest[:_SAVED_STEPS]:
        playback.whole_reply([step])  # frames are remembered, so this is not done twice
        saved.append(step)
        if len(saved) > 1 and perf_counter() - began > _SAVING_SECONDS:
            break
    return saved


def _connect(name: str, playback: Playback) -> None:
    import anywidget
    import traitlets
    from IPython import get_ipython
    from IPython.display import display

    if not hasattr(get_ipython(), "kernel"):
        return

    class Bridge(anywidget.AnyWidget):
        _esm = (FOLDER / "bridge.js").read_text(encoding="utf-8")
        kernel = traitlets.Unicode(name).tag(sync=True)

    def answer(bridge: Bridge, message: dict[str, Any], buffers: object) -> None:
        if "hello" in message:
            # The widget lives on without its output, which in a saved notebook would only be an error.
            output.update({"text/plain": ""}, raw=True)
        bridge.send(answer_to(message, playback) | {"frame": message.get("frame")})

    bridge = Bridge()
    bridge.on_msg(answer)
    view = {"version_major": 2, "version_minor": 1, "model_id": bridge.model_id}
    output = display(  # type: ignore[no-untyped-call]
        {"application/vnd.jupyter.widget-view+json": view, "text/plain": ""}, raw=True, display_id=True
    )


def answer_to(message: dict[str, Any], playback: Playback) -> dict[str, str]:
    if (library := message.get("library")) in LIBRARIES:
        return {"library": library, "packed": packed_library(library)}
    playback.menus = settings_menu
    playback.take(message.get("request"))
    if playback.destination:
        page, playback.destination = playback.destination[0], None
        playback.screen.notices[:] = [
            f'That opens another lesson. Here, use splitwood.lesson("{page}", ...).'
        ]
    return {"reply": playback.reply()}
