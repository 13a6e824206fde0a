"""The live site's files, put together."""

import re
from collections.abc import Mapping
from pathlib import Path
from shutil import rmtree

from lessons.site import host
from lessons.site.fixed import RECORDED
from lessons.site.pages import Pages
from lessons.walkthrough import Walkthrough, save
from render import player, site
from splitwood.live.downloads import ABI
from splitwood.live.runtime import AT_START, Files, digest_of, our_files, package, pyodide_files

_FOLDER = re.compile(r"(python|splitwood)-[0-9a-f]{12}")


def live_files(published: Mapping[str, Walkthrough]) -> Files:
    """A folder is named by what it holds, so a page never meets another export's files. Pages come last."""
    python, ours, pages = pyodide_files(), our_files(), Pages(published)
    walkthroughs = {f"{name}.json": save(walkthrough) for name, walkthrough in published.items()}
    for folder, own in ((RECORDED, pages.fixed), (host.PUBLISHED, walkthroughs)):
        ours.update([package(folder, {f"{folder}/{name}": content for name, content in own.items()})])
    ours |= {name: (player.VENDOR / name).read_bytes() for name in player.LIBRARIES}
    ours["worker.js"] = (site.FOLDER / "worker.js").read_bytes()
    files: Files = {}
    places: dict[str, object] = {}
    for folder, own in ((f"python-{digest_of(python)}", python), (f"splitwood-{digest_of(ours)}", ours)):
        files |= {f"{folder}/{name}": content for name, content in own.items()}
        places |= {name: {"path": f"{folder}/{name}", "size": len(content)} for name, content in own.items()}
    setup = {
        "edition": digest_of(files),
        "abi": ABI,
        "files": places,
        "first": [f"{name}.bin" for name in AT_START],
        "module": host.__name__,
    }
    return files | {name: text.encode(errors="replace") for name, text in pages.files(setup)}


def remove_outdated(output: Path, files: Files) -> None:
    """What an earlier export left: its Python, and the walkthroughs that are published no more."""
    current = {name.partition("/")[0] for name in files}
    for path in output.iterdir():
        if path.name not in current and _FOLDER.fullmatch(path.name):
            rmtree(path)
        elif path.name not in current and path.match("tour-*.html") and b"sw-site-menu" in path.read_bytes():
            path.unlink()
