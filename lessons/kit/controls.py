"""Controls on the stage. Each is a panel that carries its own action."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from lessons.kit.fields import Coded, Field, Flag, Number, OneOf, Several, Whole
from lessons.kit.screen import Screen
from render.frame import Handler, Text
from render.markup import tag, text_box


def button(
    label: str, on_press: Callable[[], object], is_enabled: bool = True, is_primary: bool = False
) -> Text:
    """Its action is named by its label."""
    kind, disabled = "sw-button" + " sw-primary" * is_primary, None if is_enabled else ""
    markup = tag("button", label, kind=kind, data_action=label, disabled=disabled)
    return Text(markup, actions={label: lambda _: on_press()} if is_enabled else {})


def control(
    screen: Screen, field: Field[Any], then: Callable[[], object] | None = None, labelled: bool = True
) -> Text:
    """Shows a field, and sets it. Its action is named as the field is."""
    value, take = screen[field], screen.setter(field, then)
    handler: Handler = take
    if isinstance(field, Several):
        # A click says which option, not the whole choice, so that quick clicks add up.
        def handler(key: str) -> None:
            take(",".join(each for each in field.options if (each in value) != (each == key)))

    title = tag("span", field.label, kind="sw-label") if labelled and not isinstance(field, Flag) else ""
    is_slider = isinstance(field, Whole | Number) and field.style == "slider"
    markup = tag(
        "div", title, _input(field, value), kind="sw-control" + " sw-wide" * is_slider, title=field.help
    )
    return Text(markup, actions={field.name: handler}, share=is_slider)


def _input(field: Field[Any], value: Any) -> Markup:
    named = {"data_action": field.name, "aria_label": field.label}
    match field:
        case OneOf(style="select" | "slider"):
            options = (
                tag("option", title, value=key, selected="" if key == value else None)
                for key, title in field.options.items()
            )
            return tag("select", *options, kind="", **named)
        case OneOf() | Several():
            pressed = value if isinstance(field, Several) else (value,)
            buttons = (
                _toggle(field.name, key, title, key in pressed) for key, title in field.options.items()
            )
            return tag("div", *buttons, kind="sw-choices", role="group", aria_label=field.label)
        case Flag():
            return tag(
                "div", _toggle(field.name, field.text(not value), field.label, value), kind="sw-choices"
            )
        case Whole(style="slider") | Number(style="slider"):
            ends = {"min": field.low, "max": field.high, "step": field.step, "value": value}
            return tag("input", kind="", type="range", **ends, **named) + tag(
                "span", field.text(value), kind="sw-value"
            )
        case Coded() if field.lines > 1:
            return tag("textarea", field.text(value), kind="", rows=field.lines, spellcheck="false", **named)
    return text_box(field.name, field.text(value), field.label)


def _toggle(action: str, value: str, title: str, is_pressed: bool) -> Markup:
    return tag("button", title, data_action=action, data_value=value, aria_pressed=str(is_pressed).lower())
