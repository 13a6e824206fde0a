"""Tables as R, pandas, Orange and lecture notes write them."""

import numpy as np
import pandas as pd
import pytest

from core.data.dataset import Column
from core.data.options import ReadOptions
from core.data.reader import read_dataset, read_like
from core.errors import InputError

GARDEN = pd.DataFrame(
    {
        "soil": ["clay", "clay", "sand", "sand", "loam"],
        "light": ["shade", "full sun", "shade", "full sun", "shade"],
        "water": [12, 30, 8, 11, 25],
        "grew": ["no", "yes", "no", "no", "yes"],
    }
)
CSV = GARDEN.to_csv(index=False, lineterminator="\n")
HEADER, *BODY = CSV.splitlines(keepends=True)


def read(content, **options):
    return read_dataset(content.encode(), "t", ReadOptions(**options))


def told(data):
    return " ".join(data.notices)


def as_r(separator):
    """write.table: every word in quotes, and no name above the row names."""
    return GARDEN.rename(index=str).to_csv(sep=separator, quoting=2, index_label=False)


def markdown(ruling):
    header, *body = (f"| {line.replace(',', ' | ')} |\n" for line in CSV.splitlines())
    return header + f"|{ruling}" * 4 + "|\n" + "".join(body)


def orange(types, roles):
    return (HEADER + f"{types}\n{roles}\n" + "".join(BODY)).replace(",", "\t")


LATEX = r"""\begin{table}[h]
\begin{tabular}{|l|p{2cm}|r@{}l|} \toprule
\textbf{soil} & {\bf light} & water & grew \\ \midrule
clay & shade & $12$ & no \\ % the first & only
clay & full~sun & 30 & yes \\[2pt]
sand & shade & 8 & no \\ \cline{1-2} sand & full sun & 11 & no \\
loam & shade
  & 25 & \emph{yes} \\ \hline
\end{tabular}
\caption{Pots}
"""
SAME = {
    "write.table": as_r(" "),
    "write.table with commas": as_r(","),
    "row names without quotes": GARDEN.to_csv(sep="\t", index_label=False),
    "a filtered index": GARDEN.set_axis([2, 3, 7, 11, 12]).to_csv(),
    "a repeating index": GARDEN.set_axis([0, 1, 0, 1, 0]).to_csv(),
    "printed": str(GARDEN),
    "printed under a title": f"My four garden pots\n\n{GARDEN}",
    "flush right": GARDEN.to_string(index=False),
    "flush left": "".join("{:7}{:9}{:6}{}\n".format(*line.split(",")) for line in CSV.splitlines()),
    "underlined": GARDEN.to_string(index=False).replace("\n", "\n" + "-" * 30 + "\n", 1),
    "two spaces": CSV.replace(",", "  "),
    "single quotes": GARDEN.to_csv(index=False, quotechar="'", quoting=1),
    "single quotes and spaces": GARDEN.to_csv(index=False, quotechar="'", sep=" "),
    **{f"Markdown {ruling}": markdown(ruling) for ruling in (":-:", "--:", "-", " - ", " --- ")},
    "Markdown in prose": "# Pots\n" + markdown("--").replace("soil", "**soil**") + "\nFind P(yes).\n",
    "the first of two": markdown("--") + "\n" + markdown("--"),
    "fenced Markdown": f"```markdown\n{markdown(':-')}```\n",
    "fenced CSV": f"The pots:\n\n```csv\n{CSV}```\nFind P(yes | clay).",
    "a database's output": "+---+---+\n" + markdown("---").replace("-|", "-+") + "+---+---+\n5 rows in set\n",
    "LaTeX": LATEX,
    "Orange": orange("d,d,c,d", ",,,class"),
    "Orange spelled out": orange("discrete,discrete,continuous,no yes", ",,unit=l,class"),
    "Orange without roles": orange("d,d,c,d", ""),
}


@pytest.mark.parametrize("form", SAME)
def test_a_form_gives_the_clean_table(form):
    data = read(SAME[form])
    soil, light = Column("soil", ("clay", "sand", "loam")), Column("light", ("shade", "full sun"))
    assert (data.features, data.target) == ((soil, light, Column("water")), Column("grew", ("no", "yes")))
    assert data.X.T.tolist() == [[0, 0, 1, 1, 2], [0, 1, 0, 1, 0], [12, 30, 8, 11, 25]]
    assert data.y.tolist() == [0, 1, 0, 0, 1]


@pytest.mark.parametrize(
    ("form", "notice"),
    [
        ("write.table", "one name short"),
        ("a filtered index", "'column 1' is left out"),
        ("flush left", "how they line up"),
        ("Markdown in prose", "Skipped 2 lines around the table"),
        ("fenced CSV", "Only the first code fence"),
    ],
)
def test_a_guess_is_told(form, notice):
    assert notice in told(read(SAME[form]))


def test_printed_names_with_spaces():
    frame = GARDEN.rename(columns={"soil": "Soil Type", "water": "Daily Water"})
    assert read(str(frame)).feature_names == ("Soil Type", "light", "Daily Water")


def test_the_advice_for_names_with_spaces_works():
    rows = "clay 12 no\nsand 30 yes\nloam 8 no\n"
    with pytest.raises(InputError, match='Put "quotes" around each name'):
        read("Soil Type Daily Water Grew\n" + rows)
    assert read('"Soil Type" "Daily Water" Grew\n' + rows).feature_names == ("Soil Type", "Daily Water")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (str(pd.concat([GARDEN] * 20)), "printed in part"),
        (LATEX.replace("loam", r"\multirow{2}{*}{loam}"), r"Line 7 of t has a \\multirow"),
    ],
)
def test_refusals(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("content", "first_row"),
    [
        ("a,b,y\n'90s,boys',p\nO'Neil,girls,q\n", ["'90s", "boys'"]),
        ("a,b,y\n'x, O'Neil',rock 'n' roll,p\nu,v,q\n", ["x, O'Neil", "rock 'n' roll"]),
        ("a|b|y\n--|-|-\n+|--|+\n--|+|-\n", ["--", "-"]),
        ("a,b,y\nd,c,s\nc,m,i\nd,m,s\nc,c,i\n", ["d", "c"]),
        ('a,b,y\n"see\n```\nu|v\n-|-\n```",w,p\nu,w,q\n', ["see ``` u|v -|- ```", "w"]),
    ],
)
def test_data_that_only_looks_like_such_a_form(content, first_row):
    data = read(content)
    assert [column.text(value) for column, value in zip(data.features, data.X[0], strict=True)] == first_row


def test_orange_declares_types_and_roles():
    head = (
        "grew\tpot\tnote\tsize\tspare\tw\nyes no\td\ts\tsmall very\\ big\tc\tc\nclass\t\tmeta\t\ti\tweight\n"
    )
    data = read(head + "no\t2\tdry\tvery big\t1\t1\nyes\t1\twet\t~\t2\t2\n")
    assert data.features == (Column("pot", ("2", "1")), Column("size", ("small", "very big")))
    assert (data.target, data.y.tolist()) == (Column("grew", ("yes", "no")), [1, 0, 0])
    assert "'note' is left out: the file marks it as meta" in told(data)


def test_a_bare_na_among_quoted_words_is_missing():
    data = read('"land","x","y"\n"NA",1,"p"\nNA,NA,"q"\n"EU",3,NA\n"EU",4,"q"\n')
    assert (data.features[0].categories, data.classes) == (("NA", "EU"), ("p", "q"))
    np.testing.assert_array_equal(data.X, [[0, 1], [np.nan, np.nan], [1, 4]])


def test_na_among_words_follows_the_numbers():
    content = "land,x,y\nNA,1,p\nEU,NA,q\n"
    assert read(content).features[0].categories == ("EU",)
    assert read(content, exact_labels=True).features[0].categories == ("NA", "EU")
    kept = read(content.replace("EU,NA", "EU,2"))
    assert kept.features[0].categories == ("NA", "EU")
    assert "'NA' is a label" in told(kept)
    assert np.isnan(read_like(b"land,x\nNA,1\n", "more", read(content), labelled=False).X[0, 0])
