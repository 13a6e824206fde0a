"""The line over a lesson while its teacher has a room: who is in, how many have answered, and the tally."""

import streamlit as st
from markupsafe import Markup

from core.explain.worked import count
from lessons.kit.playback import Playback
from lessons.kit.screen import REVEAL
from render.markup import paragraph, tag
from ui.address import carry, link_to, write_address
from ui.room import teacher
from ui.room.rooms import ClassEnsemble, Poll, Room
from ui.text import show

GONE = "Your room has closed: the server was restarted, or you were away for long. Its phones have been told."


def show_room_bar(playback: Playback) -> Room | None:
    room = teacher.own_room()
    teacher.keep_ticket()
    teacher.offer_answers(room)
    if room:
        st.fragment(_bar, run_every=1)(room, playback)
    elif teacher.ticket():
        with st.container(key="room-gone", horizontal=True, vertical_alignment="center"):
            show(paragraph(GONE))
            st.button("Dismiss", on_click=teacher.hold, args=(None,), size="small")
    return room


def _bar(room: Room, playback: Playback) -> None:
    is_class = teacher.is_class_view(playback) and room.ensemble
    if teacher.own_room() is not room or (is_class and teacher.has_news(room)):
        st.rerun()
    screen = playback.screen
    poll = room.ensemble.polls[-1] if is_class and room.ensemble else room.programme.poll
    with st.container(key="room", horizontal=True, vertical_alignment="center", gap="xsmall"):
        link_to("room", f"Room: {count(room.phones, 'phone')}")
        if (table := teacher.unshared_table(room, screen)) is not None and not is_class:
            show(paragraph("This screen is on your own table, so phones do not get it."))
            if st.button("Yes, show this table to the room", size="small"):
                room.shared_tables.add(table)
                st.rerun()
            return
        show(_tally(poll) if poll and poll.is_revealed else paragraph(_progress(poll, screen[REVEAL])))
        if is_class and room.ensemble:
            _run_class(room, room.ensemble, playback)
        elif st.button("Stop asking" if screen[REVEAL] else "Ask the room", size="small"):
            carry(REVEAL.name, REVEAL.text(not screen[REVEAL]))
            screen[REVEAL] = not screen[REVEAL]
            _rerun(playback)


def _progress(poll: Poll | None, is_asking: bool) -> str:
    if poll:
        answered = sum(seat >= 0 for seat in list(poll.answers))
        return f"{answered} answered.{' Next reveals the answer.' * (not poll.takes_shares)}"
    return "This step has no question with choices." if is_asking else "Phones follow this screen."


def _tally(poll: Poll) -> Markup:
    most = max(*poll.tally, 1)
    cells = (
        tag(
            "span", "✓ " * (index in poll.right), option, " ", tag("b", str(votes)),
            kind="right" * (index in poll.right), style=f"--length:{votes / most:.0%}",
        )
        for index, (option, votes) in enumerate(zip(poll.options, poll.tally, strict=True))
    )  # fmt: skip
    return tag("p", *cells, kind="sw-tally")


def _run_class(room: Room, ensemble: ClassEnsemble, playback: Playback) -> None:
    poll = ensemble.polls[-1]
    label = "Next row" if poll.is_revealed else "Reveal the class"
    if not st.button(
        label, type="primary", size="small", disabled=poll.is_revealed and not ensemble.has_more
    ):
        return
    if poll.is_revealed:
        ensemble.ask_next()
    else:
        poll.is_revealed = True
        room.ring()
    playback.screen.go(len(ensemble.polls) - 1)
    _rerun(playback)


def _rerun(playback: Playback) -> None:
    write_address(playback.screen)
    st.rerun()
