"""All that we use of Streamlit beyond its documented names. `ui/web/streamlit.js` is the browser's half.

`tests/pages/test_streamlit_private.py` holds each assumption, and `tests/browser/test_order.py` the races.
"""

from collections.abc import Callable, Hashable
from threading import Semaphore
from typing import Any
from weakref import WeakValueDictionary

from streamlit import net_util
from streamlit.components.v2.get_bidi_component_manager import get_bidi_component_manager
from streamlit.delta_generator import DeltaGenerator
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SafeSessionState, SessionState
from streamlit.runtime.uploaded_file_manager import UploadedFile

__all__ = ["DeltaGenerator", "UploadedFile"]


def session_id() -> str | None:
    context = get_script_run_ctx()
    return context.session_id if context else None


def sent_values(key: str) -> list[object]:
    """What this run's message holds for a widget, which may have left the page. Ask before drawing it."""
    context = get_script_run_ctx()
    assert context
    sent = context.session_state._state._new_widget_state
    # After a restart, the value of a widget that this server has not yet drawn cannot be read, and is None.
    return [sent.get(each) for each in list(sent) if each.split("-", 2)[2:] == [key]]


def is_run_for_a_widget() -> bool:
    """Whether this run's message changes any widget, as one for a link does not. Ask before drawing any."""
    return bool(_changed_widgets())


def has_overtaken_a_widget() -> bool:
    """Whether this is a fragment's run whose message also changes a widget of the page around it."""
    context = get_script_run_ctx()
    return bool(context and context.fragment_ids_this_run and None in _changed_widgets())


def _changed_widgets() -> list[str | None]:
    """The fragment that each is in."""
    context = get_script_run_ctx()
    assert context
    state = context.session_state._state
    known = state._new_widget_state.widget_metadata
    changed = filter(state._widget_changed, list(state._new_widget_state))
    return [known[each].fragment_id for each in changed if each in known]


def component_registry() -> Hashable:
    """A component is registered with one of these, and every AppTest run makes a new one."""
    return get_bidi_component_manager()


def drop_upload(uploaded: UploadedFile) -> None:
    """Streamlit would hold its own copy for as long as the session."""
    if (context := get_script_run_ctx()) and context.uploaded_file_mgr:
        context.uploaded_file_mgr.remove_file(context.session_id, uploaded.file_id)  # type: ignore[attr-defined]
    uploaded.close()


def is_connected(session: str) -> bool:
    return Runtime.instance().is_active_session(session)


def end_session(session: str) -> None:
    runtime = Runtime.instance()
    # Streamlit's loop holds on to the session that it served last, so that must hold nothing.
    if found := runtime._session_mgr.get_session_info(session):
        found.session._session_state = SessionState()  # `clear` would keep the widgets' callbacks
        found.session._fragment_storage.clear()
    runtime.close_session(session)


def take_over_dropping_downloads() -> Callable[[], None]:
    """Streamlit drops a download at the end of the second run after it, anyone's.

    In a class that can be before the browser has fetched it, and on an idle server never. From now on, only
    calls of the function that this gives count as such ends.
    """
    downloads = Runtime.instance().media_file_mgr
    drop = downloads.remove_orphaned_files
    downloads.remove_orphaned_files = lambda: None  # type: ignore[method-assign]
    return drop


def never_stop_among_callbacks() -> None:
    """A message stops the run before it wherever that is, and its own run then finds the widgets unchanged.

    So a change whose callback was cut short would be lost. From now on a run's callbacks all end, and before
    the next run's begin.
    """
    call_back = SafeSessionState.on_script_will_rerun
    turns: WeakValueDictionary[int, Semaphore] = WeakValueDictionary()

    def call_back_whole(run: SafeSessionState, *arguments: Any, **keywords: Any) -> None:
        may_stop = run._yield_callback
        with turns.setdefault(id(run._state), Semaphore()):
            may_stop()
            vars(run)["_yield_callback"] = lambda: None
            try:
                call_back(run, *arguments, **keywords)
            finally:
                vars(run)["_yield_callback"] = may_stop

    SafeSessionState.on_script_will_rerun = call_back_whole  # type: ignore[assignment, method-assign]


def ignore_fragments_of_pages_left() -> None:
    """A browser may ask for one before it hears of the next page, and that run would blank the window."""
    request = AppSession.request_rerun

    def request_if_current(session: AppSession, client_state: ClientState | None) -> None:
        page = session._pages_manager.current_page_script_hash
        if not (client_state and client_state.fragment_id and client_state.page_script_hash != page):
            request(session, client_state)

    AppSession.request_rerun = request_if_current  # type: ignore[assignment, method-assign]


def never_look_up_our_address() -> None:
    """To judge a connection from another site's page, Streamlit would ask a host on the internet."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
