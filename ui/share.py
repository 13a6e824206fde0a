"""The Share menu: a link and its QR code, exports, and adding the screen to a walkthrough."""

import io
from urllib.parse import urlencode, urlsplit

import streamlit as st

from core.errors import InputError
from render.dot import tree_dot
from render.handout import as_latex, as_markdown
from render.svg import tree_svg
from ui import own_data
from ui.component import mount
from ui.screen import CONTROLS, PROJECTOR, STOP, TOUR, Screen
from ui.source import DATA, LINKED, TABLE
from ui.text import fine_print, show, warn
from ui.walkthrough.draft import DRAFT, recorder

_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")
_PNG_NODES = 300  # past this, a picture is wider than a browser will paint


def menu(screen: Screen) -> None:
    popover = st.popover("Share", key="share", size="small", on_change="rerun")
    if not popover.open:
        return
    with popover, st.container(width=520):
        was_projecting = screen[PROJECTOR]
        if st.toggle(PROJECTOR.label, was_projecting, help=PROJECTOR.help) != was_projecting:
            screen[PROJECTOR] = not was_projecting
            st.rerun()  # the whole page changes, not only the stage
        link, export, record = st.tabs(["Link", "Export", "Walkthrough"])
        with link:
            _link(screen)
        with export:
            _exports(screen)
        with record:
            recorder(screen)


def _link(screen: Screen) -> None:
    params = {name: text for name, text in screen.params.items() if name != PROJECTOR.name}
    if params.get(TOUR.name) == DRAFT:  # nobody else has that walkthrough
        params = {name: text for name, text in params.items() if name not in (TOUR.name, STOP.name)}
    controls = st.segmented_control(
        CONTROLS.label, list(CONTROLS.options), default=screen[CONTROLS],
        format_func=CONTROLS.options.__getitem__,
        required=True, size="small",
    )  # fmt: skip
    params[CONTROLS.name] = str(controls)
    if controls == CONTROLS.default:
        del params[CONTROLS.name]
    notes = []
    if params.get(DATA.name) != LINKED and DATA.name in params:
        params.pop(TABLE.name, None)
    if params.get(DATA.name) == own_data.OWN and (table := own_data.current()):
        if st.checkbox("Put my table in the link", help="Anyone who has the link can then read the table."):
            try:
                params |= {TABLE.name: own_data.pack(table), DATA.name: LINKED}
            except InputError as error:
                warn(str(error))
        if params[DATA.name] == own_data.OWN:
            notes.append("This link needs your file: whoever opens it must first load the same table.")
    address = st.context.url or f"/{screen.page}"
    if urlsplit(address).hostname in _THIS_COMPUTER:
        notes.append(
            "This address works on this computer only. To serve a room, "
            "start with --address 0.0.0.0 and open Splitwood by the computer's name."
        )
    link = address + (f"?{urlencode(params, safe=',:')}" if params else "")
    st.code(link, language=None)
    with st.container(horizontal=True):
        _qr_code(link)
        show(fine_print(notes))


def _qr_code(link: str) -> None:
    import segno

    try:
        code = segno.make_qr(link, error="l")
    except segno.DataOverflowError:
        show(fine_print(["This link is too long for a QR code."]))
        return
    picture = io.BytesIO()
    code.save(picture, kind="png", scale=8)
    st.image(picture.getvalue(), width=240 if len(link) < 400 else 400, alt="QR code of the link")


def _exports(screen: Screen) -> None:
    tree, sentence, working = screen.tree, screen.sentence, screen.working
    files = {}
    if tree:
        files["Tree as SVG"] = ("tree.svg", "image/svg+xml", lambda: tree_svg(tree))
        files["Tree as DOT"] = ("tree.dot", "text/vnd.graphviz", lambda: tree_dot(tree))
    if sentence:
        files["Step as LaTeX"] = ("step.tex", "application/x-tex", lambda: as_latex(sentence, working))
        files["Step as Markdown"] = ("step.md", "text/markdown", lambda: as_markdown(sentence, working))
    with st.container(horizontal=True):
        for label, (name, kind, make) in files.items():
            st.download_button(label, make, name, kind, on_click="ignore")
        if tree and tree.nodes <= _PNG_NODES:
            mount("png", key="png", data=tree_svg(tree), width="content")
    if tree and tree.nodes > _PNG_NODES:
        show(fine_print([f"A tree of over {_PNG_NODES} nodes is too wide for a PNG. Use the SVG."]))
    if not files:
        show(fine_print(["This screen has nothing to export."]))
