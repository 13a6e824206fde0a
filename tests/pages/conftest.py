import html
import json
import re
from urllib.parse import parse_qsl

import pytest
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from lessons.kit.frames import UNEXPECTED
from ui.address import Visit, script


class Page:
    """A page under AppTest. Every run checks that nothing failed unexpectedly."""

    def __init__(self, page, params, own):
        self.page = page
        self.app = AppTest.from_file(str(script(page).parents[1] / "app.py"), default_timeout=120)
        self.app.switch_page(f"pages/{page}.py")
        self.app.query_params.update({name.replace("_", "-"): str(value) for name, value in params.items()})
        if own:
            self.app.session_state["visit"] = Visit()
            self.visit.visitor.table = own
        self.run()

    def run(self):
        self.app.session_state[f"{self.page}-more"] = True  # so that the form's every widget is drawn
        self.app.run()
        assert not self.app.exception, self.app.exception[0].stack_trace
        assert UNEXPECTED not in [*self.errors, *re.findall(re.escape(UNEXPECTED), self.components)]
        return self

    def go(self, page, **params):
        """To another page, as by the menu or, with parameters, by a link."""
        self.page = page
        self.app.switch_page(f"pages/{page}.py")
        self.app.query_params.clear()
        self.app.query_params.update(params)
        return self.run()

    def hear(self, message):
        """From `ui/web/visit.js`."""
        self.visit.messages.append(message)
        return self.run()

    @property
    def visit(self):
        return self.app.session_state["visit"]

    @property
    def playback(self):
        return self.app.session_state[f"screen-{self.page}"]

    def turn(self, stop):
        """To a screen of the walkthrough that is playing, as its bar would."""
        self.app.switch_page(f"pages/{self.visit.page}.py")  # AppTest does not follow the app's own moves
        action = {"number": 1, "name": "turn", "value": str(stop)}
        self.visit.request = {"player": f"turning to {stop}", "actions": [action], "wanted": []}
        self.run().page = self.visit.page
        return self

    @property
    def note(self):
        """The words on the walkthrough's bar."""
        return _words(self.app.session_state[f"screen-{self.visit.page}"].stop.bar["caption"])

    def press(self, label):
        next(button for button in self.app.button if button.label == label).click()
        return self.run()

    def widget(self, name):
        """The widget of a field."""
        return next(
            each for each in self.app if str(getattr(each, "key", "")).split("--")[0] == f"{self.page}-{name}"
        )

    def choose(self, name, value):
        self.widget(name).set_value(value)
        return self.run()

    @property
    def markup(self):
        return [element.proto.body for element in self.app.get("html") if "<style>" not in element.proto.body]

    @property
    def text(self):
        """The words of the page's own HTML."""
        return " ".join(_words(body) for body in self.markup)

    @property
    def sentence(self):
        """The page's own, or the one that the player was sent."""
        for each in self.app.get("bidi_component"):
            if each.proto.component_name == "showPlayer":
                reply = json.loads(each.proto.bytes)
                sentence = reply["frames"][str(reply["step"])]["sentence"]
                return _words(reply["parts"][sentence["$"]] if isinstance(sentence, dict) else sentence)
        return next(_words(body) for body in self.markup if "sw-say" in body)

    @property
    def components(self):
        """The data of the parts that are drawn in the browser: the player's among them."""
        return " ".join(
            each.proto.json or each.proto.bytes.decode() for each in self.app.get("bidi_component")
        )

    @property
    def links(self):
        """The parameters of each link to another page."""
        return [dict(parse_qsl(each.proto.query_string)) for each in self.app.get("page_link")]

    @property
    def errors(self):
        return [_unescaped(element.value) for element in self.app.error]

    @property
    def warnings(self):
        return [_unescaped(element.value) for element in self.app.warning]

    @property
    def params(self):
        return {
            name: value[0] if isinstance(value, list) else value
            for name, value in self.app.query_params.items()
        }


def _words(body):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", re.sub(r"</?dfn[^>]*>", "", body))).split())


def _unescaped(markdown):
    return re.sub(r"\\(.)", r"\1", markdown).replace("\u2060", "")


@pytest.fixture(autouse=True)
def no_search_for_components(monkeypatch):
    """At every open, AppTest would read all installed packages' metadata. We use no package's component."""
    monkeypatch.setattr(BidiComponentManager, "discover_and_register_components", lambda *_, **__: None)


@pytest.fixture
def lesson():
    """lesson("grow", data="iris", min_leaf=2) opens /grow?data=iris&min-leaf=2."""
    return lambda page, own=None, **params: Page(page, params, own)
