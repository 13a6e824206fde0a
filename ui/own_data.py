"""The visitor's own table. It lives in their session alone, never on disk or in a shared cache."""

import streamlit as st

from core.data.dataset import Dataset
from lessons.kit.own_table import OWN, OwnTable
from ui.address import carry, forget_private


def keep(data: Dataset, validation: Dataset | None = None) -> None:
    """Make this the visitor's table, and the data of the lesson that they open next."""
    st.session_state["own-table"] = OwnTable(data, validation)
    forget_private()
    carry("data", OWN)


def kept() -> OwnTable | None:
    table: OwnTable | None = st.session_state.get("own-table")
    return table


def forget() -> None:
    st.session_state.pop("own-table", None)
    forget_private()
    carry("data", "")


def lend(table: OwnTable | None) -> None:
    """Let a walkthrough's table stand in for the visitor's, which stays as it is."""
    st.session_state["lent-table"] = table


def current() -> OwnTable | None:
    return st.session_state.get("lent-table") or kept()
