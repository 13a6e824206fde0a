"""JavaScript modules as one file, each in a scope of its own.

A file opened from disk can import no other, and a phone should need one request. So each module becomes a
function that returns its exports. Only the forms below are known; any other is refused by name.
"""

import re
from pathlib import Path

_IMPORT = re.compile(r'^import (?:\{(?P<names>[^}]*)\}|(?P<default>\w+)) from "(?P<path>\.[^"]+)";', re.M)
_EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) (\w+))", re.M)
_EXPORT_DEFAULT = re.compile(r"^export default ", re.M)
_OTHER_FORM = re.compile(r"^(?:import|export) .*", re.M)


def linked(entry: Path) -> str:
    """A module with the exports of `entry`, which alone may await at its top level."""
    entry = entry.resolve()
    exports: dict[Path, list[str]] = {}  # in the order in which the modules run
    scopes: list[str] = []

    def name_of(module: Path) -> str:
        return f"$module{list(exports).index(module)}"

    def add(module: Path, importers: tuple[Path, ...]) -> None:
        def binding(found: re.Match[str]) -> str:
            other = (module.parent / found["path"]).resolve()
            if other in (*importers, module):
                raise ValueError(f"{module.name} and {other.name} import each other.")
            if other not in exports:
                add(other, (*importers, module))
            names = found["names"] or f"default as {found['default']}"
            pairs = [name.split() for name in names.split(",") if name.strip()]
            if missing := [pair[0] for pair in pairs if pair[0] not in exports[other]]:
                raise ValueError(f"{module.name} imports {missing[0]}, which {other.name} does not export.")
            return f"const {{ {', '.join(f'{pair[0]}: {pair[-1]}' for pair in pairs)} }} = {name_of(other)};"

        source = _IMPORT.sub(binding, module.read_text(encoding="utf-8"))
        values = {name: name for name in _EXPORT.findall(source)}
        source, defaults = _EXPORT_DEFAULT.subn("const $default = ", _EXPORT.sub("", source))
        if defaults:
            values["default"] = "$default"
        if other_form := _OTHER_FORM.search(source):
            raise ValueError(f"{module.name} has a form that cannot be linked: {other_form[0]}")
        exports[module] = list(values)
        record = ", ".join(f"{name}: {value}" for name, value in values.items())
        if module == entry:
            scopes.append(f"let $entry;\n{{\n{source};\n$entry = {{ {record} }};\n}}")
        else:
            scopes.append(f"const {name_of(module)} = (() => {{\n{source};\nreturn {{ {record} }};\n}})();")

    add(entry, ())
    public = (f"const $_{name} = $entry.{name};\nexport {{ $_{name} as {name} }};" for name in exports[entry])
    return "\n".join([*scopes, *public])
