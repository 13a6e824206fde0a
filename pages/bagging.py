from functools import partial

import streamlit as st

from lessons.bagging import VIEW
from lessons.common.given import SAMPLES
from lessons.kit.events import Edit
from lessons.kit.screen import Screen
from ui.address import visit
from ui.lesson import run_lesson


def samples_file(screen: Screen) -> None:
    """Given samples may come from a file, which only the app can take."""
    typed = screen.form.controls.get(SAMPLES.name)
    if typed is None or screen[VIEW] != "out-of-bag":
        return

    def take_file() -> None:
        if file := st.session_state["samples-file"]:
            text = file.getvalue().decode("utf-8-sig", errors="replace")
            visit().edits.append(Edit("samples-file", partial(typed.take, text)))

    st.file_uploader(
        "Samples from a file",
        key="samples-file",
        on_change=take_file,
        max_upload_size=1,
        disabled=typed.is_locked,
    )


run_lesson("bagging", samples_file)
