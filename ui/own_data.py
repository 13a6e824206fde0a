"""The visitor's own table. It lives in their session alone, never on disk or in a shared cache."""

import base64
import json
import zlib
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import streamlit as st

from core.data.dataset import Dataset
from core.data.portable import from_plain, to_plain
from core.errors import InputError
from ui.cache import forget_private
from ui.screen import carry

OWN = "own"  # as the `data` parameter
LINK_CHARACTERS = 2_500  # with the rest of a link, this still fits a QR code
_UNPACKED_BYTES = 500_000


@dataclass(frozen=True, eq=False)
class Table:
    data: Dataset
    validation: Dataset | None = None

    def to_plain(self) -> dict[str, Any]:
        return {
            "data": to_plain(self.data),
            "validation": to_plain(self.validation) if self.validation else None,
        }

    @classmethod
    def from_plain(cls, plain: object) -> "Table":
        if not isinstance(plain, dict):
            raise InputError("The table is damaged: it should have data, and perhaps validation rows.")
        data = from_plain(plain.get("data"))
        validation = (
            None if plain.get("validation") is None else from_plain(plain["validation"], validation=True)
        )
        if validation and (validation.features, validation.target) != (data.features, data.target):
            raise InputError("The table is damaged: its validation rows have other columns.")
        return cls(data, validation)


def keep(data: Dataset, validation: Dataset | None = None) -> None:
    """Make this the visitor's table, and the data of the lesson that they open next."""
    st.session_state["own-table"] = Table(data, validation)
    forget_private()
    carry("data", OWN)


def kept() -> Table | None:
    table: Table | None = st.session_state.get("own-table")
    return table


def forget() -> None:
    st.session_state.pop("own-table", None)
    forget_private()
    carry("data", "")


def lend(table: Table | None) -> None:
    """Let a walkthrough's table stand in for the visitor's, which stays as it is."""
    st.session_state["lent-table"] = table


def current() -> Table | None:
    return st.session_state.get("lent-table") or kept()


def pack(table: Table) -> str:
    """A small table as the `table` parameter of a link."""
    too_large = InputError("This table is too large to travel in a link. Share the file, or a walkthrough.")
    if table.data.X.size > _UNPACKED_BYTES // 20:
        raise too_large
    unpacked = json.dumps(table.to_plain(), separators=(",", ":")).encode()
    text = base64.urlsafe_b64encode(zlib.compress(unpacked, 9)).decode().rstrip("=")
    if len(text) > LINK_CHARACTERS or len(unpacked) > _UNPACKED_BYTES:
        raise too_large
    return text


# Whoever has the text has the table, so this cache gives nothing away.
@lru_cache(32)
def unpack(text: str) -> Table:
    try:
        packed = base64.urlsafe_b64decode(text[:LINK_CHARACTERS] + "===")
        plain = json.loads(zlib.decompressobj().decompress(packed, _UNPACKED_BYTES))
    except (ValueError, zlib.error, RecursionError):
        raise InputError("The table in this link is damaged. The link may have been cut short.") from None
    return Table.from_plain(plain)
