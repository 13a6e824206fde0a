"""The frame of every page: settings at the side, a header with the stepper, and the stage."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator
from streamlit.logger import get_logger

from core.errors import InputError
from core.explain.worked import Worked
from ui import own_data, share
from ui.component import asset, mount
from ui.course import TITLES
from ui.fields import Fields
from ui.glossary import with_definitions
from ui.screen import CONTROLS, PROJECTOR, Screen
from ui.stepper import BEAT, playing
from ui.text import formulas, plain, show, warn
from ui.walkthrough import player

S = TypeVar("S")

_WINDOW, _ABOVE_PANELS = 768, 196  # pixels
UNEXPECTED = "Splitwood could not show this screen. That is our fault, not yours: your settings are kept."

_BAR = 92  # what a walkthrough's note takes


def run_lesson(
    page: str, fields: Fields, controls: Callable[[Screen], S], stage: Callable[[Screen, S], None]
) -> None:
    """`controls` draws the settings and returns them; `stage` shows them. A step reruns the stage alone."""
    screen = open_page(page, fields)
    if player.show_bar(screen):
        screen.height -= _BAR
    failure = None
    with _settings_place(screen):
        try:
            settings = controls(screen)
        except Exception as error:
            failure = _message(screen, error)

    @st.fragment(run_every=BEAT if playing(page) else None)
    def show_stage() -> None:
        screen.tree, screen.sentence, screen.working = None, "", []
        screen.header = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="header")
        with screen.header:
            page_title(screen)
        if failure:
            st.error(plain(failure))
        else:
            with plain_errors(screen):
                stage(screen, settings)
        with screen.header:
            share.menu(screen)
        for notice in dict.fromkeys(screen.notices):
            with screen.header:
                warn(notice)
        screen.write_address()

    show_stage()


def open_page(page: str, fields: Fields = ()) -> Screen:
    """The styles, the keys and the settings. Pages that are not lessons start with this."""
    screen = Screen(page, fields)
    own_data.lend(None)
    title = TITLES[page] if page == "home" else f"{TITLES[page]} · Splitwood"
    st.set_page_config(title, "🌳", "wide", initial_sidebar_state=264)
    is_bare = screen[PROJECTOR] or screen[CONTROLS] == "hidden"
    styles = asset("page.css") + asset("projector.css") * screen[PROJECTOR] + asset("bare.css") * is_bare
    st.html(f"<style>{styles}</style>")
    height = st.session_state.setdefault("window-height", _WINDOW)
    mount("keys", key="keys", data=height, on_height_change=_take_height)
    screen.height = min(max(height - _ABOVE_PANELS - 20 * screen[PROJECTOR], 440), 900)
    return screen


def page_title(screen: Screen) -> None:
    st.html(f'<h1 class="sw-title">{TITLES[screen.page]}</h1>', width="content")


def _take_height() -> None:
    if isinstance(height := st.session_state["keys"].get("height"), int):
        st.session_state["window-height"] = height


@contextmanager
def _settings_place(screen: Screen) -> Iterator[None]:
    if screen[PROJECTOR] and screen[CONTROLS] != "hidden":
        with st.popover("Settings", key="settings", size="small"):
            yield
    else:
        with st.sidebar:
            yield


def more_settings(label: str = "More settings") -> DeltaGenerator:
    """Where the settings go that few visitors need."""
    return st.expander(label)


@contextmanager
def plain_errors(screen: Screen) -> Iterator[None]:
    """Show a failure as a message, with the settings kept."""
    try:
        yield
    except Exception as error:
        st.error(plain(_message(screen, error)))


def _message(screen: Screen, error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    get_logger(__name__).error("Unexpected failure on /%s", screen.page, exc_info=error)
    return UNEXPECTED


def say(screen: Screen, sentence: str) -> None:
    """The step's one plain sentence. It keeps two lines of room, so that nothing below it jumps."""
    screen.sentence = sentence
    show(Markup('<p class="sw-say" role="status">{}</p>').format(with_definitions(sentence)))


def work(screen: Screen, lines: tuple[Worked, ...] | list[Worked]) -> None:
    """The step's arithmetic, which the Share menu also exports."""
    screen.working += lines
    formulas(lines)
