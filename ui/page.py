"""What every page starts with: its settings, its styles, and failures as plain messages."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from lessons.course import TITLES
from lessons.kit.cache import visitor_id
from lessons.kit.fields import Fields
from lessons.kit.jobs import runner
from lessons.kit.playback import failure_message
from lessons.kit.screen import CONTROLS, PROJECTOR, Screen
from render import player
from ui import own_data, worker
from ui.address import visit
from ui.component import asset, mount_hosted
from ui.text import plain


def open_page(page: str, fields: Fields = ()) -> Screen:
    """For a page that is no lesson."""
    serve_visitor()
    screen: Screen = st.session_state.setdefault(f"screen-{page}", Screen(fields, {}, visit().visitor))
    visit().enter(page, screen, {})
    visit().take_edits()
    own_data.lend(None)
    dress_page(page, screen)
    return screen


def serve_visitor() -> None:
    """Every run has a thread of its own, which must be told whose results and jobs these are."""
    visitor_id.set(visit().id)
    runner.set(worker.run)


def dress_page(page: str, screen: Screen) -> None:
    title = TITLES[page] if page == "home" else f"{TITLES[page]} · Splitwood"
    st.set_page_config(title, "🌳", "wide", initial_sidebar_state=264)
    is_bare = screen[PROJECTOR] or screen[CONTROLS] == "hidden"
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
