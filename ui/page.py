"""What every page starts with: its settings, its styles, and failures as plain messages."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from lessons.contents import TITLES
from lessons.kit.cache import on_waiting, visitor_id
from lessons.kit.events import Edit
from lessons.kit.fields import Fields
from lessons.kit.frames import failure_message
from lessons.kit.jobs import runner
from lessons.kit.screen import CONTROLS, PROJECTOR, TOUR, Screen
from lessons.walkthrough import tours
from render import player
from ui.address import carry, visit
from ui.browser import meet_browser
from ui.component import asset, mount_hosted
from ui.jobs.waiting import Waiting
from ui.streamlit_private import DeltaGenerator
from ui.text import plain


def open_page(page: str, fields: Fields = ()) -> Screen:
    """For a page that is no lesson."""
    meet_browser(serve_visitor())
    screen: Screen = st.session_state.setdefault(f"screen-{page}", Screen(fields, {}, visit().visitor))
    visit().enter(page, screen, {})
    visit().take_events()
    visit().is_on_own_table = False
    dress_page(page, screen)
    offer_to_unproject(screen)
    return screen


def offer_to_unproject(screen: Screen) -> None:
    """For a page that has no Present menu."""
    if screen[PROJECTOR]:
        st.button("Leave projector mode", "unproject", on_click=_unproject, args=(screen,), size="small")


def _unproject(screen: Screen) -> None:
    visit().edits.append(Edit("unproject", lambda: screen.clear(PROJECTOR)))
    carry(PROJECTOR.name, PROJECTOR.text(False))


def serve_visitor() -> Waiting:
    """Every run has a thread of its own, which must be told whose results and jobs these are."""
    visitor_id.set(visit().id)
    waiting = Waiting()
    runner.set(waiting.run)
    on_waiting.set(waiting.share_a_result)
    return waiting


def _has_no_sidebar(screen: Screen) -> bool:
    """In a guided tour, the settings would name what it has not yet taught."""
    return screen[PROJECTOR] or screen.params.get(TOUR.name) in tours()


def form_place(screen: Screen) -> DeltaGenerator:
    if _has_no_sidebar(screen) and screen[CONTROLS] != "hidden":
        return st.popover("Settings", key="settings", size="small")
    return st.sidebar


def dress_page(page: str, screen: Screen) -> None:
    title = TITLES[page] if page == "home" else f"{TITLES[page]} · Splitwood"
    st.set_page_config(title, "🌳", "wide", initial_sidebar_state=264)
    is_bare = _has_no_sidebar(screen) or screen[CONTROLS] == "hidden"
    styles = asset("page.css") + asset("projector.css") * screen[PROJECTOR] + asset("bare.css") * is_bare
    st.html(f"<style>{player.word_styles()}{styles}</style>")
    mount_hosted("watchPage", key="page", on_wake_change=lambda: None)


def page_title(page: str) -> None:
    st.html(f'<h1 class="sw-title">{TITLES[page]}</h1>', width="content")


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show a failure as a message, with the settings kept."""
    try:
        yield
    except Exception as error:
        st.error(plain(failure_message(error)))
