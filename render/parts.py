"""Frames as JSON. What stays the same from step to step is named by its content, and so travels once."""

import json
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

Json = dict[str, Any]


def as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


def digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


class Parts:
    """Gathers the JSON text of a frame's parts, by name."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}

    def add(self, value: object) -> Json:
        """Gives what stands in for the value. The player puts the value back."""
        return self.add_text(as_json(value))

    def add_text(self, text: str) -> Json:
        name = digest(text)
        self.texts[name] = text
        return {"$": name}


@dataclass(frozen=True)
class Packed:
    """A frame, ready to send: its JSON text, and that of the parts that it names."""

    text: str
    parts: dict[str, str]


def joined(texts: dict[str, str]) -> str:
    """A JSON object whose values are JSON text already."""
    return "{" + ",".join(f'"{name}":{text}' for name, text in texts.items()) + "}"
