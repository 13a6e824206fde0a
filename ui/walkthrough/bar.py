"""Playing a walkthrough. Which one, and how far, are URL parameters like any other."""

from dataclasses import replace

import streamlit as st
from markupsafe import Markup

from lessons.kit.own_table import OwnTable
from lessons.kit.screen import STOP, TOUR, Screen
from lessons.walkthrough import Walkthrough, tours
from render.glossary import TERMS, terms_in
from render.markup import fine_print, paragraph
from ui.address import open_screen
from ui.text import show
from ui.walkthrough.draft import DRAFT, draft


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


def show_bar(screen: Screen) -> OwnTable | None:
    """The title, the note and the buttons, if a walkthrough is playing. Gives its screen's table, if any."""
    asked = asked_for(screen)
    if asked is None:
        return None
    name, index = asked
    slides = playable()[name].slides
    met = terms_in(" ".join(f"{slide.title} {slide.note}" for slide in slides[:index]))
    new = [term for term in terms_in(f"{slides[index].title} {slides[index].note}") if term not in met]
    definitions = Markup(" ").join(Markup("<i>{}</i>: {}.").format(term, TERMS[term]) for term in new)
    words = Markup("<b>{}/{} · {}</b> {}").format(
        index + 1, len(slides), slides[index].title, slides[index].note
    )
    with st.container(key="walk", horizontal=True, vertical_alignment="center", gap="xsmall"):
        show(paragraph(words), fine_print([definitions] * bool(new and name != DRAFT)))
        if st.button("Previous", "walk-back", disabled=index == 0, size="small"):
            play(name, index - 1)
        is_last = index == len(slides) - 1
        if st.button("Continue", "walk-next", disabled=is_last, type="primary", size="small"):
            play(name, index + 1)
        if st.button("Finish" if is_last else "Leave", "walk-leave", size="small"):
            screen.params.clear()
            open_screen("walkthrough", {})
    return slides[index].table
