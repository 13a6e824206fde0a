"""`splitwood serve`: start the app."""

import argparse
import os
import socket
import sys

from core.errors import InputError
from splitwood import HOME
from splitwood.commands.arguments import whole_number

_DEFAULT_PORT = 8501
_EVERY_INTERFACE = ("0.0.0.0", "::")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", metavar="N", type=whole_number(1, 65535), help="(default: the first free from 8501)"
    )
    parser.add_argument(
        "--address", metavar="HOST", default="127.0.0.1", help="0.0.0.0 serves the room (default: 127.0.0.1)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(options: argparse.Namespace) -> str:
    port = _free_port(
        options.address, [options.port] if options.port else range(_DEFAULT_PORT, _DEFAULT_PORT + 50)
    )
    shared = options.address in _EVERY_INTERFACE
    host = "localhost" if shared else options.address
    print(f"Splitwood is at http://{host}:{port}  (Ctrl+C stops it)", flush=True)
    if shared:
        print(
            f"Others can open http://{socket.gethostname()}:{port}, or this computer's IP address. "
            "There is no login.",
            flush=True,
        )
    flags = {
        "server.port": port,
        "server.address": options.address,
        "server.headless": str(options.no_browser).lower(),
        "browser.serverAddress": host,
        # Streamlit's own welcome would ask a server on the internet for this machine's address.
        "logger.hideWelcomeMessage": "true",
    }
    # Many visitors share the cores, so one visitor's matrix product must not take them all.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OMP_NUM_THREADS", "1")

    from streamlit.web import cli

    sys.argv = [
        "streamlit",
        "run",
        str(HOME / "app.py"),
        *(f"--{flag}={value}" for flag, value in flags.items()),
    ]
    cli.main(prog_name="streamlit")
    return ""


def _free_port(address: str, ports: list[int] | range) -> int:
    for port in ports:
        try:
            socket.create_server(
                (address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET
            ).close()
        except (OSError, TypeError) as error:
            reason = str(error.args[-1]).partition(" (")[0].lower()
        else:
            return port
    raise InputError(
        f"Cannot listen on {address}, port {ports[0]}: {reason}. Try another --port or --address."
    )
