"""The teacher's screen as phones get it: one frame at a time, and never an answer that is still to come."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace

from lessons.kit.playback import Playback, style_text
from render.frame import Frame, line
from render.parts import as_json, digest, joined

_KEPT_CHARACTERS = 4_000_000  # of a room's earlier steps


def phone_reply(frame: Frame, step: int = 0, /, **facts: object) -> str:
    """A reply for a player that has no way to Python. `facts` are as in `Playback`'s."""
    packed = replace(frame, tools=line(), dial=None).pack()
    usual = {"title": "Splitwood", "style": "", "noun": "Step", "steps": 1, "step": step, "first": 0}
    whole = usual | {"run": digest(packed.text), "query": "", "notices": ""} | facts
    texts = {"frames": joined({str(step): packed.text}), "parts": joined(packed.parts)}
    return joined({name: as_json(value) for name, value in whole.items()} | texts)


@dataclass(frozen=True)
class Showing:
    """A beat of the teacher's screen. Phones may look back at what they were shown of this `run`."""

    beat: Hashable
    run: Hashable
    step: int
    replies: Mapping[int, str] = field(compare=False)  # by step, the latest last
    facts: Mapping[str, object] = field(compare=False)

    @classmethod
    def of(
        cls, beat: Hashable, run: Hashable, playback: Playback, frame: Frame, before: "Showing | None"
    ) -> "Showing":
        step = playback.step
        facts: dict[str, object] = {"total": playback.steps, "noun": playback.run.view.noun}
        facts |= {"style": style_text(playback.lesson.style), "title": playback.title}
        earlier = before.replies if before and before.run == run else {}
        replies = {other: reply for other, reply in earlier.items() if other != step}
        while sum(map(len, replies.values())) > _KEPT_CHARACTERS:
            del replies[next(iter(replies))]
        replies[step] = phone_reply(frame, step, **facts)
        return cls(beat, run, step, replies, facts)

    def reply(self, looks_at: int | None = None) -> str:
        step = looks_at if looks_at is not None and 0 <= looks_at < self.step else self.step
        unseen = Frame("The teacher has not shown this one lately.")
        return self.replies.get(step) or phone_reply(unseen, step, **self.facts)
