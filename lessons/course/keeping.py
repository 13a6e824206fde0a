"""Saving progress to a file, opening one, and clearing it."""

from base64 import b64encode
from dataclasses import dataclass

from lessons.kit.events import sent_file
from lessons.kit.kept import MEGABYTES
from lessons.kit.progress import Progress, saved
from lessons.kit.screen import Screen, Visitor
from lessons.kit.standing import Standing
from render.frame import Handler, Text
from render.markup import fine_print, tag

_WHERE = "It is kept in this browser, with no account. A file takes it elsewhere, and adds to what is there."


@dataclass(frozen=True)
class Kept:
    standing: Standing
    can_bring_back: bool
    warning: str | None

    @classmethod
    def of(cls, visitor: Visitor) -> "Kept":
        progress = visitor.record(Progress)
        return cls(Standing.of(visitor), bool(progress.cleared), progress.warning)


def keeping(kept: Kept, screen: Screen) -> Text:
    progress, deeds = screen.visitor.record(Progress), kept.standing.deeds

    def open_file(sent: str) -> None:
        is_new = progress.open_file(sent_file(sent)[1])
        screen.notices.append(f"That file's progress {'has been added' if is_new else 'was here already'}.")

    buttons: dict[str, tuple[str, Handler]] = {}
    if deeds:
        buttons["clear"] = "Clear it", lambda _: progress.clear()
    if kept.can_bring_back:
        buttons["bring-back"] = "Bring back what was cleared", lambda _: progress.bring_back()
    if kept.can_bring_back and not deeds:
        buttons["forget"] = "Forget it for good", lambda _: progress.clear()
    file = f"data:application/json;base64,{b64encode(saved(deeds)).decode()}"
    picker = tag("input", type="file", accept=".json", data_action="open-file", data_most=MEGABYTES * 1000**2)
    controls = tag(
        "p",
        tag("a", "Save to a file", kind="sw-button", href=file, download="splitwood-progress.json")
        if deeds
        else "",
        tag("label", "Open a saved file", picker, kind="sw-button"),
        *(
            tag("button", label, kind="sw-button", data_action=name, id=name)
            for name, (label, _) in buttons.items()
        ),
        kind="sw-keeping",
    )
    actions = {name: handler for name, (_, handler) in buttons.items()} | {"open-file": open_file}
    return Text(fine_print([kept.warning or _WHERE]) + controls, actions=actions)
