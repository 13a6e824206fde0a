"""The teacher's side: which room this browser controls, and what its phones get of the screen."""

import secrets
from time import monotonic

import streamlit as st

from core.errors import InputError
from lessons.common.class_ensemble import CLASS
from lessons.kit.playback import Playback
from lessons.kit.screen import CONTROLS, PROJECTOR, REVEAL, STEP, Screen
from lessons.kit.source import TABLE
from render.frame import Frame
from ui import own_data
from ui.address import visit
from ui.component import mount
from ui.room.rooms import ROOMS, UNSHARED, Poll, Programme, Room
from ui.room.screens import Showing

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


def unshared_table(room: Room, screen: Screen) -> str | None:
    """The name of the teacher's own table, if that is on screen and phones may not see it."""
    if not visit().is_on_own_table or own_data.is_from_tour(screen):
        return None
    table = own_data.table_of(screen)
    name = table.token if table else screen.params.get(TABLE.name, "")
    return None if name in room.shared_tables else name


def offer_answers(room: Room | None) -> None:
    """Give /combine the class's latest answers."""
    visitor, ensemble = visit().visitor, room and room.ensemble
    if not ensemble:
        visitor.memory.pop(CLASS, None)
    elif has_news(room) or CLASS not in visitor.memory:
        st.session_state["class-news"] = _news(room)
        visitor.memory[CLASS] = ensemble.answers()
        visitor.attempt += 1  # the same address now has other frames


def has_news(room: Room | None) -> bool:
    return bool(_news(room) != st.session_state.get("class-news"))


def _news(room: Room | None) -> object:
    poll = room.ensemble.polls[-1] if room and room.ensemble else None
    return poll and (poll.id, poll.is_revealed, dict(poll.answers))


def is_class_view(playback: Playback) -> bool:
    return playback.name == "combine" and playback.screen.params.get("view") == CLASS


def _position(playback: Playback) -> tuple[object, ...]:
    settings = sorted(pair for pair in playback.screen.params.items() if pair[0] != STEP.name)
    table = playback.screen.visitor.table
    return playback.name, playback.step, table and table.token, *settings


def _subject(playback: Playback) -> tuple[object, ...]:
    """The same words on other data or settings are another question. How it is shown makes no difference."""
    screen = playback.screen.without([STEP, REVEAL, PROJECTOR, CONTROLS, *playback.run.view.selection])
    table = screen.visitor.table
    return playback.name, playback.step, table and table.token, *sorted(screen.params.items())


def beat_led(room: Room, playback: Playback) -> str:
    """The beat that phones show, as ui/web/host.js names it. Empty if the teacher has left that screen."""
    showing = room.programme.showing
    for is_asking in (True, False):
        if showing and showing.name == (_position(playback), is_asking):
            return beat_name(playback, playback.step, is_asking)
    return ""


def beat_name(playback: Playback, step: int, is_asking: bool) -> str:
    return f"{playback.run_name}/{step}/{'asking' if is_asking else 'answered'}"


def hear_beat(playback: Playback, request: object) -> None:
    """A step's answer is out only once the teacher's player says that it shows it, in this very run."""
    match request:
        case {"answered": int(step), "run": run} if step == playback.step and run == playback.run_name:
            st.session_state["room-answered"] = _position(playback)
        case {"answered": _}:
            st.session_state["room-answered"] = None


def lead(room: Room, playback: Playback) -> None:
    """Put the teacher's screen on the phones."""
    if is_class_view(playback) and room.ensemble:
        return room.show(Programme(ensemble=room.ensemble, poll=room.ensemble.polls[-1]))
    if unshared_table(room, playback.screen) is not None or playback.failure:
        return room.show(UNSHARED)
    position = _position(playback)
    is_asking = playback.screen[REVEAL] and st.session_state.get("room-answered") != position
    if room.programme.showing and room.programme.showing.name == (position, is_asking):
        return None
    try:
        frame = playback.frame()
    except InputError:
        return room.show(UNSHARED)
    poll = None
    if question := frame.question and (is_asking or room.programme.poll) and frame.question():
        right = list(map(int, question.right))
        asked = (*_subject(playback), question.text, *question.options, *right)
        poll = room.poll(
            asked, (lambda: Poll(question.options, right)) if is_asking and question.options else None
        )
        frame = Frame(question.text, question.stage) if is_asking else frame
    if poll and not is_asking:
        poll.is_revealed = True
    showing = Showing.of((position, is_asking), playback, frame, visit().id)
    return room.show(Programme(showing=showing, poll=poll))
