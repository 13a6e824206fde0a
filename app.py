"""The router."""

import streamlit as st

from lessons.contents import SECTIONS
from ui.address import script
from ui.server import HANDLERS, MIDDLEWARE, ROUTES, lifespan


def route() -> None:
    pages = {
        section: [st.Page(script(page.name), title=page.title, default=page.name == "home") for page in own]
        for section, own in SECTIONS.items()
    }
    st.navigation(pages, position="top").run()


# Started this way, a link straight to a lesson comes through the router even on a server's first visit.
app = st.App(route, routes=ROUTES, middleware=MIDDLEWARE, lifespan=lifespan, exception_handlers=HANDLERS)

if __name__ == "__main__":  # as a plain script, which is how AppTest runs it
    route()
