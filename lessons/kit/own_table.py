"""A visitor's own table, and how a small one travels in a link."""

import base64
import json
import zlib
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any

from core.data.dataset import Dataset
from core.data.portable import from_plain, to_plain
from core.data.reader.second import check_classes
from core.errors import InputError
from lessons.kit.kept import squeezed

OWN = "own"  # as the `data` parameter
ROLES = ("validation", "test")  # that a further file may have
LINK_CHARACTERS = 2_500  # with the rest of a link, this still fits a QR code
_UNPACKED_BYTES = 500_000
_LENT = "lent."  # no packed table has a full stop


@dataclass(frozen=True, eq=False)
class OwnTable:
    data: Dataset
    validation: Dataset | None = None
    test: Dataset | None = None
    came_in_link: bool = False

    @cached_property
    def token(self) -> str:
        """Tells this table from another, by what it holds."""
        whole = sha256(b"test" if self.test else b"")
        for rows in filter(None, (self.data, self.validation, self.test)):
            whole.update(repr((rows.name, rows.features, rows.target)).encode())
            for array in (rows.X, rows.y, rows.row_numbers):
                whole.update(array.tobytes())
        return whole.hexdigest()[:16]

    @property
    def cells(self) -> int:
        return sum(rows.X.size for rows in (self.data, self.validation, self.test) if rows)

    @property
    def lent_as(self) -> str:
        """As the `table` parameter, where the visitor has it in a walkthrough and it is too large to pack."""
        return _LENT + self.token

    @cached_property
    def as_json(self) -> str:
        return json.dumps(self.to_plain(), ensure_ascii=False, separators=(",", ":"))

    @cached_property
    def squeezed(self) -> str:
        return squeezed(self.as_json.encode(errors="backslashreplace"))

    def to_plain(self) -> dict[str, Any]:
        plain = {"data": to_plain(self.data), "validation": self.validation and to_plain(self.validation)}
        return plain | ({"test": to_plain(self.test)} if self.test else {})

    @classmethod
    def from_plain(cls, plain: object) -> "OwnTable":
        if not isinstance(plain, dict):
            raise InputError(
                "The table is damaged: it should have data, and perhaps validation or test rows."
            )
        data = from_plain(plain.get("data"))
        validation, test = (
            None if plain.get(role) is None else from_plain(plain[role], validation=True) for role in ROLES
        )
        for role, rows in zip(ROLES, (validation, test), strict=True):
            if rows and (rows.features, rows.target) != (data.features, data.target):
                raise InputError(f"The table is damaged: its {role} rows have other columns.")
        return cls(data, validation, test and check_classes(test, data))


def is_lent(text: str) -> bool:
    return text.startswith(_LENT)


def pack(table: OwnTable) -> str:
    """A small table as the `table` parameter of a link."""
    too_large = InputError("This table is too large to travel in a link. Share the file, or a walkthrough.")
    if table.cells > _UNPACKED_BYTES // 20:
        raise too_large
    unpacked = json.dumps(table.to_plain(), separators=(",", ":")).encode()
    text = base64.urlsafe_b64encode(zlib.compress(unpacked, 9)).decode().rstrip("=")
    if len(text) > LINK_CHARACTERS or len(unpacked) > _UNPACKED_BYTES:
        raise too_large
    return text


# Whoever has the text has the table, so this cache gives nothing away.
@lru_cache(32)
def unpack(text: str) -> OwnTable:
    try:
        packed = base64.urlsafe_b64decode(text[:LINK_CHARACTERS] + "===")
        plain = json.loads(zlib.decompressobj().decompress(packed, _UNPACKED_BYTES))
    except (ValueError, zlib.error, RecursionError):
        raise InputError("The table in this link is damaged. The link may have been cut short.") from None
    return replace(OwnTable.from_plain(plain), came_in_link=True)
