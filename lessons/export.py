"""Lessons, walkthroughs and the whole course as HTML files that play with no server."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from markupsafe import Markup

from core.errors import InputError
from core.notation import count, listing
from core.progress import Progress, unwatched
from lessons.contents import LESSONS, SECTIONS, TITLES, lesson_named
from lessons.kit.fields import Flag, OneOf, Role, Several
from lessons.kit.own_table import OwnTable
from lessons.kit.playback import Playback
from lessons.kit.screen import CONTROLS, PROJECTOR, REVEAL, Control, Note, Screen, Visitor
from lessons.kit.source import table_on
from lessons.kit.touring import Stop
from lessons.walkthrough import Walkthrough, tours
from render.markup import fine_print, tag
from render.standalone import Recorded, page, player_page

MOST_STEPS, MOST_WALKTHROUGH_STEPS = 600, 3_000
INDEX = "index.html"
_OFFLINE = "Changing anything needs the live app."


def opened(name: str, params: Mapping[str, str], table: OwnTable | None = None) -> Playback:
    """A lesson as its link opens it. Where the app would fall back on a default, this refuses."""
    if name not in LESSONS:
        raise InputError(f"There is no lesson called '{name[:40]}'. There are {listing(LESSONS)}.")
    playback = Playback(name, params or lesson_named(name).opening, Visitor(table))
    check(playback)
    for key, text in params.items():
        if key not in playback.screen.params and any(f" {key}=" in said for said in playback.screen.notices):
            raise InputError(f"{key}={text[:40]} is not possible here.{_advice(playback.screen, key, text)}")
    return playback


def _advice(screen: Screen, name: str, text: str) -> str:
    for control in _form(screen):
        if isinstance(control, Control) and control.field.name == name:
            if isinstance(control.field, OneOf | Several):
                whole = screen.fields[name]  # a form may offer only some of its lesson's views at a time
                field = whole if name == "view" and isinstance(whole, OneOf) else control.field
                return f" It may be {listing(field.options, 'or', most=40)}."
            try:
                control.field.parse(text)
            except (ValueError, OverflowError) as error:
                return f" {control.field.label}: {error}"
    return ""


def check(playback: Playback) -> None:
    """Raise what the screen would only show, if it cannot be shown."""
    playback.frame()
    if playback.failure:
        raise InputError(playback.failure)


def check_length(playback: Playback) -> None:
    if playback.steps > MOST_STEPS:
        raise InputError(
            f"This run has {playback.steps:,} steps, and a file holds up to {MOST_STEPS}. "
            "Limit the depth, or ask for fewer members."
        )


def recorded(playback: Playback, steps: Iterable[int]) -> Recorded:
    reply = json.loads(playback.whole_reply(steps))
    return Recorded(reply, about=_about(playback.screen), is_projected=playback.screen[PROJECTOR])


def _every_step(playback: Playback, progress: Progress, done: int = 0, screens: int = 1) -> Iterator[int]:
    for step in range(playback.steps):
        progress((done + step / playback.steps) / screens)
        yield step


def screen_file(
    playback: Playback, has_own_rows: bool = False, home: str | None = None, progress: Progress = unwatched
) -> str:
    """Every step of a screen. It opens at the one in view."""
    check(playback)
    check_length(playback)
    note = _note(has_own_rows or bool(table_on(playback.screen)))
    return player_page(playback.title, [recorded(playback, _every_step(playback, progress))], note, home=home)


def link_file(
    name: str, params: dict[str, str], table: OwnTable | None, memory: dict[str, Any], progress: Progress
) -> str:
    """The same from what can be sent to another process."""
    return screen_file(Playback(name, params, Visitor(table, memory=memory)), progress=progress)


def walkthrough_file(
    walkthrough: Walkthrough, home: str | None = None, progress: Progress = unwatched
) -> str:
    playbacks = check_walkthrough(walkthrough)
    screens = [
        recorded(playback, _every_step(playback, progress, done, len(playbacks)))
        for done, playback in enumerate(playbacks)
    ]
    note = _note(any(table_on(playback.screen) for playback in playbacks))
    return player_page(walkthrough.title or "A walkthrough", screens, note, home=home)


def check_walkthrough(walkthrough: Walkthrough) -> list[Playback]:
    """Its screens, if all can be recorded."""
    if not walkthrough.slides:
        raise InputError("This walkthrough has no screens.")
    return list(_playbacks(walkthrough))


def _playbacks(walkthrough: Walkthrough) -> Iterator[Playback]:
    steps = 0
    for number, slide in enumerate(walkthrough.slides, 1):
        playback = Playback(slide.page, slide.settings, Visitor(slide.table))
        try:
            check(playback)
            check_length(playback)
        except InputError as error:
            raise InputError(f"Screen {number} of the walkthrough: {error}") from None
        if (steps := steps + playback.steps) > MOST_WALKTHROUGH_STEPS:
            raise InputError(
                f"By screen {number} this walkthrough has {steps:,} steps, and its file holds up to "
                f"{MOST_WALKTHROUGH_STEPS:,}. Split it in two."
            )
        playback.stop = Stop("", walkthrough, number - 1)
        yield playback


def _note(has_own_rows: bool) -> Markup:
    return tag("p", tag("b", "This file carries rows of its author's table. ") * has_own_rows, _OFFLINE)


def _form(screen: Screen) -> list[Control | Note]:
    return [item for line in (*screen.form.lines, *screen.form.more) for item in line]


def _about(screen: Screen) -> Markup:
    """The settings in words, with the credit for the data."""
    lines: list[str] = []
    for item in _form(screen):
        if isinstance(item, Note):
            lines += item.lines
        elif item.field.role is not Role.VIEW and (value := _value_text(item)):
            lines.append(tag("b", f"{item.field.label}: ") + value)
    if not lines or screen[CONTROLS] == "hidden":
        return Markup()
    return tag("details", tag("summary", "Settings"), tag("div", fine_print(lines)))


def _value_text(control: Control) -> str:
    match control.field:
        case OneOf(options=options):
            return options.get(control.value, "")
        case Several(options=options):
            return ", ".join(options[key] for key in control.value)
        case Flag():
            return "on" if control.value else "off"
    return control.field.text(control.value)


def course_files() -> Iterator[tuple[str, str]]:
    """The name and the text of each file of the site. Every one of them also stands alone."""
    sections: dict[str, list[Markup]] = {}
    for section, pages in SECTIONS.items():
        for name in (each.name for each in pages if each.blurb):
            playback = opened(name, {REVEAL.name: "1"} if name == "check" else {})  # to be answered
            yield f"{name}.html", screen_file(playback, home=INDEX)
            steps = count(playback.steps, "step") if playback.steps > 1 else "One screen"
            sections.setdefault(section, []).append(_card(f"{name}.html", TITLES[name], steps))
    for name, tour in tours().items():
        yield f"tour-{name}.html", walkthrough_file(tour, home=INDEX)
        sections.setdefault("Guided tours", []).append(_card(f"tour-{name}.html", tour.title, tour.about))
    welcome = (
        "Decision trees and ensembles, a step at a time. Each lesson plays its opening example here. "
        "Other data, other settings and marked answers need the live app."
    )
    lists = (tag("h2", title) + tag("ul", *cards) for title, cards in sections.items())
    yield (
        INDEX,
        page("Splitwood", tag("main", tag("h1", "Splitwood"), tag("p", welcome), *lists, kind="sw-course")),
    )


def _card(address: str, title: str, about: str) -> Markup:
    return tag("li", tag("a", title, href=address), tag("p", about))
