"""A simulated student: a websocket to this machine that speaks Streamlit's protocol and presses Next."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import perf_counter

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol


class Student:
    def __init__(self, socket: ClientConnection, page: str, query: str) -> None:
        self._socket, self._page, self._query = socket, page, query
        self._page_hash = self._fragment = ""
        self._buttons: dict[str, str] = {}  # the ids of those that can be pressed, by label
        self.errors = 0

    async def step(self) -> float:
        """Press Next or, at the end, First. Gives the milliseconds until the run has finished."""
        return await self.run(self._buttons.get("Next") or self._buttons["First"])

    async def run(self, pressed: str | None = None) -> float:
        message = BackMsg()
        request = message.rerun_script
        request.page_name, request.page_script_hash, request.query_string = (
            self._page,
            self._page_hash,
            self._query,
        )
        if pressed:
            request.fragment_id = self._fragment
            request.widget_states.widgets.add(id=pressed, trigger_value=True)
        began = perf_counter()
        await self._socket.send(message.SerializeToString())
        while not self._is_last(ForwardMsg.FromString(await self._socket.recv(decode=False))):
            pass
        return 1000 * (perf_counter() - began)

    def _is_last(self, message: ForwardMsg) -> bool:
        kind, element = message.WhichOneof("type"), message.delta.new_element
        if kind == "navigation":
            self._page_hash = message.navigation.page_script_hash
        elif kind == "page_info_changed":
            self._query = message.page_info_changed.query_string
        elif element.HasField("button") and element.button.label in ("Next", "First"):
            self._buttons[element.button.label] = "" if element.button.disabled else element.button.id
            self._fragment = message.delta.fragment_id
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
