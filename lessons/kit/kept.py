"""What a visitor's browser keeps for them, and the format of it.

A record is JSON: its `stamp`, which names one edition, its format's `version`, and its own fields.
"""

import base64
import json
import zlib
from secrets import token_hex
from typing import TYPE_CHECKING, Any, ClassVar

from core.errors import InputError

if TYPE_CHECKING:
    from lessons.kit.screen import Visitor

MEGABYTES = 2  # of one record. A browser gives a site about 5
TOO_LARGE = f"too large for your browser to keep (over {MEGABYTES} MB, compressed)"
REFUSED = "Your browser will not keep it: its storage is full, or turned off."


class Record:
    """One kind of work that outlives a reload. A kind overrides `take`, and calls `put` after each change.

    A host hands the stored text to `Visitor.restore`, stores `text` whenever `edition` has risen, and sets
    `is_refused` if the browser would not.
    """

    name: ClassVar[str]
    version: ClassVar[int]  # that it writes. It reads every earlier one too
    is_shared: ClassVar[bool] = True  # by all tabs. Otherwise each has its own, and a new one the latest

    def __init__(self, visitor: "Visitor") -> None:
        self.visitor = visitor
        self.stamp = ""  # none, if there is no record
        self.text: str | None = None  # None removes it
        self.edition = 0  # counts the changes that were made here
        self.is_refused = False

    def take(self, fields: dict[str, Any], edition: int) -> None:
        """Take stored fields, or raise InputError. Changes made here after `edition` are not in them."""
        raise NotImplementedError

    @property
    def warning(self) -> str | None:
        """What a reload would lose."""
        return f"Save your {self.name}. {REFUSED}" if self.is_refused else None

    def restore(self, text: str, edition: int) -> None:
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError):
            raise damaged() from None
        match fields:
            case {"version": int(version)} if version > self.version:
                raise InputError(f"It is in format {version}, and this Splitwood reads up to {self.version}.")
            case {"version": int(version), "stamp": str(stamp)} if version > 0:
                if edition == self.edition:
                    self.stamp = stamp
                self.take(fields, edition)
            case _:
                raise damaged()

    def put(self, fields: dict[str, Any] | None) -> bool:
        """Have the browser keep these fields, or nothing. False, with no change, if they are too large."""
        stamp = "" if fields is None else token_hex(8)
        text = None if fields is None else json.dumps({"stamp": stamp, "version": self.version} | fields)
        if text and not fits(len(text)):
            return False
        self.stamp, self.text, self.edition, self.is_refused = stamp, text, self.edition + 1, False
        return True


def fits(characters: int) -> bool:
    return characters <= MEGABYTES * 1000**2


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
