"""The files of the browser's Python: Pyodide, the packages, and our own code, all as bytecode."""

import gzip
import re
import tarfile
from collections.abc import Callable, Mapping
from hashlib import sha256
from importlib import metadata
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_STORED, BadZipFile, ZipFile

from core.data.catalog import FOLDER as DATASETS
from lessons.contents import FOLDER as LESSONS
from render.worksheet import zipped
from splitwood.live.downloads import PYODIDE, WHEELS, cache_folder, fetched, program, run

Files = dict[str, bytes]  # by path

AT_START = ("wasm", "stdlib", "numpy", "splitwood", "published")  # in the order in which worker.js takes them
_HERE = Path(__file__).parent
# What no lesson imports, of the standard library and the wheels.
_UNUSED = re.compile(
    r"^(unittest|_pyrepl|multiprocessing|pdb|doctest|pydoc)\b|^numpy/(f2py|testing|fft|_pyinstaller)/"
    r"|/(tests|include|_examples|__pycache__)/|\.(pyi|pxd|a|h|c)$|/RECORD$|/$"
)
# The player has these, and the pages' Python never reads them.
_NOT_FOR_PYTHON = re.compile(r"^render/(player|site|standalone)/|__pycache__|/\.")
_NOTICE = f"""This folder holds Pyodide {PYODIDE.version} (Mozilla Public License 2.0), with CPython (PSF
License), as bytecode. Its source is at https://github.com/pyodide/pyodide. Each package has its licence.
"""


def pyodide_files() -> Files:
    """They change only with the pins, so browsers and this machine keep them from one export to the next."""

    def make() -> Files:
        own = _pyodide()
        sources = {"stdlib": _unzipped(own["python_stdlib.zip"])}
        sources |= {module: _unzipped(fetched(pin).read_bytes()) for module, pin in WHEELS.items()}
        used = {
            name: {path: it for path, it in files.items() if not _UNUSED.search(path)}
            for name, files in sources.items()
        }
        # Named so that any host serves them as they are: scripts as scripts, and WebAssembly compressed.
        return _compiled(used) | {
            "pyodide.js": own["pyodide.mjs"],
            "pyodide.asm.js": own["pyodide.asm.mjs"],
            "wasm.bin": gzip.compress(own["pyodide.asm.wasm"], mtime=0),
            "NOTICE.txt": _NOTICE.encode(),
        }

    return _kept("runtime", {}, make)


def our_files() -> Files:
    """Our packages, and the plain Python of those that they need, as installed here."""
    root = LESSONS.parent
    # Installed, they are inside `splitwood`, whose own modules the browser does not need.
    prefix = "splitwood/" if root == _HERE.parent else ""
    paths = (
        file for name in ("core", "lessons", "render", DATASETS.name) for file in (root / name).rglob("*")
    )
    named = {file.relative_to(root).as_posix(): file for file in sorted(paths) if file.is_file()}
    ours = {
        prefix + name: file.read_bytes() for name, file in named.items() if not _NOT_FOR_PYTHON.search(name)
    }
    sources = {
        "splitwood": ours | _installed("markupsafe") | _installed("latex2mathml"),
        "jinja2": _installed("jinja2"),
    }
    inputs = {f"{name}/{path}": it for name, files in sources.items() for path, it in files.items()}
    return _kept("ours", inputs, lambda: _compiled(sources))


def _installed(name: str) -> Files:
    files = (file for file in metadata.files(name) or () if file.parts[0] != "..")
    plain = (
        file for file in files if file.suffix not in (".so", ".pyd") and not _UNUSED.search(file.as_posix())
    )
    return {file.as_posix(): file.read_binary() for file in plain}


def _kept(kind: str, inputs: Files, make: Callable[[], Files]) -> Files:
    """What `make` gives, from the cache if neither the inputs nor this folder's code have changed."""
    code = {file.name: file.read_bytes() for file in _HERE.glob("*.*")}
    file = cache_folder() / f"{kind}.zip"
    edition = digest_of(inputs | code)
    try:
        if (files := _unzipped(file.read_bytes())).pop(edition, None) is not None:
            return files
    except (OSError, BadZipFile):
        pass  # there is none yet, or its checksums fail
    files = make()
    file.write_bytes(zipped(files | {edition: b""}, ZIP_STORED))
    return files


def _pyodide() -> Files:
    with tarfile.open(fetched(PYODIDE)) as package:
        return {
            Path(member.name).name: own.read() for member in package if (own := package.extractfile(member))
        }


def _compiled(sources: Mapping[str, Files]) -> Files:
    """A `package` for each."""
    with TemporaryDirectory() as runtime, TemporaryDirectory() as work:
        for name, content in _pyodide().items():
            Path(runtime, name).write_bytes(content)
        for name, files in sources.items():
            Path(work, f"{name}.zip").write_bytes(zipped(files, ZIP_STORED))
        command = [program("node"), str(_HERE / "compile.mjs"), runtime, work]
        run(command, Path(work), "prepare the site's Python with Node.js")
        return dict(package(name, _unzipped(Path(work, f"{name}.compiled").read_bytes())) for name in sources)


def package(name: str, files: Files) -> tuple[str, bytes]:
    """A zip. One that every visit needs is gzipped as a whole, which is smaller and quicker to undo."""
    if name in AT_START:
        return f"{name}.bin", gzip.compress(zipped(files, ZIP_STORED), 6, mtime=0)
    return f"{name}.zip", zipped(files)


def _unzipped(content: bytes) -> Files:
    with ZipFile(BytesIO(content)) as archive:
        return {path: archive.read(path) for path in archive.namelist()}


def digest_of(files: Files) -> str:
    return sha256(
        b"".join(path.encode() + sha256(files[path]).digest() for path in sorted(files))
    ).hexdigest()[:12]
