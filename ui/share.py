"""The Share menu: a link and its QR code, exports, and adding the screen to a walkthrough."""

import streamlit as st

from core.errors import InputError
from lessons.kit.own_table import OWN, pack
from lessons.kit.playback import Playback, query_text
from lessons.kit.screen import CONTROLS, PROJECTOR, REVEAL, STOP, TOUR, Screen
from lessons.kit.source import DATA, LINKED, TABLE, table_on
from lessons.kit.touring import DRAFT
from render.dot import tree_dot
from render.frame import Frame
from render.handout import as_latex, as_markdown
from render.markup import fine_print
from render.svg import tree_svg
from render.tree_panel import TreePanel
from ui import take_away
from ui.address import write_address
from ui.component import mount
from ui.links import qr_code, reach_notes, reachable
from ui.page import plain_errors
from ui.text import show, warn
from ui.walkthrough.draft import recorder

_PNG_NODES = 300  # past this, a picture is wider than a browser will paint


def menu(playback: Playback) -> None:
    screen = playback.screen
    popover = st.popover("Share", key="share", size="small", on_change="rerun")
    if not popover.open:
        return
    with popover, st.container(width=520):
        with st.container(horizontal=True, gap="medium"):
            for mode in (PROJECTOR, REVEAL):
                if st.toggle(mode.label, screen[mode], help=mode.help) != screen[mode]:
                    screen[mode] = not screen[mode]
                    write_address(screen)  # or the whole run would open the old address again
                    st.rerun()
        link, export, python, record = st.tabs(["Link", "Export", "Python", "Walkthrough"])
        with link:
            _link(playback.name, screen)
        with export, plain_errors():
            _exports(playback.frame())
            take_away.html_file(playback)
        with python:
            take_away.python(playback)
        with record:
            recorder(playback.name, screen)


def _link(page: str, screen: Screen) -> None:
    params = {name: text for name, text in screen.params.items() if name != PROJECTOR.name}
    # A guided tour brings its own table.
    shown = table_on(screen)
    table = shown.table if shown and shown.whose in ("own", "walkthrough") else None
    if table:
        params.pop(TABLE.name, None)
        params[DATA.name] = OWN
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
    if table:
        if st.checkbox("Put my table in the link", help="Anyone who has the link can then read the table."):
            try:
                params |= {TABLE.name: pack(table), DATA.name: LINKED}
            except InputError as error:
                warn(str(error))
        if params[DATA.name] == OWN:
            notes.append("This link needs your file: whoever opens it must first load the same table.")
    address = reachable(st.context.url or f"/{page}")
    notes += reach_notes(address)
    link = address + (f"?{query_text(params)}" if params else "")
    st.code(link, language=None)
    with st.container(horizontal=True):
        qr_code(link, 240 if len(link) < 400 else 400)
        with st.container():
            mount("copy", key="copy", data={"text": link}, width="content")
            show(fine_print(notes))


def _exports(frame: Frame) -> None:
    tree = next((panel.shown for panel in frame.panels(TreePanel) if panel.is_main), None)
    sentence, working = frame.sentence, frame.working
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
        show(fine_print(["This step has no tree or working to export."]))
