"""Ending the sessions whose visitors have gone. Streamlit leaves one in memory until another disconnects."""

from dataclasses import dataclass
from time import monotonic

from lessons.kit.cache import STORE
from ui.streamlit_private import end_session, is_connected

AWAY_SECONDS = 120  # for which a lost connection may come back. `.streamlit/config.toml` allows more
_UNUSED_SECONDS = 600  # after which any remembered result goes
_WORTH_A_COLLECTION = 2_000_000  # bytes


@dataclass
class Presence:
    session: str
    seen: float
    has_left: bool = False
    has_files: bool = False  # it has held a table or a walkthrough
    has_dropped: bool = False  # one that is worth collecting, since the last sweep


PRESENT: dict[str, Presence] = {}  # by the visit's id, which only its own browser knows


def note_files(visit: str, collect: bool = False) -> None:
    """The visitor has changed their table or walkthrough. To `collect` what went stalls everyone a little."""
    if presence := PRESENT.get(visit):
        presence.has_files = True
        presence.has_dropped |= collect


def sweep() -> bool:
    """On the server's event loop. Says whether enough went to be worth handing back to the system."""
    now, before, had_files = monotonic(), STORE.bytes, False
    for visit, presence in list(PRESENT.items()):
        had_files, presence.has_dropped = had_files or presence.has_dropped, False
        if is_connected(presence.session):
            presence.seen = now
        elif presence.has_left or now - presence.seen > AWAY_SECONDS:
            del PRESENT[visit]
            end_session(presence.session)
            STORE.forget(visit)
            had_files |= presence.has_files
    STORE.drop_unused(_UNUSED_SECONDS)
    return had_files or before - STORE.bytes > _WORTH_A_COLLECTION
