"""A screen's form and other menus as HTML, for the hosts that have no widgets of their own."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from markupsafe import Markup

from core.errors import InputError
from lessons.contents import LESSONS
from lessons.kit.controls import field_markup, picking
from lessons.kit.screen import CONTROLS, PROJECTOR, REVEAL, STEP, Control, Form, Note, Screen
from lessons.kit.sharing import NEEDS_FILE, SHOWS_TABLE, private_table, shared_params
from render.frame import Handler
from render.markup import fine_print, link, query_text, tag

_SET = "set:"  # before a field's name, as the action of its control on the form

Menus = Callable[[str, Screen], dict[str, Markup]]  # of a page and its screen, by title


def settings_menu(page: str, screen: Screen) -> dict[str, Markup]:
    return {"Settings": _form(screen.form)}


def site_menus(page: str, screen: Screen) -> dict[str, Markup]:
    menus = settings_menu(page, screen)
    if page in LESSONS or screen[PROJECTOR]:
        menus["Present"] = _form(presenting(screen)) + tag(
            "p", tag("a", "A live room needs the app", href="room", data_opens="")
        )
    return menus | ({"Share": _share(screen)} if page in LESSONS else {})


def presenting(screen: Screen) -> Form:
    """How a screen is shown to a room."""
    form = Form()
    for mode in (PROJECTOR, REVEAL):
        form.lines += [[Control(mode, screen[mode], screen.setter(mode))], [Note((mode.help or "",))]]
    return form


def menu_actions(screen: Screen) -> dict[str, Handler]:
    controls = (screen.form.controls | presenting(screen).controls).items()
    return {
        _SET + name: picking(own.field, own.value, own.take) for name, own in controls if not own.is_locked
    }


def _share(screen: Screen) -> Markup:
    """`render/site/share.js` adds the page's address and the step."""

    def button(label: str, controls: str, has_table: bool = False) -> Markup:
        params = shared_params(screen, controls, has_table)
        params.pop(STEP.name, None)
        return tag("button", label, kind="sw-button", data_shares=query_text(params))

    usual = screen[CONTROLS]
    items = [button("Copy the link", usual)]
    if private_table(screen):
        items.append(fine_print([NEEDS_FILE]))
        with suppress(InputError):  # it is too large
            items += [button("Copy with my table in it", usual, True), fine_print([SHOWS_TABLE])]
    items += [button(f"Copy with the settings {key}", key) for key in CONTROLS.options if key != usual]
    box = tag("div", tag("input", readonly="", aria_label="Link"), kind="sw-control")
    return Markup().join([box, *items, tag("output")])


def _form(form: Form) -> Markup:
    fold = tag("details", tag("summary", form.more_title), _lines(form.more)) if form.more else ""
    links = (tag("p", link(each.page, each.label, each.params)) for each in form.links)
    return Markup().join([_lines(form.lines), fold, *links])


def _lines(lines: Sequence[Sequence[Control | Note]]) -> Markup:
    return Markup().join(tag("div", *map(_item, line), kind="sw-form-line") for line in lines if line)


def _item(item: Control | Note) -> Markup:
    if isinstance(item, Note):
        return tag("div", fine_print(item.lines))
    name = _SET + item.field.name
    inside = field_markup(item.field, item.value, name, item.is_labelled, item.refused)
    # By its id the player keeps a control, with its focus, when others come or go around it.
    return tag("fieldset", inside, id=name, disabled="" if item.is_locked else None)
