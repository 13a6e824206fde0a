"""A simulated student: a websocket to this machine that speaks Streamlit's protocol, as a player does."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import perf_counter
from typing import Any

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

_AHEAD, _LOW_AHEAD = 32, 12  # as in render/player/reel.js


class Student:
    """`waits` has the milliseconds of everything that went to the server: opening, and fetching ahead."""

    def __init__(self, socket: ClientConnection, page: str, query: str) -> None:
        self._socket, self._page, self._query = socket, page, query
        self._page_hash = self._fragment = self._player = self.run_name = ""
        self._step, self._steps, self._at_hand = 0, 1, set[int]()
        self.waits: list[float] = []
        self.errors = 0

    async def step(self) -> None:
        """Press Next or, at the end, First."""
        self._step = (self._step + 1) % self._steps
        await self.fetch()

    async def fetch(self) -> None:
        while self._missing(_LOW_AHEAD if self._steps > _AHEAD else _AHEAD) and not self.errors:
            await self.run({"player": "student", "actions": [], "wanted": self._missing(_AHEAD)})

    async def run(self, request: dict[str, Any] | None = None) -> None:
        message = BackMsg()
        rerun = message.rerun_script
        rerun.page_name, rerun.page_script_hash, rerun.query_string = self._page, self._page_hash, self._query
        if request:
            rerun.fragment_id = self._fragment
            state = json.dumps({"request": request | {"time": perf_counter()}})
            rerun.widget_states.widgets.add(id=self._player, json_value=state)
        began = perf_counter()
        await self._socket.send(message.SerializeToString())
        while not self._is_last(ForwardMsg.FromString(await self._socket.recv(decode=False))):
            pass
        self.waits.append(1000 * (perf_counter() - began))

    def _missing(self, ahead: int) -> list[int]:
        steps = dict.fromkeys((self._step + by) % self._steps for by in range(ahead + 1))
        return [step for step in steps if step not in self._at_hand]

    def _is_last(self, message: ForwardMsg) -> bool:
        kind, element = message.WhichOneof("type"), message.delta.new_element
        if kind == "navigation":
            self._page_hash = message.navigation.page_script_hash
        elif kind == "page_info_changed":
            self._query = message.page_info_changed.query_string
        elif element.bidi_component.component_name == "showPlayer":
            self._player, self._fragment = element.bidi_component.id, message.delta.fragment_id
            reply = json.loads(element.bidi_component.bytes)
            self._steps, self.run_name = reply["steps"], reply["run"]
            self._at_hand.update(map(int, reply["frames"]))
            self.errors += b"sw-failure" in element.bidi_component.bytes
        self.errors += element.HasField("exception") or element.alert.format == Alert.ERROR
        return kind == "script_finished" and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN


@asynccontextmanager
async def student(port: int, page: str = "", query: str = "", cookie: str = "") -> AsyncIterator[Student]:
    """Open a page, and wait for it."""
    async with connect(
        f"ws://127.0.0.1:{port}/_stcore/stream",
        subprotocols=[Subprotocol("streamlit")],
        additional_headers={"Cookie": cookie} if cookie else None,
        proxy=None,
        max_size=None,
        open_timeout=60,
        ping_interval=None,
    ) as socket:
        visitor = Student(socket, page, query)
        await visitor.run()
        yield visitor
