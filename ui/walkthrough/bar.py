"""Playing a walkthrough. Which one, and how far, are URL parameters like any other."""

from dataclasses import dataclass, replace

import streamlit as st

from lessons.captions import caption
from lessons.kit.own_table import OwnTable
from lessons.kit.screen import STOP, TOUR, Screen
from lessons.walkthrough import Walkthrough, tours
from ui.address import open_screen, visit
from ui.text import show
from ui.walkthrough.draft import DRAFT, draft

_TURN = "walk-turn"


@dataclass(frozen=True)
class _Turn:
    start: tuple[str, int]
    to: int


def playable() -> dict[str, Walkthrough]:
    return tours() | ({DRAFT: draft()} if draft().slides else {})


def play(name: str, index: int = 0) -> None:
    """Open a screen of a walkthrough. It ends the run."""
    slide = playable()[name].slides[index]
    open_screen(slide.page, slide.settings | {TOUR.name: name, STOP.name: str(index + 1)})


def asked_for(screen: Screen) -> tuple[str, int] | None:
    """The walkthrough and the screen in it that the address names."""
    if screen.params.get(TOUR.name) == DRAFT and not draft().slides:
        screen.clear(TOUR, STOP)
        screen.notices.append(
            "This link is to a walkthrough that this browser lacks. Open its saved file under Practice."
        )
    name = screen[replace(TOUR, read=lambda text: list(playable())[list(playable()).index(text)])]
    return (name, screen[replace(STOP, high=len(playable()[name].slides))] - 1) if name else None


def is_turning() -> bool:
    """A click on the bar may come with a request of the player, and then only the player's fragment runs."""
    return _TURN in st.session_state


def show_bar(screen: Screen) -> OwnTable | None:
    """The title, the note and the buttons, if a walkthrough is playing. Gives its screen's table, if any."""
    asked = asked_for(screen)
    # A click is kept until the address has moved, since a message from the browser may cut its run short.
    if (turn := st.session_state.get(_TURN)) and turn.start == asked:
        play(turn.start[0], turn.to)
    st.session_state.pop(_TURN, None)
    if asked is None:
        return None
    name, index = asked
    walkthrough = playable()[name]
    slide, is_last = walkthrough.slides[index], index == len(walkthrough.slides) - 1
    if name != DRAFT and slide.page != visit().page:  # a link from when the tour had other screens
        play(name, index)

    def turn_to(to: int) -> None:
        if 0 <= to < len(walkthrough.slides):
            st.session_state[_TURN] = _Turn((name, index), to)

    with st.container(key="walk", horizontal=True, vertical_alignment="center", gap="xsmall"):
        show(caption(walkthrough, index))
        # While the step has another beat, the player's host takes these two buttons' clicks.
        st.button(
            "Previous", "walk-back", on_click=lambda: turn_to(index - 1), disabled=index == 0, size="small"
        )
        st.button("Continue", "walk-next", on_click=lambda: turn_to(index + 1), type="primary", size="small")
        # The style sheet puts Finish in the place of Continue at the last beat.
        has_finished = is_last and st.button("Finish", "walk-finish", type="primary", size="small")
        if st.button("Leave", "walk-leave", size="small") or has_finished:
            screen.params.clear()
            open_screen("walkthrough", {})
    return slide.table
