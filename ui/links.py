"""Links for other people's devices: an address that they can reach, and its QR code."""

import io
from urllib.parse import urlsplit

import streamlit as st

from render.markup import fine_print
from ui.text import show

_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def reach_notes(address: str) -> list[str]:
    advice = "This address works on this computer only. To serve a room, start with --address 0.0.0.0."
    return [advice] * (urlsplit(address).hostname in _THIS_COMPUTER)


def reachable(address: str) -> str:
    """A teacher who serves the room may be on localhost, which on a phone is the phone."""
    parts, room = urlsplit(address), st.get_option("browser.serverAddress")
    if parts.hostname not in _THIS_COMPUTER or room in _THIS_COMPUTER:
        return address
    return parts._replace(netloc=f"{room}:{st.get_option('server.port')}").geturl()


def qr_code(link: str, width: int) -> None:
    import segno

    try:
        code = segno.make_qr(link, error="l")
    except segno.DataOverflowError:
        show(fine_print(["This link is too long for a QR code."]))
        return
    picture = io.BytesIO()
    code.save(picture, kind="png", scale=12)
    st.image(picture.getvalue(), width=width, alt="QR code of the link")
