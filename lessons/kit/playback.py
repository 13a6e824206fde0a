"""Plays a lesson for one player, in any host: it takes requests and gives replies, both JSON.

A request has the player's id, its numbered actions that no reply has yet called done, and the steps that it
wants. A reply has the run's name, the step, the address, and as many of those frames as are quick to make.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from markupsafe import Markup

from core.errors import InputError
from lessons.contents import PAGES, TITLES, lesson_named
from lessons.kit.events import TOUCH, Action, Confirming, Edit, in_order, read_actions
from lessons.kit.frames import Frames, failure_message
from lessons.kit.lesson import Lesson
from lessons.kit.menus import Menus, menu_actions
from lessons.kit.screen import REVEAL, Address, Screen, Visitor
from render.frame import Handler
from render.markup import address_text, query_text, tag
from render.parts import Packed, as_json, joined

# A reply takes no further frame once it has used so many seconds or characters.
_OPENING, _WINDOW = (0.004, 120_000), (0.08, 500_000)
_MOST_WANTED = 64


class Playback(Frames):
    def __init__(
        self,
        name: str,
        params: Mapping[str, str],
        visitor: Visitor | None = None,
        lesson: Lesson | None = None,
        title: str | None = None,
    ) -> None:
        """`lesson` and `title` are for one that is not in the course, such as a fitted model's."""
        lesson = lesson or lesson_named(name)
        super().__init__(name, lesson, Screen(lesson.fields, params, visitor))
        self.title = title or TITLES[name]
        self.menus: Menus = lambda page, screen: {}  # for the player to draw, if the host has no widgets
        self.destination: Address | None = None  # a link that was clicked, for the host
        self._player, self._done, self._serial = "", 0, count()
        self._wanted: list[int] = []

    def go_on_from(self, other: "Playback") -> None:
        """Take over its player, for a host that keeps one from page to page."""
        self._player, self._done = other._player, other._done

    def act(self, name: str, value: str = "", cell: str | None = None) -> None:
        """Do what a control of the screen asks for. One that the screen no longer has is moot."""
        self._happen(Action(self._done, name, value, cell))

    def take(self, request: object, edits: list[Edit] | None = None) -> None:
        """Do a request's actions and the host's own edits, in order and once each. Note the steps wanted.

        The host may cut this short and call it again, so each edit leaves the list once it is made.
        """
        actions, edits = [], [] if edits is None else edits
        match request:
            case {"player": str(player), "actions": list(listed), "wanted": list(wanted)}:
                if player != self._player:
                    self._player, self._done = player, 0
                actions = [action for action in read_actions(listed) if action.number > self._done]
                self._wanted = [step for step in wanted[:_MOST_WANTED] if isinstance(step, int)]
        unseen: list[str] = []  # a later event must not clear a notice that nobody has read
        for event in in_order(actions, edits):
            seen = set(self.screen.notices)
            self._happen(event, edits)
            unseen += [notice for notice in self.screen.notices if notice not in seen]
            if self.destination:  # what follows was meant for a screen that the visitor has left
                self._done = max([self._done, *(action.number for action in actions)])
                break
        self.screen.notices[:] = dict.fromkeys([*unseen, *self.screen.notices])

    def _happen(self, event: Action | Edit, edits: list[Edit] | None = None) -> None:
        screen, is_typed = self.screen, isinstance(event, Action) and event.cell is not None
        if isinstance(event, Action) and event.name == TOUCH:
            self._done = event.number
            return
        screen.refused.pop(event.box if isinstance(event, Action) else "", None)
        standing = set(screen.refused)
        try:
            if isinstance(event, Edit):
                event.make()
            elif handler := self._handler(event.name):
                if standing and (event.is_link_of_screen or isinstance(handler, Confirming)):
                    standing.clear()
                    raise InputError("Nothing was done, since what you typed was refused. Mend it first.")
                screen.notices.clear()
                handler(event.value)
        except Exception as error:
            screen.notices[:] = [failure_message(error)]
            if isinstance(event, Action) and is_typed:
                screen.refuse(event.box, event.value, screen.notices[0])
        if isinstance(event, Action):
            self._done = event.number
        elif edits:
            edits.remove(event)
        self.prepare()
        # The stage's boxes belong to its frame, so whatever else the visitor does ends their refusals.
        for box in () if is_typed else standing - screen.form.controls.keys():
            screen.refused.pop(box, None)

    def _handler(self, name: str) -> Handler | None:
        own: dict[str, Handler] = {
            "step": self._go,
            "address": self._open,
            "open": self._follow,
            "turn": self._turn,
        }
        if self._run is None:
            self.prepare()
        own |= self.challenge.actions if self.challenge else {}
        return (own | menu_actions(self.screen)).get(name) or self.frame().actions.get(name)

    def reply(self) -> str:
        if self._wanted:
            selected, frames = self._selected(self.frame), self._window(self._wanted, *_WINDOW)
        else:
            shown = self._checked_frame()
            ahead = () if self.run.view.is_slow else range(self.step + 1, self.step + _MOST_WANTED)
            selected = self._selected(lambda: shown)
            frames = self._window([self.step, *ahead], *_OPENING, None if selected else shown)
        self._wanted = []
        return self._written(frames, selected)

    def whole_reply(self, steps: Iterable[int]) -> str:
        """With all of these steps, for a player that cannot ask for more."""
        shown = self._checked_frame()
        frames = {step: self._plain(step) for step in steps}
        return self._written(frames, self._selected(lambda: shown))

    def _go(self, step: str) -> None:
        self.screen.selection = self.run.view.selection
        self.screen.go(-1 if 0 < int(step) == self.steps - 1 else int(step))

    def _open(self, query: str) -> None:
        self.screen.open(dict(parse_qsl(query)))

    def _follow(self, clicked: str) -> None:
        """An address and, on another line, the label of the link that had it. That may have another now."""
        address, _, label = clicked.partition("\n")
        if label:
            onward = [(address_text(each.page, each.params), each.label) for each in self.screen.form.links]
            offered = [link for link in onward if link[1] == label] or self.frame().links
            now = [other for other, words in offered if words == label]
            address = address if address in now else next(iter(now), "")
        page, _, query = address.partition("?")
        self.destination = (page, dict(parse_qsl(query))) if page in PAGES else None

    def _turn(self, index: str) -> None:
        self.destination = self.stop.turn(int(index), self.screen.visitor) if self.stop else None

    def _written(self, frames: Mapping[int, Packed], selected: Packed | None) -> str:
        step, screen = self.step, self.screen
        selection = {
            each.name: screen.params[each.name] for each in screen.selection if each.name in screen.params
        }
        said = [*(refusal.reason for refusal in screen.refused.values()), *screen.notices]
        notices = (tag("p", notice, role="alert") for notice in dict.fromkeys(said))
        facts: dict[str, Any] = {
            "lesson": self.name,
            "title": self.title,
            "opensAfresh": self.name in PAGES and PAGES[self.name].opens_afresh,
            "style": style_text(self.lesson.style),
            "run": self.run_name,
            "steps": self.steps,
            "first": self.run.first % self.steps,
            "noun": self.run.view.noun,
            "step": step,
            "reveals": screen[REVEAL],
            "query": query_text(self._plain_params),
            "selection": query_text(selection),
            "notices": Markup().join(notices),
            "refused": {box: refusal.text for box, refusal in screen.refused.items()},
            "tour": self.stop and self.stop.bar,
            "banner": self.challenge and self.challenge.bar,
            "menus": self.menus(self.name, screen),
            "player": self._player,
            "done": self._done,
            "serial": next(self._serial),  # a host may drop a reply that equals the last
        }
        every = [*frames.values(), *([selected] if selected else [])]
        return joined(
            {name: as_json(value) for name, value in facts.items()}
            | {
                "frames": joined({str(step): packed.text for step, packed in frames.items()}),
                "selected": selected.text if selected else "null",
                "parts": joined({name: text for packed in every for name, text in packed.parts.items()}),
            }
        )


@cache
def style_text(style: Path | tuple[Path, ...]) -> str:
    sheets = style if isinstance(style, tuple) else (style,)
    return "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
