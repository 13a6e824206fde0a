"""The pages as the site plays them. Those that are the app's own have stand-ins here."""

from collections.abc import Mapping

from core.notation import count
from lessons.contents import PAGES
from lessons.kit.events import sent_file
from lessons.kit.lesson import Lesson, View
from lessons.kit.menus import site_menus
from lessons.kit.playback import Playback
from lessons.kit.screen import TOUR, Screen, Visitor
from lessons.kit.touring import playable
from lessons.walkthrough import MOST_MEGABYTES, Walkthrough, read
from render.frame import Frame, Text, column
from render.markup import fine_print, link, paragraph, tag

_GET_THE_APP = "The app is this same Splitwood, run on a computer of yours: its README says how."


def site_playback(page: str, params: Mapping[str, str], visitor: Visitor) -> Playback:
    playback = Playback(page, params, visitor, _stand_in(page))
    playback.menus = site_menus
    return playback


def _stand_in(page: str) -> Lesson | None:
    if PAGES[page].needs_server:
        return Lesson((), lambda screen: _APP_ONLY.on(PAGES[page].title))
    if page == "walkthrough":
        return Lesson((), lambda screen: _TOURS.on(tuple(playable(screen.visitor).items())))
    return None


def _app_only(title: str, step: int, screen: Screen) -> Frame:
    return Frame(
        f"“{title}” needs the app, which has a server. This site has none.", column(paragraph(_GET_THE_APP))
    )


def _tours(listed: tuple[tuple[str, Walkthrough], ...], step: int, screen: Screen) -> Frame:
    def take(sent: str) -> None:
        screen.visitor.draft.revise(read(sent_file(sent)[1]))
        screen.visitor.attempt += 1

    entries = (
        tag(
            "li",
            link("walkthrough", tour.title or "A walkthrough", {TOUR.name: name}),
            fine_print([f"{tour.about} {count(len(tour.slides), 'screen')}."]),
        )
        for name, tour in listed
    )
    box = tag("input", type="file", data_action="walkthrough", data_most=MOST_MEGABYTES * 1000**2)
    opening = tag("label", "Open a saved walkthrough: ", box) + fine_print(
        [f"Recording one needs the app. {_GET_THE_APP}"]
    )
    return Frame(
        "A tour goes through the lessons with a note on each screen.",
        column(tag("ul", *entries, kind="sw-tours"), Text(opening, actions={"walkthrough": take})),
    )


_APP_ONLY, _TOURS = View(_app_only), View(_tours)
