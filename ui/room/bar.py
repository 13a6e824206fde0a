"""The line over a lesson while its teacher has a room: who is in, how many have answered, and the tally."""

import streamlit as st
from markupsafe import Markup

from core.notation import count
from lessons.kit.playback import Playback
from lessons.kit.screen import REVEAL
from render.markup import paragraph, tag
from ui.address import carry, link_to, write_address
from ui.room import teacher
from ui.room.rooms import ClassEnsemble, Poll, Room
from ui.room.ticket import hold, keep_ticket, own_room, ticket
from ui.text import show

GONE = "Your room has closed: the server was restarted, or you were away for long. Its phones have been told."


def show_room_bar(playback: Playback) -> Room | None:
    room = own_room()
    keep_ticket()
    teacher.offer_answers(room)
    if room:
        st.fragment(_bar, run_every=1)(room, playback)
    elif ticket():
        with st.container(key="room-gone", horizontal=True, vertical_alignment="center"):
            show(paragraph(GONE))
            st.button("Dismiss", on_click=hold, args=(None,), size="small")
    return room


def _bar(room: Room, playback: Playback) -> None:
    is_class = teacher.is_class_view(playback) and room.ensemble
    if own_room() is not room or (is_class and teacher.has_news(room)):
        st.rerun()
    screen = playback.screen
    with st.container(key="room", horizontal=True, vertical_alignment="center", gap="xsmall"):
        link_to("room", f"Room: {count(room.phones, 'phone')}")
        if (table := teacher.unshared_table(room, screen)) is not None and not is_class:
            show(paragraph("This screen is on your own table, so phones do not get it."))
            # By a callback, since the click may come with a run of the player's fragment alone.
            label = "Yes, show this table to the room"
            st.button(label, f"share-{table}", on_click=_share, args=(room, table), size="small")
            return
        show(_class_news(room.ensemble, playback) if is_class and room.ensemble else _news(room, playback))
        if is_class and room.ensemble:
            _run_class(room, room.ensemble, playback)
            return
        poll = room.programme.poll
        if screen[REVEAL] and poll and poll.is_revealed and st.button("Ask again", size="small"):
            screen.visitor.attempt += 1  # a new run begins with its question
            _rerun(playback)
        if st.button("Stop asking" if screen[REVEAL] else "Ask the room", size="small"):
            carry(REVEAL.name, REVEAL.text(not screen[REVEAL]))
            screen[REVEAL] = not screen[REVEAL]
            _rerun(playback)


def _share(room: Room, table: str) -> None:
    room.shared_tables.add(table)
    st.rerun()


def _news(room: Room, playback: Playback) -> Markup:
    """It names its beat, so that the player's host can hide it the moment that beat has passed."""
    poll, beat = room.programme.poll, teacher.beat_led(room, playback)
    if poll and poll.is_revealed:
        return tag("div", _tally(poll), data_beat=beat)
    if not playback.screen[REVEAL]:
        return paragraph("Phones follow this screen.")
    words = (
        f"{_answered(poll)} Next reveals the answer." if poll else "This step has no choices to pick from."
    )
    return tag("div", paragraph(words), data_beat=beat)


def _class_news(ensemble: ClassEnsemble, playback: Playback) -> Markup:
    """An open row is news at any step, but a tally belongs to its own."""
    polls = ensemble.polls
    if not polls[-1].is_revealed:
        return paragraph(f"Row {len(polls)}: {_answered(polls[-1])}")
    step = min(playback.step, len(polls) - 1)
    return tag("div", _tally(polls[step]), data_beat=teacher.beat_name(playback, step, False))


def _answered(poll: Poll) -> str:
    return f"{sum(seat >= 0 for seat in list(poll.answers))} answered."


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
        poll.reveal()
        room.ring()
    playback.screen.go(len(ensemble.polls) - 1)
    _rerun(playback)


def _rerun(playback: Playback) -> None:
    write_address(playback.screen)
    st.rerun()
