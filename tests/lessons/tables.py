import html
import re

from render.tables import Table


def table_rows(page, label):
    """The words of each cell in the body of the table with this label, without the families' headings."""
    (table,) = (each for each in page.frame.panels(Table) if each.label == label)
    return [
        [
            " ".join(html.unescape(re.sub(r"<[^>]+>", " ", cell)).split())
            for cell in re.split(r"</t[dh]>", row)[:-1]
        ]
        for row in map(str, table.body)
        if 'class="sw-family"' not in row
    ]
