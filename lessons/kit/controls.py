"""Controls on the stage. Each is a panel that carries its own action."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from lessons.kit.events import Confirming
from lessons.kit.fields import Coded, Field, Flag, Limit, Number, OneOf, Several, Whole
from lessons.kit.screen import Screen
from render.frame import Handler, Text
from render.markup import tag, text_box


def button(
    label: str, on_press: Callable[[], object], is_enabled: bool = True, is_primary: bool = False
) -> Text:
    """Its action is named by its label. A primary one waits until the boxes hold no refused text."""
    kind, disabled = "sw-button" + " sw-primary" * is_primary, None if is_enabled else ""
    markup = tag("button", label, kind=kind, data_action=label, disabled=disabled)
    handler: Handler = Confirming(on_press) if is_primary else lambda _: on_press()
    return Text(markup, actions={label: handler} if is_enabled else {})


def control(
    screen: Screen, field: Field[Any], then: Callable[[], object] | None = None, labelled: bool | str = True
) -> Text:
    """Shows a field, and sets it. Its action is named as the field is. `labelled` may be a shorter label."""
    value = screen[field]
    actions = {field.name: picking(field, value, screen.setter(field, then))}
    return Text(field_markup(field, value, field.name, labelled), actions=actions, share=_is_slider(field))


def picking(field: Field[Any], value: Any, take: Handler) -> Handler:
    """What a control's action does with what the player sends."""
    if isinstance(field, Several):
        # A click says which option, not the whole choice, so that quick clicks add up.
        return lambda key: take(",".join(each for each in field.options if (each in value) != (each == key)))
    return (lambda text: take(text.strip() or "none")) if isinstance(field, Limit) else take


def field_markup(
    field: Field[Any], value: Any, action: str, labelled: bool | str, refused: str | None = None
) -> Markup:
    words = labelled if isinstance(labelled, str) else field.label
    title = tag("span", words, kind="sw-label") if labelled and not isinstance(field, Flag) else ""
    kind = "sw-control sw-wide" if _is_slider(field) else "sw-control"
    return tag("div", title, _input(field, value, action, refused), kind=kind, title=field.help)


def _is_slider(field: Field[Any]) -> bool:
    return isinstance(field, Whole | Number) and field.style == "slider"


def _input(field: Field[Any], value: Any, action: str, refused: str | None) -> Markup:
    named = {"data_action": action, "aria_label": field.label}
    text, invalid = (field.text(value), None) if refused is None else (refused, "true")
    match field:
        case OneOf(style="select" | "slider"):
            options = (
                tag("option", title, value=key, selected="" if key == value else None)
                for key, title in field.options.items()
            )
            return tag("select", *options, kind="", **named)
        case OneOf() | Several():
            pressed = value if isinstance(field, Several) else (value,)
            buttons = (_toggle(action, key, title, key in pressed) for key, title in field.options.items())
            return tag(
                "div", *buttons, kind=f"sw-choices sw-{field.style}", role="group", aria_label=field.label
            )
        case Flag():
            return tag("div", _toggle(action, field.text(not value), field.label, value), kind="sw-choices")
        case Whole(style="slider") | Number(style="slider"):
            ends = {"min": field.low, "max": field.high, "step": field.step, "value": value}
            return tag("input", kind="", type="range", **ends, **named) + tag("span", text, kind="sw-value")
        case Limit():
            shown = "" if text == "none" else text
            return text_box(action, shown, field.label, placeholder="No limit", aria_invalid=invalid)
        case Coded() if field.lines > 1:
            return tag(
                "textarea", text, kind="", rows=field.lines, spellcheck="false", aria_invalid=invalid, **named
            )
    return text_box(action, text, field.label, aria_invalid=invalid)


def _toggle(action: str, value: str, title: str, is_pressed: bool) -> Markup:
    return tag("button", title, data_action=action, data_value=value, aria_pressed=str(is_pressed).lower())
