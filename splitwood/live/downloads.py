"""The pinned packages that run in the browser. npm and pip fetch them, and they are kept for next time."""

import shutil
import subprocess
import sys
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from core.errors import InputError

ABI = "2026_0"  # of Pyodide, and so of its wheels
_PLATFORM = f"pyemscripten_{ABI}_wasm32"
_PIP = ("download", "--no-deps", "--only-binary=:all:", "--python-version=3.14", f"--platform={_PLATFORM}")


@dataclass(frozen=True)
class Pin:
    name: str
    version: str
    sha256: str
    is_from_npm: bool = False

    def __str__(self) -> str:
        return f"{self.name}{'@' if self.is_from_npm else '=='}{self.version}"


PYODIDE = Pin("pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb", True)
# By the name of their module. NumPy's makers have built no earlier version for this platform.
WHEELS = {
    "numpy": Pin("numpy", "2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"),
    "chardet": Pin("chardet", "7.8.0", "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11"),
    "python_calamine": Pin(
        "python-calamine", "0.11.0", "8cb9411f6507e603e0591ee763bd2fc7450e3ebd4f679bec089d89cdefad7e59"
    ),
}


def cache_folder() -> Path:
    return user_cache_path("splitwood", ensure_exists=True)


def fetched(pin: Pin) -> Path:
    """The package's file, which has the pinned content."""
    kept = cache_folder() / f"{pin.name}-{pin.version}"
    if not _is_pinned(kept, pin):
        with TemporaryDirectory(dir=cache_folder()) as folder:
            client = [program("npm"), "pack"] if pin.is_from_npm else [sys.executable, "-m", "pip", *_PIP]
            run([*client, str(pin)], Path(folder), f"fetch {pin}, which the live site needs")
            file = next((file for file in Path(folder).iterdir() if _is_pinned(file, pin)), None)
            if file is None:
                raise InputError(
                    f"What came for {pin} is not the file that Splitwood pins, so it was not used."
                )
            file.replace(kept)
    return kept


def _is_pinned(file: Path, pin: Pin) -> bool:
    return file.is_file() and sha256(file.read_bytes()).hexdigest() == pin.sha256


def program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise InputError(
        f"A live site needs Node.js with npm, to fetch and prepare its Python. '{name}' is not on the PATH."
    )


def run(command: list[str], folder: Path, purpose: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        errors = [line for line in done.stderr.splitlines() if "error" in line.lower()] or ["no reason given"]
        raise InputError(f"Could not {purpose}: {' '.join(errors[:2])[:300]}")
