"""A lesson's page: its form at the side, and the player."""

from collections.abc import Callable

import streamlit as st

from lessons.kit.playback import Playback
from lessons.kit.screen import CONTROLS, PROJECTOR, STOP, TOUR, Screen
from ui import own_data, share
from ui.address import open_screen, visit, write_address
from ui.browser import meet_browser
from ui.component import mount_hosted
from ui.page import dress_page, form_place, serve_visitor
from ui.room import teacher
from ui.room.bar import show_room_bar
from ui.walkthrough.bar import is_turning, show_bar
from ui.widgets import draw_form, is_fold_open


def run_lesson(name: str, under_form: Callable[[Screen], None] | None = None) -> None:
    """`under_form` draws what only the app has, such as downloads."""
    meet_browser(serve_visitor())
    playback: Playback = st.session_state.setdefault(f"screen-{name}", Playback(name, {}, visit().visitor))
    screen = playback.screen
    visit().enter(name, screen, playback.lesson.opening)
    _catch_up(playback)
    dress_page(name, screen)
    own_data.lend(show_bar(screen))
    own_data.offer(screen)
    room = show_room_bar(playback)
    playback.prepare()
    with form_place(screen):
        draw_form(screen.form)
        if under_form:
            under_form(screen)
    drawn, was_fold_open = _outside_player(screen), is_fold_open()

    @st.fragment
    def play() -> None:
        """A request of the player runs only this."""
        serve_visitor()
        # A request can overtake a click in the form, and then brings that click's news.
        is_outdated = _catch_up(playback) and _outside_player(screen) != drawn
        if is_outdated or is_fold_open() != was_fold_open or is_turning():
            write_address(screen)  # or the whole run would open the old address again
            st.rerun()
        with st.container(key="stage"):
            key = f"player-{name}"

            def take_request() -> None:
                visit().requests.append(st.session_state[key].get("request"))

            mount_hosted(
                "showPlayer", key=key, data=playback.reply().encode(), on_request_change=take_request
            )
            if room:
                teacher.lead(room, playback)
            share.menu(playback)
        write_address(screen)

    play()


def _catch_up(playback: Playback) -> bool:
    """Do what came from the browser, and say whether the screen has changed."""
    before, requests = dict(playback.screen.params), visit().requests
    while requests:
        playback.take(requests[0])
        teacher.hear_beat(playback, requests[0])
        requests.pop(0)  # only now: the run may be cut short, and the next one goes on from here
    visit().take_edits()
    if destination := playback.destination:
        playback.destination = None
        open_screen(*destination)
    if has_changed := playback.screen.params != before:
        playback.prepare()
    return has_changed


def _outside_player(screen: Screen) -> list[object]:
    return [screen.form, *(screen.params.get(each.name) for each in (PROJECTOR, CONTROLS, TOUR, STOP))]
