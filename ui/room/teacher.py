"""The teacher's side: what a room's phones get of the screen."""

import streamlit as st

from core.errors import InputError
from lessons.common.class_ensemble import CLASS
from lessons.kit.playback import Playback
from lessons.kit.screen import CONTROLS, PROJECTOR, REVEAL, STEP, Screen
from lessons.kit.source import table_on
from lessons.walkthrough import tours
from render.frame import Frame
from ui.address import visit
from ui.room.rooms import UNSHARED, Programme, Room
from ui.room.screens import Showing
from ui.room.ticket import own_room


def _private_table(screen: Screen) -> str | None:
    """The token of the table on screen, unless everybody has that table."""
    shown = table_on(screen)
    table = shown.table if shown else None
    public = {each.token for tour in tours().values() for each in tour.tables}
    return table.token if table and table.token not in public else None


def unshared_table(room: Room, screen: Screen) -> str | None:
    """The token of the table on screen, if phones may not see it."""
    table = _private_table(screen)
    return None if table in room.shared_tables else table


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
    selection = (playback.screen.params.get(each.name) for each in playback.run.view.selection)
    return playback.run_name, playback.step, *selection


def _subject(playback: Playback) -> tuple[object, ...]:
    """The same words on other data or settings are another question. How it is shown makes no difference."""
    screen = playback.screen.without([STEP, REVEAL, PROJECTOR, CONTROLS, *playback.run.view.selection])
    return playback.name, _private_table(screen), *sorted(screen.params.items())


def beat_led(room: Room, playback: Playback) -> str:
    """The beat that phones show, as ui/web/host.js names it. Empty if the teacher has left that screen."""
    showing = room.programme.showing
    for is_asking in (True, False):
        if showing and showing.beat == (_position(playback), is_asking):
            return beat_name(playback, playback.step, is_asking)
    return ""


def beat_name(playback: Playback, step: int, is_asking: bool) -> str:
    return f"{playback.run_name}/{step}/{'asking' if is_asking else 'answered'}"


def hear_beat(playback: Playback, request: object) -> None:
    """A step's answer is out only once the teacher's player says that it shows it, in this very run."""
    if isinstance(request, dict) and "answered" in request and (room := own_room()):
        is_this_step = (request.get("run"), request["answered"]) == (playback.run_name, playback.step)
        room.answered = (_subject(playback), playback.run_name, playback.step) if is_this_step else None


def lead(room: Room, playback: Playback) -> None:
    """Put the teacher's screen on the phones."""
    if is_class_view(playback):
        own = room.ensemble
        room.show(Programme("", None, own, own.polls[-1], own.is_private) if own else UNSHARED)
        return
    if room.answered != (_subject(playback), playback.run_name, playback.step):
        room.answered = None
    try:
        is_hidden = playback.failure or unshared_table(room, playback.screen)
        room.show(UNSHARED if is_hidden else _programme(room, playback))
    except InputError:
        room.show(UNSHARED)


def _programme(room: Room, playback: Playback) -> Programme:
    is_asking = playback.screen[REVEAL] and not room.answered
    beat, subject, before = (_position(playback), is_asking), _subject(playback), room.programme
    if before.showing and (before.showing.beat, before.showing.run) == (beat, subject):
        return before
    frame, poll = playback.frame(), None
    if frame.question and (playback.screen[REVEAL] or before.poll):
        question = frame.question()
        right = list(map(int, question.right))
        name = (subject, playback.step, question.text, *question.options, *right)
        if is_asking:
            frame = Frame(question.text, question.stage)
            poll = room.ask(name, question.options, right) if question.options else None
        else:
            poll = room.reveal(name)
    showing = Showing.of(beat, subject, playback, frame, before.showing)
    return Programme(showing=showing, poll=poll, is_private=bool(_private_table(playback.screen)))
