"""An estimator's parameters, their checks and their documentation, from the settings in `core`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from inspect import cleandoc
from textwrap import fill
from typing import Any, TypeVar

from core.settings import SEED, Setting
from core.values import Limits, Switch

Class = TypeVar("Class", bound=type)

_AUTO = "auto"


def with_parameters(settings: Mapping[str, Setting], for_classes: bool) -> Callable[[Class], Class]:
    """Give a class a parameter for each setting. Only the first may be given by position."""
    own = {key: setting for key, setting in settings.items() if for_classes or not setting.for_classes}

    def decorate(cls: Any) -> Any:
        cls._settings, cls.__annotations__ = own, dict.fromkeys(own, Any)
        defaults = {
            key: setting.default if n == 0 else _default(setting)
            for n, (key, setting) in enumerate(own.items())
        }
        for n, (keyword, default) in enumerate(defaults.items()):
            setattr(cls, keyword, field(default=default, kw_only=n > 0))
        entries = (_entry(own[keyword], default) for keyword, default in defaults.items())
        cls.__doc__ = "\n".join([cleandoc(cls.__doc__), "", "Parameters", "----------", *entries])
        return dataclass(eq=False, repr=False)(cls)

    return decorate


def _default(setting: Setting) -> object:
    """What leaves the setting alone. For a limit that cannot always be None, which lifts it."""
    if isinstance(setting.values, Limits) and setting.usual:
        return _AUTO
    is_fixed = setting.keyword == SEED.keyword or (isinstance(setting.values, Switch) and not setting.usual)
    return setting.default if is_fixed else None


def _entry(setting: Setting, default: object) -> str:
    usual = f" By default, {setting.default_text}." if default in (None, _AUTO) else ""
    about = fill(setting.help + usual, 100, initial_indent="    ", subsequent_indent="    ")
    return f"{setting.keyword} : {setting.values.words}, default={default!r}\n{about}"


def given_parameters(settings: Mapping[str, Setting], parameters: Mapping[str, Any]) -> dict[str, Any]:
    """The checked values of the parameters that say something."""
    given = {}
    for keyword, value in parameters.items():
        setting, default = settings[keyword], _default(settings[keyword])
        is_auto = isinstance(value, str) and value == _AUTO
        if is_auto if default == _AUTO else value is None:
            continue
        checked = setting.check(value)
        if not (checked is False and default is False):
            given[keyword] = checked
    return given
