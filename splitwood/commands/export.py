"""`splitwood export`: a screen, a walkthrough or the course as HTML that plays offline."""

import argparse
import os
import re
from pathlib import Path
from urllib.parse import parse_qsl

from core.errors import InputError, trying_to
from lessons.contents import LESSONS
from lessons.export import INDEX, check_walkthrough, course_files, opened, screen_file, walkthrough_file
from lessons.kit.own_table import OWN
from lessons.kit.touring import DRAFT
from lessons.walkthrough import MOST_MEGABYTES, Walkthrough, read, tours


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, what = parser.add_argument, parser.add_mutually_exclusive_group(required=True).add_argument
    sources = 'a URL or just "grow?data=iris"; or a walkthrough file, or the name of a tour'
    what("source", metavar="LINK|WALKTHROUGH", nargs="?", help=sources)
    what("--course", action="store_true", help="a site of every lesson's opening example and every tour")
    add("--live", action="store_true", help="with --course: every setting works, by Python in the browser")
    included = "with --live: your walkthroughs, to publish too"
    add("--include", metavar="FILE", nargs="*", default=[], help=included)
    add("--output", metavar="PATH", required=True, help="the HTML file, or the site's folder")


def run(options: argparse.Namespace) -> str:
    output = Path(options.output)
    if options.live and not options.course:
        raise InputError("--live makes a whole site, so it goes with --course.")
    if options.include and not options.live:
        raise InputError(
            "--include goes with --course --live. To export one walkthrough, give its file alone."
        )
    if options.live:
        return _write_live(output, _published(options.include))
    if not options.course:
        if os.path.realpath(output) == os.path.realpath(options.source) and output.is_file():
            raise InputError("--output would overwrite the walkthrough. Give the HTML file another name.")
        return f"Wrote {output} ({_write(output, _html(options.source)) / 1e6:.1f} MB).\n"
    sizes = [_write(output / name, text) for name, text in course_files()]
    return f"Wrote {len(sizes)} files ({sum(sizes) / 1e6:.1f} MB). Open {output / INDEX}.\n"


def _write_live(output: Path, published: dict[str, Walkthrough]) -> str:
    from splitwood.live.site import live_files, remove_outdated

    with trying_to("write", output):
        files = live_files(published)
        size = sum(_write(output / name, content) for name, content in files.items())
        remove_outdated(output, files)
    public = [
        f"The site carries the rows of {table.data.name}.\n"
        for own in published.values()
        for table in own.tables
    ]
    return (
        f"Wrote {len(files)} files ({size / 1e6:.1f} MB). Copy {output} to any static host, or try it with: "
        f"python -m http.server --bind 127.0.0.1 --directory {output}\n{''.join(public)}"
    )


def _published(files: list[str]) -> dict[str, Walkthrough]:
    """Each is named after its file."""
    published: dict[str, Walkthrough] = {}
    for file in files:
        name = (
            "-".join(re.findall(r"[a-z0-9]+", Path(file).stem.lower())) or f"walkthrough-{len(published) + 1}"
        )
        if name in (*tours(), *published, DRAFT):
            raise InputError(f"The site has a walkthrough called '{name}' already. Rename {file}.")
        try:
            published[name] = read(_content(file))
            check_walkthrough(published[name])
        except InputError as error:
            raise InputError(f"{file}: {error}") from None
    return published


def _html(source: str) -> str:
    if source not in LESSONS and os.path.isfile(source):  # noqa: PTH113, as a link may be too long for a path
        return walkthrough_file(read(_content(source)))
    address, _, query = source.partition("#")[0].partition("?")
    name, params = address.rstrip("/").rpartition("/")[2].removesuffix(".html"), dict(parse_qsl(query))
    if name in LESSONS:
        if params.get("data") == OWN:
            raise InputError(
                "This link needs a table that it does not carry. Use Share's HTML file in the app, "
                "or export a walkthrough that has the screen."
            )
        return screen_file(opened(name, params))
    if tour := tours().get(params.get("tour", "") if name == "walkthrough" else source):
        return walkthrough_file(tour)
    raise InputError(
        f"'{source[:80]}' is no file, lesson or tour. The lessons are {', '.join(LESSONS)}, "
        f"and the tours are {', '.join(tours())}."
    )


def _content(source: str) -> bytes:
    with trying_to("read", source):
        if Path(source).stat().st_size > MOST_MEGABYTES * 1000**2:
            raise InputError(f"{source} is past the limit of {MOST_MEGABYTES} MB for a walkthrough.")
        return Path(source).read_bytes()


def _write(path: Path, content: str | bytes) -> int:
    with trying_to("write", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        return path.write_bytes(content if isinstance(content, bytes) else content.encode(errors="replace"))
