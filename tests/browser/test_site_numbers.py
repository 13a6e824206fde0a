"""Every view in the browser's Python, beside the installed one."""

import json
import re

from benchmarks.harness import START_WORKER
from lessons.contents import LESSONS
from lessons.kit.screen import Visitor
from lessons.site.playbacks import site_playback
from render.markup import query_text
from tests.lessons.views import view_links

# With another seed the studies are kept small, since they are slow and draw alike at any size.
_SMALL = {"seed": "4000000007", "size": "80", "members": "6", "splits": "3"}


def words(reply):
    """All text and arithmetic of the reply's frame. Pictures hold raw floats, whose last bits may differ."""

    def texts(value):
        if isinstance(value, dict):
            inside = [reply["parts"][value["$"]]] if "$" in value else value.values()
            return [text for each in inside for text in texts(each)]
        if isinstance(value, list):
            return [text for each in value for text in texts(each)]
        return re.sub(r"<[^>]*>", " ", value).split() if isinstance(value, str) and " " in value else []

    return reply["steps"], texts(reply["selected"] or reply["frames"][str(reply["step"])])


def links():
    for name in LESSONS:
        for link in view_links(name):
            playback = site_playback(name, link, Visitor())
            playback.prepare()
            on_trees = {key: text for key, text in (playback.screen.on_trees or {}).items() if text}
            small = {
                key: text
                for key, text in _SMALL.items()
                if key == "seed" or key in playback.screen.form.controls
            }
            yield name, link | on_trees
            yield name, link | on_trees | {"step": "last"}
            yield name, link | small | on_trees | {"step": "last"}


def test_every_view_says_the_same_with_the_same_numbers(site):
    page, different, every = site("room.html"), {}, list(links())
    page.evaluate(START_WORKER)
    for name, link in every:
        address = f"{name}?{query_text(link)}&as=link"
        playback = site_playback(name, link, Visitor())
        playback.prepare()
        request = {"player": "test", "actions": [], "wanted": [playback.step]}  # and no frames ahead
        ours = words(json.loads(playback.whole_reply([playback.step])))
        answer = page.evaluate("ask", json.dumps({"open": address, "request": request}))
        theirs = words(json.loads(answer)["reply"])
        if playback.failure or ours != theirs:
            different[address] = [
                pair for pair in zip(ours[1], theirs[1], strict=False) if pair[0] != pair[1]
            ][:4]
    assert len(every) > 130
    assert not different
