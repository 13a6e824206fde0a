"""A frame is one step of a lesson as a value: a sentence, and a layout of panels with their actions."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import pairwise, zip_longest
from typing import TypeVar

from markupsafe import Markup

from core.notation import Math, Worked
from render.glossary import with_definitions
from render.markup import links_in
from render.mathml import formula_line
from render.parts import Json, Packed, Parts, as_json

# What an action does. It gets the text that the visitor picked or typed, which may be anything.
Handler = Callable[[str], object]
P = TypeVar("P", bound="Panel")


@dataclass(frozen=True, eq=False, kw_only=True)
class Panel:
    """`share` is its part of the spare room in its row or column. With 0, it takes just what it holds."""

    share: float = 0
    actions: Mapping[str, Handler] = field(default_factory=dict)

    @property
    def children(self) -> Sequence["Panel"]:
        return ()

    def content(self, parts: Parts) -> Json:
        """Its `kind`, and what the player's module for that kind shows."""
        raise NotImplementedError

    def pack(self, parts: Parts) -> Json:
        return parts.add(self.content(parts) | {"share": self.share})

    def walk(self) -> Iterator["Panel"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True, eq=False)
class Text(Panel):
    """HTML from `render.markup`. It may hold controls, which name the `actions`."""

    markup: Markup

    def content(self, parts: Parts) -> Json:
        return {"kind": "text", "html": Markup.escape(self.markup)}


@dataclass(frozen=True, eq=False)
class Working(Panel):
    """Arithmetic, a line each."""

    lines: Sequence[Worked | Math]

    def content(self, parts: Parts) -> Json:
        return {"kind": "text", "html": Markup().join(map(formula_line, self.lines))}


@dataclass(frozen=True, eq=False)
class Stack(Panel):
    """Made by `row`, `column` and `line`."""

    kind: str
    panels: tuple[Panel, ...]

    @property
    def children(self) -> Sequence[Panel]:
        return self.panels

    def content(self, parts: Parts) -> Json:
        return {"kind": self.kind, "panels": [panel.pack(parts) for panel in self.panels]}


@dataclass(frozen=True, eq=False)
class Tabs(Panel):
    """One of several panels, by title. The choice is the browser's, and lasts from step to step."""

    panels: Mapping[str, Panel]
    _: KW_ONLY
    share: float = 1

    @property
    def children(self) -> Sequence[Panel]:
        return list(self.panels.values())

    def content(self, parts: Parts) -> Json:
        packed = [panel.pack(parts) for panel in self.children]
        return {"kind": "tabs", "titles": list(self.panels), "panels": packed}


Item = Panel | Markup | None


def row(*items: Item, share: float = 1) -> Stack:
    """Side by side, as wide as their shares. On a phone they stack."""
    return Stack("row", _panels(items), share=share)


def column(*items: Item, share: float = 1) -> Stack:
    """One under another. Markup stands for a `Text`, and None for nothing."""
    return Stack("column", _panels(items), share=share)


def line(*items: Item) -> Stack:
    """Small things, such as controls, in a line that wraps."""
    return Stack("line", _panels(items))


def _panels(items: Iterable[Item]) -> tuple[Panel, ...]:
    return tuple(item if isinstance(item, Panel) else Text(item) for item in items if item)


@dataclass(frozen=True)
class Flow:
    """Dots that travel between two elements, named by their links, when a step is reached going forward."""

    source: str
    target: str
    colour: str
    dots: int = 1


@dataclass(frozen=True, eq=False)
class Dial:
    """A value to drag, by a `layers.Handle` or by a range input marked `data_dial`, with no wait for Python.

    values: what `action` gets on release, for each position. It now stands `at` one of them.
    texts: for each position, the text of every element with that `data_slot`. The slot "sentence" is the
    frame's own.
    """

    action: str
    values: Sequence[str]
    at: int
    texts: Mapping[str, Sequence[str]]

    def content(self, parts: Parts) -> Json:
        texts = {slot: list(map(parts.add, _changing_words(own))) for slot, own in self.texts.items()}
        return {"action": self.action, "values": parts.add(self.values), "at": self.at, "texts": texts}


def _changing_words(texts: Sequence[str]) -> Iterator[str]:
    """All first words, all second words, and so on. One like the one before is left out; a tab is none."""
    for words in zip_longest(*map(str.split, texts), fillvalue="\t"):
        yield " ".join(word * (word != before) for before, word in pairwise(("", *words))).rstrip(" ")


@dataclass(frozen=True, eq=False)
class Question:
    """What a step asks first, with reveal=1. Its `stage` must not give the answer away.

    options: the guesses on offer, if any. `right` has the indexes of those that are.
    """

    text: str
    stage: Panel
    options: Sequence[str] = ()
    right: Sequence[int] = ()
    within: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Frame:
    """
    tools: controls that sit beside the stepper.
    within: which linked thing lies in which, as a row does in its leaf and a node in its parent. Spaces
        part the holders of a thing that lies in several.
    question: makes the step's question, if it has one.
    """

    sentence: str
    stage: Panel = field(default_factory=column)
    _: KW_ONLY
    tools: Panel = field(default_factory=line)
    within: Mapping[str, str] = field(default_factory=dict)
    flows: Sequence[Flow] = ()
    dial: Dial | None = None
    question: Callable[[], Question] | None = None

    def panels(self, kind: type[P]) -> list[P]:
        return [each for top in (self.tools, self.stage) for each in top.walk() if isinstance(each, kind)]

    @property
    def working(self) -> list[Worked]:
        return [each for panel in self.panels(Working) for each in panel.lines if isinstance(each, Worked)]

    @property
    def actions(self) -> dict[str, Handler]:
        return {name: handler for panel in self.panels(Panel) for name, handler in panel.actions.items()}

    @property
    def links(self) -> list[tuple[str, str]]:
        """The address and the label of each link to another page, its question's too."""
        panels = [*self.panels(Panel), *(self.question().stage.walk() if self.question else ())]
        return [found for panel in panels for found in links_in(getattr(panel, "markup", ""))]

    def pack(self, reveals: bool = False) -> Packed:
        parts = Parts()
        whole = self._content(parts) | {"hasWorking": reveals and bool(self.working)}
        if reveals and self.question:
            asked = self.question()
            guesses = {"options": list(asked.options), "right": list(map(int, asked.right))}
            shown = Frame(asked.text, asked.stage, tools=self.tools, within=asked.within)
            whole["question"] = shown._content(parts) | guesses
        return Packed(as_json(whole), parts.texts)

    def _content(self, parts: Parts) -> Json:
        return {
            "sentence": with_definitions(self.sentence),
            "stage": self.stage.pack(parts),
            "tools": self.tools.pack(parts),
            "within": parts.add(self.within),
            "flows": [vars(flow) for flow in self.flows],
            "dial": self.dial and self.dial.content(parts),
        }
