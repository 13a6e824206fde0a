"""A learner's standing, as several pages show it."""

from markupsafe import Markup

from core.practice.units import number_of
from lessons.kit.screen import Address
from lessons.kit.standing import STREAK, Mastery, Standing
from render.markup import link, tag


def link_to(address: Address, label: str) -> Markup:
    return link(address[0], label, address[1])


def way_on(standing: Standing) -> Markup:
    """To the unit to take next. Nothing, once the course is finished."""
    task = standing.to_continue
    if task is None:
        return Markup()
    label = (
        f"Continue: unit {number_of(task.unit)}, the {task.kind}" if standing.deeds else "Start the course"
    )
    return link_to(task.address if task.kind != "tour" else ("course", {"unit": task.unit.name}), label)


def mark(title: str, is_done: bool) -> Markup:
    sign = tag("span", "✓" if is_done else "○", role="img", aria_label="done:" if is_done else "to do:")
    return tag("span", sign, f" {title}", kind="sw-mark sw-done" if is_done else "sw-mark")


def mastery_text(mastery: Mastery) -> str:
    streak, missed = mastery.streak, len(mastery.missed)
    state = "mastered" if streak == STREAK else f"{streak} of {STREAK} in a row without help"
    return f"{'●' * streak}{'○' * (STREAK - streak)} {state}" + (f"; {missed} to redo" if missed else "")
