import html
import json
import re
from functools import partial
from unittest.mock import patch

import pytest

from core.errors import InputError
from lessons.kit.events import Edit
from lessons.kit.frames import UNEXPECTED, failure_message
from lessons.kit.playback import Playback
from lessons.kit.screen import Visitor
from render.frame import Frame, Text
from render.tables import Table


class Played:
    """A lesson as a player would drive it, with no Streamlit. Every change checks that its frame packs."""

    def __init__(self, name, params, table):
        self.playback = Playback(name, params, Visitor(table))
        self.screen = self.playback.screen
        self._show()

    def _show(self):
        self.playback.prepare()
        try:
            self.frame, self.errors = self.playback.frame(), []
        except InputError as error:
            self.frame, self.errors = Frame(""), [failure_message(error)]
        self.errors += filter(None, [self.playback.failure])
        self.frame.pack(reveals=True)
        # The reply's facts, without making this frame again or any ahead of it.
        with patch.object(self.playback, "frame", lambda: self.frame):
            self.reply = json.loads(self.playback.whole_reply([]))
        assert UNEXPECTED not in self.errors + self.warnings
        return self

    def act(self, name, value="", cell=None):
        """Use a control of the stage, by the name of its action."""
        assert name in self.frame.actions, list(self.frame.actions)
        self.playback.act(name, str(value), cell)
        return self._show()

    def go(self, step):
        """To a step, counted from 0."""
        self.playback.act("step", str(step))
        return self._show()

    def press(self, label):
        """A button of the stepper or of the stage."""
        step, steps = self.reply["step"], self.reply["steps"]
        moves = {"First": 0, "Back": step - 1, "Next": step + 1, "Last": steps - 1}
        assert 0 <= moves.get(label, 0) < steps
        return self.go(moves[label]) if label in moves else self.act(label)

    def choose(self, name, value):
        """Set a control of the form or of the stage, to a value as the URL has it."""
        if name not in self.controls:
            return self.act(name, value)
        self.playback.take(None, [Edit(name, partial(self.controls[name].take, str(value)))])
        return self._show()

    @property
    def controls(self):
        """Those of the form, by name."""
        return self.screen.form.controls

    @property
    def markup(self):
        """The HTML of the frame's texts and tables."""
        return " ".join(str(panel.markup) for panel in self.frame.panels((Text, Table)))

    @property
    def text(self):
        """The sentence, and the words of the texts and tables."""
        return " ".join([self.sentence, *html.unescape(re.sub(r"<[^>]+>", " ", self.markup)).split()])

    @property
    def sentence(self):
        return self.frame.sentence

    @property
    def working(self):
        return [line.text for line in self.frame.working]

    @property
    def latex(self):
        return "\n".join(line.latex for line in self.frame.working)

    @property
    def links(self):
        """The parameters of the form's links to other lessons."""
        return [dict(onward.params) for onward in self.screen.form.links]

    @property
    def warnings(self):
        return list(self.screen.notices)

    @property
    def params(self):
        return dict(self.screen.params)


@pytest.fixture
def lesson():
    """lesson("grow", data="iris", min_leaf=2) opens /grow?data=iris&min-leaf=2. `own` is an OwnTable."""

    def open_lesson(name, /, own=None, **params):
        return Played(name, {key.replace("_", "-"): str(value) for key, value in params.items()}, own)

    return open_lesson
