"""Every screen and tour by subject, with a box that the player filters them by."""

import re
import tomllib
from functools import cache
from typing import Any

from markupsafe import Markup

from core.data.catalog import FOLDER
from lessons.common.way_on import link_to
from lessons.kit.screen import Address
from lessons.kit.standing import address_of, tour_address
from lessons.walkthrough import tours
from render.markup import heading, tag


@cache
def subjects() -> dict[str, dict[str, dict[str, Any]]]:
    return tomllib.loads((FOLDER / "course/subjects.toml").read_text(encoding="utf-8"))


@cache
def index() -> Markup:
    groups = {
        subject: [
            _entry(title, address_of(entry["link"]), entry["words"], entry.get("further", False))
            for title, entry in entries.items()
        ]
        for subject, entries in subjects().items()
    }
    groups["Guided tours"] = [
        _entry(tour.title, tour_address(name), f"guided tour {tour.about}") for name, tour in tours().items()
    ]
    box = tag("input", type="search", data_finds="", placeholder="Such as OOB, soft voting or max_depth")
    lists = (tag("section", heading(title), tag("ul", *entries)) for title, entries in groups.items())
    none = tag("p", "Nothing here goes by that name. Try fewer words.", kind="sw-text sw-none-found")
    return tag("div", tag("label", "Find a subject", box), *lists, none, kind="sw-index")


def _entry(title: str, address: Address, words: str, is_further: bool = False) -> Markup:
    """A name such as "post-pruning" is found by either half, and as one word."""
    text = f"{title} {words}".lower()
    every = [*re.findall(r"[^\W_]+", text), *(re.sub(r"[\W_]", "", word) for word in text.split())]
    further = tag("small", "going further") if is_further else ""
    return tag("li", link_to(address, title), further, data_words=" ".join(dict.fromkeys(every)))
