"""On Pyodide: write each zip of /work again with bytecode for its sources, which a browser starts sooner."""

import marshal
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile

_HEADER = MAGIC_NUMBER + bytes(12)  # with no source beside it, its date is not looked at

if __name__ == "__main__":
    for archive in Path("/work").glob("*.zip"):
        with ZipFile(archive) as sources, ZipFile(archive.with_suffix(".compiled"), "w") as compiled:
            for name in sources.namelist():
                content = sources.read(name)
                if name.endswith(".py"):
                    code = compile(content, name, "exec", dont_inherit=True, optimize=2)
                    compiled.writestr(f"{name}c", _HEADER + marshal.dumps(code))
                else:
                    compiled.writestr(name, content)
