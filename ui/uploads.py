"""A box for a file, which hands the file over and keeps nothing."""

from collections.abc import Callable

import streamlit as st

from ui.streamlit_private import UploadedFile, drop_upload


def upload_box(label: str, key: str, megabytes: int, take: Callable[[str, bytes], None]) -> None:
    """`take` gets the name and the content. A new, empty box then takes this one's place."""
    count = st.session_state.setdefault(key, 0)

    def take_file() -> None:
        # A second run may bring the same box's file again, by when it has been taken and deleted.
        if isinstance(uploaded := st.session_state[f"{key}-{count}"], UploadedFile):
            take(uploaded.name, uploaded.getvalue())
            st.session_state[key] += 1
            drop_upload(uploaded)

    st.file_uploader(label, key=f"{key}-{count}", on_change=take_file, max_upload_size=megabytes)
