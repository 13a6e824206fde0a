"""`splitwood serve`: start the app."""

import argparse
import os
import socket
import sys
import threading
import time
import webbrowser
from ipaddress import ip_address

from core.errors import InputError
from core.values import Integers
from splitwood import HOME
from splitwood.commands.arguments import reader

_DEFAULT_PORT = 8501
_EVERY_INTERFACE = ("0.0.0.0", "::")
# The names of interfaces to containers, virtual machines and tunnels, where the room's phones are not.
_VIRTUAL = ("br-", "bridge", "docker", "tailscale", "tun", "utun", "vbox", "veth", "virbr", "vm", "wg")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", metavar="N", type=reader(Integers(1, 65535)), help="(default: the first free from 8501)"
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
    room = room_addresses() if shared else []
    print(f"Splitwood is at {_url(host, port)}  (Ctrl+C stops it)", flush=True)
    if room:
        print(f"Others can open {' or '.join(_url(each, port) for each in room)}", flush=True)
    if shared:
        print("There is no login." if room else "This computer is on no network yet.", flush=True)
    if not options.no_browser:
        threading.Thread(target=_open_when_ready, args=(host, port), daemon=True).start()
    flags = {
        "server.port": port,
        "server.address": options.address,
        "server.headless": "true",  # Streamlit opens no browser for an `st.App` in any case
        "browser.serverAddress": room[0] if room else host,  # Share's links use it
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
    try:
        cli.main(prog_name="streamlit", standalone_mode=False)
    except RuntimeError as error:  # the toolkit's parser turns Ctrl-C into one of its own
        if not isinstance(error.__cause__, KeyboardInterrupt):
            raise
    return ""


def room_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest first. Phones seldom resolve a host's name."""
    import psutil

    states = psutil.net_if_stats()
    found = {
        entry.address: name.lower().startswith(_VIRTUAL)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET
        and (name not in states or states[name].isup)
        and not (ip_address(entry.address).is_loopback or ip_address(entry.address).is_link_local)
    }
    return [address for address, is_virtual in found.items() if not is_virtual] or list(found)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _open_when_ready(host: str, port: int) -> None:
    while True:
        try:
            socket.create_connection((host, port), timeout=1).close()
        except OSError:
            time.sleep(0.1)
        else:
            webbrowser.open(_url(host, port))
            return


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
