"""What both formats say, in HTML plain enough to survive a course site's sanitiser, and their XML."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from markupsafe import Markup

from core.practice.problem import Decision, Part, Problem
from render.markup import tag
from render.tree_text import outline

HOW_TO_ANSWER = (
    "Type each number with a decimal point and three places, as in 0.250 or -1.375, using the keyboard's "
    "hyphen for a minus. A decimal comma, a fraction or a % sign would be misread."
)
_CELL = "border:1px solid gray;padding:2px 8px;text-align:center"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def givens(problem: Problem) -> Markup:
    """The statement, the tree as text, and the table."""
    if problem.is_check:
        return tag("p", problem.statement)
    head = tag("tr", *(tag("th", cell, scope="col", style=_CELL) for cell in problem.table.header))
    body = (tag("tr", *(tag("td", cell, style=_CELL) for cell in row)) for row in problem.table.rows)
    table = tag("table", tag("thead", head), tag("tbody", *body), style="border-collapse:collapse")
    tree = tag("pre", "\n".join(outline(problem.tree))) if problem.tree else Markup()
    return tag("p", problem.statement) + tree + table


def solution(part: Part) -> Markup:
    return tag("p", f"{part.label.text}: {part.reason}" if isinstance(part, Decision) else part.working.text)


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """New elements, each inside the one before, as in "name/text". The last gets the rest."""
    for name in path.split("/"):
        parent = SubElement(parent, name)
    parent.text = text and str(text)
    parent.attrib.update(attributes)
    return parent


def xml_file(root: Element) -> bytes:
    indent(root)
    text = _NOT_IN_XML.sub(" ", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()
