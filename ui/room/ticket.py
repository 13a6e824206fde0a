"""Which room this browser controls."""

import secrets
from time import monotonic

import streamlit as st

from ui.component import mount
from ui.room.rooms import ROOMS, Room

_COOKIE = "splitwood_room"


def ticket() -> str:
    """CODE.KEY, from this session or, after a reload, from the browser's cookie. Empty if there is none."""
    text = st.session_state.get(_COOKIE, st.context.cookies.get(_COOKIE))
    return text if isinstance(text, str) else ""


def hold(room: Room | None) -> None:
    st.session_state[_COOKIE] = f"{room.code}.{room.key}" if room else ""


def own_room() -> Room | None:
    code, _, key = ticket().partition(".")
    room = ROOMS.find(code)
    if not (room and secrets.compare_digest(room.key.encode(), key.encode(errors="replace"))):
        return None
    room.attended = monotonic()
    return room


def keep_ticket() -> None:
    """Have the browser remember, or forget, what this session holds."""
    if _COOKIE in st.session_state:
        mount("cookie", key="cookie", data={"name": _COOKIE, "value": ticket()})


def withdraw_tables() -> None:
    """The visitor wants their data off the server. That includes all that their own room was shown."""
    if room := own_room():
        room.withdraw()
