"""First, Back, Next, Last, Play and a slider. The step is a URL parameter that counts from 1."""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic

import streamlit as st

from ui.fields import Coded, Field, Role
from ui.screen import LAST, Screen

STEP = Coded("step", "Step", 0, Role.POSITION, read=int, write=str)
BEAT = 1.5  # seconds a step, when playing
_PLAYING = "playing"


def playing(page: str) -> bool:
    return bool(st.session_state.get(_PLAYING, ("", 0))[0] == page)


def step_field(steps: int, default: int = 0) -> Field[int]:
    """The step as an index from 0."""

    def read(text: str) -> int:
        if text == LAST:
            return steps - 1
        if not 1 <= int(text) <= steps:
            raise ValueError(text)
        return int(text) - 1

    def write(step: int) -> str:
        return LAST if 0 < step == steps - 1 else str(step + 1)

    return replace(STEP, default=default % steps, read=read, write=write)


def stepper(
    screen: Screen, steps: int, noun: str = "Step", default: int = 0, then: Callable[[], None] | None = None
) -> int:
    """Draw the controls in the page's header, and give the step's index. `then` runs after every move."""
    field, last = step_field(steps, default), steps - 1

    def go(step: int) -> None:
        screen[field] = min(max(step, 0), last)
        if then:
            then()

    def move(by: int) -> None:
        go(screen[field] + by)

    if playing(screen.page):
        _play_on(screen.page, screen[field] == last, lambda: move(1))
    step, is_playing = screen[field], playing(screen.page)
    st.session_state["step-slider"] = step + 1
    with screen.header:
        st.button("First", "step-first", on_click=go, args=(0,), disabled=step == 0, size="small")
        st.button("Back", "step-back", on_click=move, args=(-1,), disabled=step == 0, size="small")
        st.slider(
            noun, 1, max(steps, 2), key="step-slider", format=f"{noun} %d of {steps}", disabled=steps == 1,
            on_change=lambda: go(st.session_state["step-slider"] - 1), label_visibility="collapsed",
        )  # fmt: skip
        st.button(
            "Next", "step-next", on_click=move, args=(1,), disabled=step == last, type="primary", size="small"
        )
        st.button("Last", "step-last", on_click=go, args=(last,), disabled=step == last, size="small")
        if st.button("Pause" if is_playing else "Play", "step-play", disabled=steps == 1, size="small"):
            st.session_state[_PLAYING] = ("" if is_playing else screen.page, monotonic())
            go(0 if step == last else step)
            st.rerun()  # the timer belongs to the whole page
    return step


def _play_on(page: str, is_over: bool, advance: Callable[[], None]) -> None:
    if is_over:
        del st.session_state[_PLAYING]
        st.rerun()
    # The timer's runs look like any other, so only the clock says that a step is due.
    if monotonic() - st.session_state[_PLAYING][1] > 0.7 * BEAT:
        st.session_state[_PLAYING] = (page, monotonic())
        advance()
