"""The site's pages, each with the screens that it can show before Python has come."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from markupsafe import Markup

from core.practice.units import units
from lessons.contents import LESSONS, PAGES, SECTIONS, lesson_named
from lessons.export import MOST_STEPS, check, check_length
from lessons.kit.draft import Draft
from lessons.kit.fields import OneOf
from lessons.kit.loading import Loading
from lessons.kit.playback import Playback
from lessons.kit.progress import Progress
from lessons.kit.records import KINDS
from lessons.kit.screen import Visitor
from lessons.kit.touring import Stop, playable
from lessons.site.fixed import recording_names
from lessons.site.playbacks import site_playback
from lessons.walkthrough import Walkthrough
from render.markup import tag
from render.parts import Json
from render.site import site_page


@dataclass
class Pages:
    """`published` are a teacher's walkthroughs, by name."""

    published: Mapping[str, Walkthrough]
    fixed: dict[str, bytes] = field(default_factory=dict)  # the examples of `lessons.site.fixed`, by file
    _replies: dict[str, list[Json]] = field(default_factory=dict)  # by page

    def __post_init__(self) -> None:
        for name in PAGES:
            playback = self._opened(name, {})
            playback.screen.params.update(playback.lesson.opening)
            self._replies[name] = [self._recorded(playback)]
        self._replies["course"] += [
            self._recorded(self._opened("course", {"unit": name})) for name in units()
        ]
        for name, walkthrough in self._tours.items():
            stops = (Stop(name, walkthrough, index) for index in range(len(walkthrough.slides)))
            self._replies[f"tour-{name}"] = [self._recorded(self._opened(*stop.address)) for stop in stops]
        for name in LESSONS:
            self._record_fixed_views(name)

    @property
    def _tours(self) -> dict[str, Walkthrough]:
        return playable(Visitor(published=self.published))

    def files(self, setup: Json) -> Iterator[tuple[str, str]]:
        """`setup` tells the pages' script where Python is."""
        records = [kind.name for kind in KINDS]
        setup = setup | {"tours": list(self._tours), "records": records}
        for name, replies in self._replies.items():
            title = self._tours[name.removeprefix("tour-")].title if name not in PAGES else PAGES[name].title
            facts = {"name": name, **_personal(name), "setup": setup}
            yield _file_of(name), site_page(title, _menu(), replies, facts)

    def _opened(self, name: str, params: Mapping[str, str]) -> Playback:
        return site_playback(name, params, Visitor(published=self.published))

    def _recorded(self, playback: Playback) -> Json:
        playback.prepare()
        check(playback)
        check_length(playback)
        text = playback.whole_reply(range(min(playback.steps, MOST_STEPS)))
        if playback.screen.on_trees is not None:
            self.fixed[recording_names(playback)[0]] = text.encode()
        reply: Json = json.loads(text)
        return reply

    def _record_fixed_views(self, name: str) -> None:
        view = next((each for each in lesson_named(name).fields if each.name == "view"), None)
        for key in ["", *view.options] if isinstance(view, OneOf) else ():
            playback = self._opened(name, {"view": key} if key else {})
            playback.prepare()
            if playback.screen.on_trees is not None:
                self._recorded(playback)
                own, usual = recording_names(playback)
                self.fixed[usual] = self.fixed[own]


def _personal(name: str) -> Json:
    """The records that, if the browser has them, put another screen in the page's place or only add to it."""
    follows_course = name == "home" or any(page.name == name for page in SECTIONS["Course"])
    opens_on_table = name == "data" or (name in LESSONS and not follows_course)
    return {
        "replacedBy": [Loading.name] if opens_on_table else [],
        "addedToBy": [Progress.name, Draft.name] if follows_course else [],
    }


def _file_of(name: str) -> str:
    return "index.html" if name == "home" else f"{name}.html"


def _menu() -> Markup:
    items = []
    for section, pages in SECTIONS.items():
        links = [
            tag("a", page.title, href=_file_of(page.name), data_opens="", data_address=page.name)
            for page in pages
        ]
        items += [tag("details", tag("summary", section), tag("div", *links))] if section else links
    return tag("nav", *items, kind="sw-site-menu", aria_label="Pages")
