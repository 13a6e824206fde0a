"""Reads a page's boards, which AppTest knows only as data."""

import html
import json
import re


def markup(page):
    """The HTML of all the boards."""
    data = (json.loads(element.proto.json or "null") for element in page.app.get("bidi_component"))
    return "".join(each["markup"] for each in data if isinstance(each, dict) and "markup" in each)


def rows(page, label):
    """The words of each cell in the body of the table with this label."""
    body = markup(page).split(f'aria-label="{label}"')[1].split("<tbody>")[1].split("</tbody>")[0]
    return [
        [
            " ".join(html.unescape(re.sub(r"<[^>]+>", " ", cell)).split())
            for cell in re.split(r"</t[dh]>", row)[:-1]
        ]
        for row in body.split("</tr>")[:-1]
        if 'class="group"' not in row
    ]
