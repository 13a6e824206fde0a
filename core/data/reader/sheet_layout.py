"""What calamine does not tell of a sheet, or only once it has filled memory with the empty cells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

_BLOCK = 2**22  # bytes, and more than any row that a spreadsheet saves
_COLUMNS = 2**14  # all that a spreadsheet has

Area = tuple[tuple[int, int], tuple[int, int]]  # the first and the last cell: (row, column) from 0


@dataclass
class Layout:
    rows: int = 0  # that have a value
    height: int = 0  # from A1 to the farthest value
    width: int = 0
    hidden: set[int] = field(default_factory=set)  # columns, from 0
    merged: list[Area] = field(default_factory=list)  # ODS only: calamine lists the others'

    def add_value(self, line: int, column: int) -> None:
        self.height, self.width = max(self.height, line), max(self.width, column)


def xlsx_layout(archive: ZipFile, part: str) -> Layout:
    """Looking only at each row's last value takes a moment, where parsing the XML takes many seconds."""
    layout = Layout()
    for line, row in enumerate(_xml_rows(archive, part), 1):
        for tag in re.findall(rb"<col [^<>]*>", row) if line == 1 else ():
            column = ElementTree.fromstring(re.sub(rb" \w+:", b" ", tag).rstrip(b"/>") + b"/>")
            if column.get("hidden") in ("1", "true"):
                first, last = int(column.get("min", 1)), min(int(column.get("max", 1)), _COLUMNS)
                layout.hidden.update(range(max(first, 1) - 1, last))
        if len(row) > _BLOCK:
            layout.add_value(line, _COLUMNS)
            break
        if (end := row.rfind(b"</c>")) >= 0:
            layout.rows += 1
            address = re.match(rb'<c [^>]*?\br="([A-Z]{1,3})(\d+)"', row[row.rfind(b"<c", 0, end) :])
            if address:
                layout.add_value(int(address[2]), _column_number(address[1]))
            else:
                layout.add_value(line, row.count(b"<c", 0, end))
    return layout


def _xml_rows(archive: ZipFile, part: str) -> Iterator[bytes]:
    with archive.open(part) as sheet:
        rest = b""
        while len(rest) <= _BLOCK and (block := sheet.read(_BLOCK)):
            unprefixed = (rest + block).replace(b"<x:", b"<").replace(b"</x:", b"</")
            *rows, rest = unprefixed.split(b"</row>")
            yield from rows
        yield rest


def _column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))


def xlsx_titles(archive: ZipFile) -> dict[str, str]:
    """The title of the sheet in each file, by the file's last name: sheet1.xml."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    files = {link.get("Id"): link.get("Target", "").rpartition("/")[2] for link in links}
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    return {files[link]: s.attrib["name"] for s in sheets for key, link in s.items() if key.endswith("}id")}


def ods_layouts(archive: ZipFile) -> dict[str, Layout]:
    """Each sheet's, by its title. ODS writes equal rows or cells once, with the number of their repeats."""
    layouts: dict[str, Layout] = {}
    layout, line, last_line, column = Layout(), 0, 0, 0

    def start(tag: str, about: dict[str, str]) -> None:
        nonlocal layout, line, last_line, column
        repeats = int(about.get("table:number-columns-repeated", 1))
        if tag == "table:table":
            layout, last_line, column = layouts.setdefault(about["table:name"], Layout()), 0, 0
        elif tag == "table:table-row":
            line = last_line + 1
            last_line = last_line + int(about.get("table:number-rows-repeated", 1))
            column = 0
        elif tag in ("table:table-column", "table:table-cell", "table:covered-table-cell"):
            if about.get("table:visibility") == "collapse":
                layout.hidden.update(range(column, min(column + repeats, _COLUMNS)))
            if "office:value-type" in about:
                layout.rows += last_line - max(layout.height, line - 1)
                layout.add_value(last_line, column + repeats)
            down, across = (int(about.get(f"table:number-{way}-spanned", 1)) for way in ("rows", "columns"))
            if down * across > 1:
                layout.merged.append(((line - 1, column), (line + down - 2, column + across - 1)))
            column += repeats

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    with archive.open("content.xml") as content:
        parser.ParseFile(content)
    return layouts
