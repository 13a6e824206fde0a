"""A file that takes a while, and so is made when a button asks for it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st

from lessons.kit.jobs import Job
from ui.address import visit
from ui.component import mount
from ui.jobs.waiting import Cancelled

Content = TypeVar("Content", str, bytes)


@dataclass
class _Order:
    settings: object = None  # None until the run that follows the click has read them
    content: Any = None
    is_saved: bool = False


def made_to_order(
    label: str, settings: object, make: Callable[[], Content], disabled: bool = False
) -> Content | None:
    """Draw the button, and give the file for as long as `settings` are those that it was ordered with.

    A button is true for one run only, and anything that the visitor does meanwhile stops that run. So the
    order is kept, and the next run goes on with it.
    """
    orders: dict[str, _Order] = st.session_state.setdefault("orders", {})

    def take_order() -> None:
        orders[label], visit().cancelled = _Order(), None

    st.button(label, on_click=take_order, disabled=disabled)
    order = orders.get(label)
    if order is None or order.settings not in (None, settings):
        orders.pop(label, None)
        return None
    order.settings = settings
    try:
        content: Content = order.content or make()
    except Exception as error:
        if not isinstance(error, Cancelled):  # that offers to start again
            del orders[label]
        raise
    order.content = content
    return content


def offer_file(label: str, settings: object, job: Job[str], name: str, disabled: bool = False) -> None:
    """One click makes the file and saves it."""
    if (text := made_to_order(label, settings, job.result, disabled)) is None:
        return
    key, order = f"save-{name.replace('.', '-')}", st.session_state["orders"][label]
    st.download_button(f"Download it ({len(text) / 1e6:.1f} MB)", text, name, key=key, on_click="ignore")
    if not order.is_saved:
        mount("save", key=f"{key}-now", data=key, width="content")
        order.is_saved = True
