"""The teacher's screen as phones get it: one frame at a time, and never an answer that is still to come."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace

from lessons.kit.lesson import Run
from lessons.kit.playback import Playback, failure_message, style_text
from lessons.kit.screen import Screen
from render.frame import Frame, line
from render.parts import as_json, digest, joined

_KEPT_FRAMES = 32


def phone_reply(frame: Frame, step: int = 0, /, **facts: object) -> str:
    """A reply for a player that has no way to Python. `facts` are as in `Playback`'s."""
    packed = replace(frame, tools=line(), dial=None).pack()
    usual = {"title": "Splitwood", "style": "", "noun": "Step", "steps": 1, "step": step, "first": 0}
    whole = usual | {"run": digest(packed.text), "query": "", "notices": ""} | facts
    texts = {"frames": joined({str(step): packed.text}), "parts": joined(packed.parts)}
    return joined({name: as_json(value) for name, value in whole.items()} | texts)


@dataclass(frozen=True)
class Showing:
    """`name` tells one screen from another. Phones may look back from its `step`, but not ahead."""

    name: Hashable
    step: int = field(compare=False)
    reply: str = field(compare=False)
    _run: Run = field(compare=False)
    _screen: Screen = field(compare=False)
    _facts: dict[str, object] = field(compare=False)
    owner: str = field(compare=False)  # the visitor whose remembered results it rests on
    _earlier: dict[int, str] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, name: Hashable, playback: Playback, frame: Frame, owner: str) -> "Showing":
        run, step = playback.run, playback.step
        facts: dict[str, object] = {"steps": step + 1, "total": playback.steps, "noun": run.view.noun}
        facts |= {"style": style_text(playback.lesson.style), "title": playback.title}
        screen = playback.screen.without(run.view.selection)
        screen.visitor = replace(screen.visitor)  # the teacher may go on to a table that is not shared
        return cls(name, step, phone_reply(frame, step, **facts), run, screen, facts, owner)

    def earlier(self, step: int) -> str:
        if (reply := self._earlier.get(step)) is None:
            try:
                frame = self._run.view.frame(self._run.settings, step, self._screen.without(()))
            except Exception as error:
                frame = Frame(failure_message(error))
            if len(self._earlier) >= _KEPT_FRAMES:
                self._earlier.clear()
            reply = self._earlier[step] = phone_reply(frame, step, **self._facts)
        return reply
