"""A lesson's page: its form at the side, and the player."""

from collections.abc import Callable
from contextlib import nullcontext

import streamlit as st

from lessons.contents import LESSONS
from lessons.kit.playback import Playback
from lessons.kit.screen import CONTROLS, PROJECTOR, REVEAL, STOP, TOUR, Screen
from lessons.kit.source import table_on
from lessons.kit.touring import DRAFT, playing
from ui import share
from ui.address import open_screen, visit, write_address
from ui.browser import meet_browser, tell_browser
from ui.component import mount_hosted
from ui.page import dress_page, form_place, offer_to_unproject, serve_visitor
from ui.room import teacher
from ui.room.bar import show_room_bar
from ui.streamlit_private import DeltaGenerator, has_overtaken_a_widget, sent_values
from ui.widgets import draw_form


def run_lesson(
    name: str,
    under_form: Callable[[Screen], None] | None = None,
    beside: Callable[[Screen], DeltaGenerator] | None = None,
) -> None:
    """`under_form` and `beside` draw what only the app has. The latter gives the player's place."""
    meet_browser(serve_visitor())
    playback: Playback = st.session_state.setdefault(f"screen-{name}", Playback(name, {}, visit().visitor))
    screen, key = playback.screen, f"player-{name}"
    with visit().turn:
        visit().enter(name, screen, playback.lesson.opening)
        _catch_up(playback)
        stop = playing(screen)
        if stop and stop.name != DRAFT and stop.slide.page != name:  # from when the tour had other screens
            open_screen(*stop.address)
        dress_page(name, screen)
        visit().is_on_own_table = name == "data" or table_on(screen) is not None
        room = show_room_bar(playback) if name in LESSONS else None
        if name not in LESSONS:
            offer_to_unproject(screen)
        place = beside(screen) if beside else nullcontext()
        playback.prepare()
        with form_place(screen):
            draw_form(screen.form)
            if under_form:
                under_form(screen)
        drawn = _outside_player(screen)

    def take_request() -> None:
        match sent_values(key):
            case [*_, {"request": request}] if visit().page == name:
                visit().request = request

    @st.fragment
    def play() -> None:
        """A request of the player runs only this."""
        serve_visitor()
        with visit().turn:
            # A request can overtake a click in the form, and then brings that click's news.
            _catch_up(playback)
            if _outside_player(screen) != drawn or has_overtaken_a_widget():
                write_address(screen)  # or the whole run would open the old address again
                st.rerun()
            tell_browser(screen)
            with st.container(key="stage"):
                reply = playback.reply().encode()
                mount_hosted("showPlayer", key=key, data=reply, on_request_change=take_request)
                if room:
                    teacher.lead(room, playback)
                if name in LESSONS:
                    share.menus(playback)
            write_address(screen)

    with place:
        play()


def _catch_up(playback: Playback) -> None:
    if request := visit().take_events():
        teacher.hear_beat(playback, request)
    if destination := playback.destination:
        playback.destination = None
        open_screen(*destination)


def _outside_player(screen: Screen) -> list[object]:
    return [
        screen.form,
        *(screen.params.get(each.name) for each in (PROJECTOR, REVEAL, CONTROLS, TOUR, STOP)),
    ]
