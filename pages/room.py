"""Open a room, project its code, and make the class an ensemble."""

from secrets import randbelow
from urllib.parse import urljoin

import streamlit as st

from core import limits
from core.data import catalog
from core.ensembles.by_people import SAMPLE_ROWS, set_exercise
from core.notation import count
from lessons.common.class_ensemble import CLASS
from lessons.kit.own_table import OWN
from lessons.kit.source import REAL, with_classes
from render.markup import fine_print, heading, paragraph, tag
from ui.address import link_to, open_screen, visit
from ui.links import qr_code, reach_notes, reachable
from ui.page import open_page, page_title, plain_errors
from ui.room.bar import GONE
from ui.room.rooms import ROOMS, ClassEnsemble, Room
from ui.room.ticket import hold, keep_ticket, own_room, ticket
from ui.text import show, warn


def offer_room() -> None:
    if ticket():
        warn(GONE)
    show(
        paragraph("Students join on their phones, with no account and no name. Then they:"),
        paragraph("• follow your lesson and step, and can look back;"),
        paragraph("• answer its questions, and you reveal the tally beside the right answer;"),
        paragraph("• become the members of an ensemble, each with a bootstrap sample of their own."),
    )
    if st.button("Open a room", type="primary"):
        hold(ROOMS.open())
        st.rerun()


@st.fragment(run_every=1)
def count_phones(room: Room) -> None:
    if own_room() is not room:
        st.rerun()
    show(tag("p", f"{count(room.phones, 'phone')} joined", kind="sw-joined", role="status"))


def invite(room: Room) -> None:
    link = urljoin(reachable(st.context.url or "/room"), f"join/{room.code}")
    qr_code(link, width=440)
    show(
        tag("p", tag("a", link, href=link, target="_blank"), kind="sw-invitation"),
        fine_print(reach_notes(link)),
    )


def start_class(room: Room) -> None:
    show(
        heading("The class is the ensemble"),
        paragraph(
            f"Each phone gets {SAMPLE_ROWS} rows of its own and the same unseen row, and gives its answer."
        ),
    )
    table = visit().visitor.table
    names = {name: name for name in with_classes(REAL)} | (
        {OWN: f"Your table: {table.data.name}"} if table else {}
    )
    with st.container(horizontal=True):
        name = st.selectbox("Data", list(names), list(names).index("penguins"), format_func=names.__getitem__)
        simulated = st.number_input("Simulated members, to rehearse", 0, limits.SIMULATED_MEMBERS)
    is_allowed = name != OWN or st.checkbox("Yes, send rows of my table to the phones")
    with st.container(horizontal=True):
        if st.button("Start again" if room.ensemble else "Start", type="primary", disabled=not is_allowed):
            own = table if name == OWN else None
            exercise = set_exercise(own.data if own else catalog.load(name), randbelow(limits.SEED))
            ensemble = ClassEnsemble(exercise, simulated, is_private=bool(own))
            ensemble.ask_next()
            room.ensemble = ensemble
            open_screen("combine", {"view": CLASS})
        if room.ensemble:
            link_to("combine", "Go on with it", {"view": CLASS, "step": str(len(room.ensemble.polls))})


def show_room(room: Room) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        invite(room)
    with right:
        count_phones(room)
        show(
            heading("Teach"),
            paragraph("Open any lesson or tour, and phones follow. Ask the room is at its top."),
        )
        link_to("grow", "Grow a tree →")
        with plain_errors():
            start_class(room)
        if st.button("Close the room"):
            ROOMS.close(room, "The teacher has closed this room.")
            hold(None)
            st.rerun()


open_page("room")
keep_ticket()
page_title("room")
with plain_errors():
    if opened := own_room():
        show_room(opened)
    else:
        offer_room()
