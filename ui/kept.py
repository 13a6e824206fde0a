"""The server's side of the exchange about one record. `ui/web/visit.js` is the browser's."""

from dataclasses import dataclass
from typing import Any

from lessons.kit.kept import Record


@dataclass
class Exchange:
    record: Record
    heard: str = ""  # the stamp that the browser last offered
    sent: int | None = 0  # the edition whose text went last
    told: str | None = None  # the last warning that the visitor got

    @property
    def is_sent(self) -> bool:
        return self.sent == self.record.edition

    def news(self) -> dict[str, Any]:
        """For the browser. The text goes once, and again only if the browser asks."""
        record = self.record
        text = {} if self.is_sent else {"text": record.text}
        self.sent = record.edition
        return {
            "stamp": record.stamp,
            "heard": self.heard,
            "edition": record.edition,
            "isShared": record.is_shared,
            "isRefused": record.is_refused,
        } | text
