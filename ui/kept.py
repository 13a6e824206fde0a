"""What a visitor's browser keeps for them, and the format of it. `ui/web/visit.js` is the other side.

A record is JSON: its `stamp`, which names one edition, its format's `version`, and its own fields.
"""

import base64
import json
import zlib
from dataclasses import dataclass
from secrets import token_hex
from typing import Any

from core.errors import InputError

VERSION = 1
MEGABYTES = 2  # of one record. A browser gives a site about 5
TOO_LARGE = f"too large for your browser to keep (over {MEGABYTES} MB, compressed)"
REFUSED = "Your browser will not keep it: its storage is full, or turned off."


@dataclass
class Kept:
    """One record, as far as the server knows of it."""

    stamp: str = ""  # none, if there is no record
    heard: str = ""  # the stamp that the browser last offered
    text: str | None = None  # if the record was made here
    edition: int = 0  # counts the changes that were made here
    is_sent: bool = True
    is_too_large: bool = False
    is_refused: bool = False  # by the browser

    def put(self, fields: dict[str, Any] | None) -> bool:
        """Have the browser keep these fields, or nothing. False, with no change, if they are too large."""
        stamp = "" if fields is None else token_hex(8)
        text = None if fields is None else json.dumps({"stamp": stamp, "version": VERSION} | fields)
        if text and len(text) > MEGABYTES * 1000**2:
            return False
        self.stamp, self.text, self.edition = stamp, text, self.edition + 1
        self.is_sent = self.is_too_large = self.is_refused = False
        return True

    def news(self) -> dict[str, Any]:
        """For the browser. The text goes once, and again only if the browser asks."""
        text = {} if self.is_sent else {"text": self.text}
        self.is_sent = True
        return {
            "stamp": self.stamp,
            "heard": self.heard,
            "edition": self.edition,
            "isRefused": self.is_refused,
        } | text


def opened(text: str) -> dict[str, Any]:
    """A record's fields."""
    try:
        match json.loads(text):
            case {"version": int(version)} if version > VERSION:
                raise InputError(f"It is in format {version}, and this Splitwood reads up to {VERSION}.")
            case {"version": 1, **fields}:
                return {str(name): value for name, value in fields.items()}
    except (json.JSONDecodeError, RecursionError):
        pass
    raise damaged()


def damaged() -> InputError:
    return InputError("It is damaged.")


def squeezed(content: bytes) -> str:
    return base64.b64encode(zlib.compress(content)).decode()


def unsqueezed(text: object, most_bytes: int) -> bytes:
    try:
        stream = zlib.decompressobj()
        content = stream.decompress(base64.b64decode(str(text)), most_bytes + 1)
    except (ValueError, zlib.error):
        raise damaged() from None
    if not stream.eof:
        raise damaged()
    return content
