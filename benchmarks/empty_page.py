"""The least that a Streamlit page can do on a click: the peer of every page benchmark."""

import streamlit as st


def advance() -> None:
    st.session_state["step"] = st.session_state.get("step", 0) + 1


st.button("Next", key="step-next", on_click=advance)
st.html(f'<h1 class="sw-say">{st.session_state.get("step", 0)}</h1>')
