"""Each thing that the adapter assumes of Streamlit. After an upgrade, these say which has changed."""

import asyncio
import re
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest
import streamlit
from streamlit import net_util
from streamlit.proto.Common_pb2 import FileURLs
from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.state import SafeSessionState
from streamlit.runtime.uploaded_file_manager import UploadedFileRec
from streamlit.testing.v1 import AppTest
from streamlit.web.server import server_util

from ui import streamlit_private as private

ROOT = Path(__file__).parents[2]
ADAPTER = ROOT / "ui/web/streamlit.js"
NAMES = re.compile(r"\bst[A-Z]\w+|\bst-key-|data-(?:stale|test-[\w-]+)")


def sources(*patterns):
    folders = ("lessons", "pages", "render", "splitwood", "ui")
    files = (file for folder in folders for pattern in patterns for file in (ROOT / folder).rglob(pattern))
    return {file: file.read_text(encoding="utf-8") for file in files if "vendor" not in file.parts}


def test_only_the_adapter_knows_the_private_parts():
    inside = re.compile(r"^\s*(?:from streamlit\.(?!web import cli)|import streamlit\.)", re.MULTILINE)
    assert [file.name for file, text in sources("*.py").items() if inside.search(text)] == [
        "streamlit_private.py"
    ]
    assert [file for file, text in sources("*.js").items() if NAMES.search(text)] == [ADAPTER]


def test_the_page_still_has_every_name_that_our_scripts_and_styles_use():
    theirs = "".join(
        file.read_text(encoding="utf-8") for file in Path(streamlit.__file__).parent.glob("static/**/*.js")
    )
    used = {name for text in sources("*.css", "streamlit.js").values() for name in NAMES.findall(text)}
    assert len(used) > 20
    assert not [name for name in used | {"notRunning", "CONNECTED"} if name not in theirs]


def test_a_run_knows_its_session_and_what_its_message_holds():
    def script():
        import streamlit as st

        from ui.streamlit_private import sent_values, session_id

        st.session_state["seen"] = session_id(), sent_values("my-box--2"), sent_values("my-box")
        st.text_input("Box", key="my-box--2")

    app = AppTest.from_function(script).run()
    assert app.session_state["seen"] == ("test session id", [], [])
    assert app.text_input[0].input("typed").run().session_state["seen"][1:] == (["typed"], [])
    assert private.session_id() is None


def test_a_run_knows_whether_a_widget_asked_for_it():
    def script():
        import streamlit as st

        from ui.streamlit_private import is_run_for_a_widget

        st.session_state["seen"] = is_run_for_a_widget()
        st.text_input("Box")
        st.button("Press")

    app = AppTest.from_function(script).run()
    assert not app.session_state["seen"]
    assert app.text_input[0].input("typed").run().session_state["seen"]
    assert app.button[0].click().run().session_state["seen"]
    assert not app.run().session_state["seen"]


def test_a_run_that_is_told_to_stop_still_ends_its_callbacks(monkeypatch):
    monkeypatch.setattr(SafeSessionState, "on_script_will_rerun", SafeSessionState.on_script_will_rerun)
    private.never_stop_among_callbacks()

    def script():
        import streamlit as st
        from streamlit.runtime.scriptrunner import get_script_run_ctx

        def take():
            get_script_run_ctx().script_requests.request_stop()  # as the next message does
            st.session_state["taken"] = st.session_state["box"]

        st.session_state["runs"] = st.session_state.get("runs", 0) + 1
        st.text_input("Box", key="box", on_change=take)

    app = AppTest.from_function(script).run().text_input[0].input("typed").run()
    assert (app.session_state["taken"], app.session_state["runs"]) == ("typed", 1)


def test_a_widget_that_has_left_the_page_is_still_heard():
    def script():
        import streamlit as st

        from ui.streamlit_private import sent_values

        state = st.session_state
        state["runs"] = state.get("runs", 0) + 1
        if state["runs"] == 1:
            st.text_input("Box", key="box", on_change=lambda: state.update(heard=sent_values("box")))

    app = AppTest.from_function(script).run()
    late = app._tree.get_widget_states()
    late.widgets[0].string_value = "late"
    assert app.run()._run(late).session_state["heard"] == ["late"]


@pytest.fixture
def runtime(monkeypatch):
    monkeypatch.setattr(Runtime, "_instance", None)
    return Runtime(
        RuntimeConfig(str(ROOT / "app.py"), MemoryMediaFileStorage("/m"), MemoryUploadedFileManager("/u"))
    )


def test_an_ended_session_is_gone_and_holds_nothing(runtime):
    async def visit():
        await runtime.start()
        session = runtime.connect_session(SimpleNamespace(client_context=None), {})
        held = runtime._session_mgr.get_session_info(session).session
        held.session_state["table"] = "rows"
        was_connected = private.is_connected(session)
        private.end_session(session)
        runtime.stop()
        return was_connected, private.is_connected(session), "table" in held.session_state

    assert asyncio.run(visit()) == (True, False, False)


def test_a_download_goes_only_when_we_say(runtime):
    files, drop = runtime.media_file_mgr, private.take_over_dropping_downloads()
    files.add(b"sheet", "text/plain", "place", is_for_static_download=True)
    files.clear_session_refs()
    for end, left in ((files.remove_orphaned_files, 1), (drop, 0)):
        end(), end()
        assert len(files._file_metadata) == left


def test_each_runtime_has_its_registry_of_components(runtime):
    assert private.component_registry() is runtime.bidi_component_registry


def test_a_dropped_upload_is_not_held():
    manager, record = MemoryUploadedFileManager("/u"), UploadedFileRec("file", "t.csv", "text/csv", b"a,b")
    manager.add_file("session", record)
    context = SimpleNamespace(uploaded_file_mgr=manager, session_id="session")
    with patch.object(private, "get_script_run_ctx", lambda: context):
        private.drop_upload(private.UploadedFile(record, FileURLs()))
    assert not manager.get_files("session", ["file"])


def test_judging_another_sites_page_asks_no_host(monkeypatch):
    monkeypatch.setattr(net_util, "get_external_ip", net_util.get_external_ip)
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: "127.0.0.1")
    monkeypatch.setattr(net_util, "_make_blocking_http_get", pytest.fail)
    private.never_look_up_our_address()
    assert not server_util.is_url_from_allowed_origins("http://other.test")
