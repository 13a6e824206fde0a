"""The menus beside the player: Present, and Share with its link, its exports and the walkthrough."""

import streamlit as st

from core.errors import InputError
from lessons.kit.menus import presenting
from lessons.kit.playback import Playback
from lessons.kit.screen import CONTROLS, Screen
from lessons.kit.sharing import NEEDS_FILE, SHOWS_TABLE, private_table, shared_params
from render.dot import tree_dot
from render.frame import Frame
from render.handout import as_latex, as_markdown
from render.markup import fine_print, query_text
from render.svg import tree_svg
from render.tree_panel import TreePanel
from ui import take_away
from ui.address import link_to
from ui.component import mount
from ui.links import qr_code, reach_notes, reachable
from ui.page import plain_errors
from ui.text import show, warn
from ui.walkthrough.draft import recorder
from ui.widgets import draw_form

_PNG_NODES = 300  # past this, a picture is wider than a browser will paint


def menus(playback: Playback) -> None:
    with st.container(key="menus", horizontal=True, gap="xsmall", width="content"):
        _present(playback.screen)
        _share(playback)


def _present(screen: Screen) -> None:
    popover = st.popover("Present", key="present", size="small", on_change="rerun")
    if popover.open:
        with popover, st.container(width=280):
            draw_form(presenting(screen))
            link_to("room", "Teach a live room, with phones", icon=":material/groups:")


def _share(playback: Playback) -> None:
    screen = playback.screen
    popover = st.popover("Share", key="share", size="small", on_change="rerun")
    if not popover.open:
        return
    with popover, st.container(width=520):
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
    controls = st.segmented_control(
        CONTROLS.label, list(CONTROLS.options), default=screen[CONTROLS],
        format_func=CONTROLS.options.__getitem__,
        required=True, size="small",
    )  # fmt: skip
    params, notes = shared_params(screen, str(controls)), []
    if private_table(screen):
        notes = [NEEDS_FILE]
        if st.checkbox("Put my table in the link", help=SHOWS_TABLE):
            try:
                params, notes = shared_params(screen, str(controls), has_table=True), []
            except InputError as error:
                warn(str(error))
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
