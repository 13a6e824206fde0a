"""What stands above a walkthrough's screen: its title, its note, and the terms that it brings in."""

import re
from functools import cache

from markupsafe import Markup

from core.practice.units import number_of, unit_with_tour, units
from lessons.walkthrough import Slide, Walkthrough, tours
from render.glossary import GLOSSARY, terms_in, with_definitions
from render.markup import fine_print, invitation, paragraph, tag

ANSWER = "Answer:"  # from here on, a note is hidden while its step asks a question
_INVITATION = re.compile(r"(?<=[.?])( (?:Click|Type|Try|Change) .*?\.(?= |$))")  # a sentence of a guided tour


def note_parts(slide: Slide) -> tuple[str, str]:
    """The note before its answer, and from there on."""
    lead, mark, answer = slide.note.partition(ANSWER)
    return lead, mark + answer


def tours_before(name: str) -> list[Walkthrough]:
    """Those of the course that a learner has taken by then. One that goes further follows its unit's."""
    main, unit = [each.tour for each in units().values()], unit_with_tour(name)
    return [tours()[each] for each in main[: number_of(unit) if unit else None] if each != name]


@cache
def new_terms() -> dict[Slide, list[str]]:
    """For each screen of a guided tour, the terms that neither its tour nor those before it have used."""
    new: dict[Slide, list[str]] = {}
    for name, tour in tours().items():
        met = {term for earlier in tours_before(name) for slide in earlier.slides for term in new[slide]}
        for slide in tour.slides:
            new[slide] = [term for term in terms_in(f"{slide.title} {slide.note}") if term not in met]
            met.update(new[slide])
    return new


def caption(walkthrough: Walkthrough, index: int) -> Markup:
    slide = walkthrough.slides[index]
    lead, answer = note_parts(slide)
    early = terms_in(f"{slide.title} {lead}")

    def definition(term: str) -> Markup:
        kind = "" if term in early else "sw-after-guess"
        return tag("span", tag("i", term), f": {GLOSSARY[term]}.", kind=kind)

    def worded(note: str) -> Markup:
        """A teacher's own note is never cut."""
        pieces = _INVITATION.split(note) if slide in new_terms() else [note]
        return Markup().join(
            invitation(with_definitions(piece)) if index % 2 else with_definitions(piece)
            for index, piece in enumerate(pieces)
        )

    title = tag("b", f"{index + 1}/{len(walkthrough.slides)} · {slide.title}")
    held_back = tag("span", worded(answer), kind="sw-after-guess") if answer else ""
    definitions = Markup(" ").join(map(definition, new_terms().get(slide, [])))
    return paragraph(title + " " + worded(lead) + held_back) + fine_print(filter(None, [definitions]))
