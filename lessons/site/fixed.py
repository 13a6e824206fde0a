"""A screen with scikit-learn's members. No browser has that library, so its recorded example plays."""

import json
from pathlib import Path

from lessons.kit.playback import Playback
from lessons.kit.screen import STEP, STOP, TOUR
from render.markup import address_text, query_text, tag
from render.parts import as_json, digest

RECORDED = "recorded"  # the package of those examples
_WHY = "These members are scikit-learn's, which does not run in a browser. "
_FROM_RECORDING = ("run", "steps", "first", "noun", "frames", "parts", "reveals")


def recording_names(playback: Playback) -> list[str]:
    """Of this very screen, and of its view."""
    screen = playback.screen.without([STEP, *playback.run.view.selection])
    params = query_text(dict(sorted(screen.params.items())))
    return [f"{digest(playback.name + params)}.json", f"{playback.name}-{screen.params.get('view', '')}.json"]


def fixed_reply(playback: Playback, folder: Path) -> str:
    """The form stays live, so the visitor can pick other members."""
    screen = playback.screen
    own, usual = (folder / name for name in recording_names(playback))
    step = screen.params.get(STEP.name)
    params = {
        name: text for name, text in screen.params.items() if name not in (STEP.name, TOUR.name, STOP.name)
    }
    trees = {name: text for name, text in (params | dict(screen.on_trees or {})).items() if text}
    playback.refuse(_WHY + "Pick trees, or use the app.")
    reply, words = json.loads(playback.reply()), ""
    if file := next((file for file in (own, usual) if file.exists()), None):
        recorded = json.loads(file.read_bytes())
        reply |= {name: recorded[name] for name in _FROM_RECORDING} | {"isFixed": True}
        steps = {str(each + 1): each for each in range(reply["steps"])} | {"last": reply["steps"] - 1}
        reply["step"] = steps.get(step or "", reply["first"])
        whose = "this screen as it was recorded" if file == own else "the recorded example, not your settings"
        words = f"{_WHY}So this is {whose}, and it cannot be changed. "
    onward = tag("a", "Open this view on trees →", href=address_text(playback.name, trees), data_opens="")
    reply["notices"] += str(tag("p", words, onward, role="alert"))
    return as_json(reply)
