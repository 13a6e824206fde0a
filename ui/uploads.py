"""A box for a file, which hands the file over and keeps nothing."""

from collections.abc import Callable

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile


def upload_box(label: str, key: str, megabytes: int, take: Callable[[str, bytes], None]) -> None:
    """`take` gets the name and the content. A new, empty box then takes this one's place."""
    count = st.session_state.setdefault(key, 0)

    def take_file() -> None:
        # A second run may bring the same box's file again, by when it has been taken and deleted.
        if isinstance(uploaded := st.session_state[f"{key}-{count}"], UploadedFile):
            take(uploaded.name, uploaded.getvalue())
            st.session_state[key] += 1
            # Streamlit would hold its own copy for as long as the session.
            if (context := get_script_run_ctx()) and context.uploaded_file_mgr:
                context.uploaded_file_mgr.remove_file(context.session_id, uploaded.file_id)  # type: ignore[attr-defined]
            uploaded.close()

    if st.file_uploader(label, key=f"{key}-{count}", on_change=take_file, max_upload_size=megabytes):
        take_file()  # the run that brought it was cut short before its callback
        st.rerun()
