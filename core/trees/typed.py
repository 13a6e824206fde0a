"""A tree as a question gives it: typed as text, and then used and pruned like a grown one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property

import numpy as np

from core.arrays import Bools, Floats, first_best, starts_of
from core.data.dataset import UNSEEN, Column, Dataset
from core.notation import decimal, listing
from core.trees.criteria import GINI, ImpurityMeasure
from core.trees.frontier import Summary, summarise
from core.trees.outline import Line, named_columns, read_outline
from core.trees.routing import Visits, all_visits
from core.trees.tree import LEAF, Split, Stop, Tree
from core.trees.typed_counts import ROUNDING, Contents, read_contents

_LIST = re.compile(r"\s*,\s*|\s+or\s+")
_MOST_NAMES, _MOST_VALUES = 8, 50
_OTHER_SIDE = {"<=": ">", "<": ">="}


@dataclass(frozen=True, eq=False, kw_only=True)
class TypedTree(Tree):
    """A node's typed answer stands even against its rows, so their class shares are kept apart from `output`.

    shares: (nodes, classes). is_strict: (nodes,), for tests typed with < and ≥.
    """

    shares: Floats
    is_strict: Bools
    notices: tuple[str, ...]

    @cached_property
    def counts(self) -> Floats:
        return self.shares * self.weight[:, None]

    def split(self, node: int) -> Split | None:
        split = super().split(node)
        return replace(split, is_strict=True) if split and self.is_strict[node] else split

    def coded_alike(self, rows: Dataset) -> Dataset:
        """The rows, with the categories and classes that only the text names.

        A numeric column that the text tests with = has a category for each value.
        """
        X = rows.X
        for f, (own, theirs) in enumerate(zip(self.features, rows.features, strict=True)):
            if own.categories and theirs.is_numeric:
                codes = {name: code for code, name in enumerate(own.categories)} | {"?": np.nan}
                values, places = np.unique(X[:, f], return_inverse=True)
                X = X.copy()
                X[:, f] = np.array([codes.get(theirs.text(value), UNSEEN) for value in values])[places]
        return replace(rows, features=self.features, target=self.target, X=X)


def read_tree(text: str, rows: Dataset, measure: ImpurityMeasure = GINI) -> TypedTree:
    """`rows` gives the columns. They also count as the training rows wherever the text gives no counts."""
    lines = _lines(text, rows)
    columns = _Columns(rows, lines[1:])
    splits = [_split(line, columns) for line in lines]
    contents = [read_contents(line, rows.target) for line in lines]
    answers = _answers(lines, columns)
    counts = [
        None if own.counts is None else {columns.code(-1, name, line): n for name, n in own.counts.items()}
        for line, own in zip(lines, contents, strict=True)
    ]

    tree = _bare_tree(splits, columns)
    rows = tree.coded_alike(rows)
    visits = all_visits(tree, rows.X, retrain=True)
    notices = (*columns.notices, *_missing_branches(tree, lines, rows, visits))
    found = summarise(rows, visits, len(lines), measure)
    if rows.is_regression:
        weight, shares = _means(tree, lines, found, contents)
        impurity = found.impurity
    else:
        weight, shares = _class_shares(tree, lines, found, counts)
        impurity = np.where(weight > 0, measure.of(shares.T), 0)
    if not weight[0]:
        raise lines[0].fault("the tree has no rows at all. Mend its counts, or leave them out")
    output = _outputs(tree, weight, shares, answers)
    return replace(tree, weight=weight, shares=shares, output=output, impurity=impurity, notices=notices)


def read_alone(text: str) -> TypedTree:
    """With no table. It has tests and answers, and no rows at any node."""
    none = np.zeros(0)
    features, target = named_columns(text)
    rows = Dataset("", features, target, np.zeros((0, len(features))), none, none.astype(np.intp))
    lines = _lines(text, rows)
    columns = _Columns(rows, lines[1:])
    tree, answers = _bare_tree([_split(line, columns) for line in lines], columns), _answers(lines, columns)
    shares = np.zeros((len(lines), len(target.categories or [0])))
    return replace(tree, shares=shares, output=_outputs(tree, tree.weight, shares, answers))


def _lines(text: str, rows: Dataset) -> list[Line]:
    """Level by level, as the engine numbers its nodes."""
    lines = [read_outline(text, rows.features, rows.target)]
    for line in lines:
        line.children.sort(key=lambda child: child.sign in (">", ">="))  # the low side is the first branch
        lines += line.children
    return lines


class _Columns:
    """The table's columns, which gain any category or class that the text names and no row has."""

    def __init__(self, rows: Dataset, tests: list[Line]) -> None:
        self.all, self.given, self.notices = [*rows.features, rows.target], rows, list[str]()
        for line in tests:
            column = self.all[line.feature]
            if line.sign == "=" and column.is_numeric:
                values = np.unique(rows.X[:, line.feature])
                signs = {other.sign for other in tests if other.feature == line.feature}
                if len(signs) > 1 or len(values) > _MOST_VALUES:
                    raise line.fault(f"{column.name} is a number, so test it with <= and >")
                self.all[line.feature] = Column(
                    column.name, tuple(map(column.text, values[~np.isnan(values)]))
                )

    @property
    def target(self) -> Column:
        return self.all[-1]

    def code(self, index: int, text: str, line: Line) -> int:
        column, given = self.all[index], (*self.given.features, self.given.target)[index]
        known, text = column.categories or (), given.text(line.number_in(text)) if given.is_numeric else text
        alike = [category for category in known if category.lower() == text.lower()]
        if alike:
            return known.index(text if text in alike else alike[0])
        if index == -1 and (meant := _resembled(text, self.given.classes)):
            raise line.fault(f"the table has no class '{text}'. It has '{meant}'. Counts go in brackets")
        self.all[index] = Column(column.name, (*known, text))
        self.notices.append(f"Line {line.number}: no row of the table has {column.name} = {text}.")
        return len(known)


def _resembled(text: str, classes: Sequence[str]) -> str | None:
    """The class that the text is a slip for, or has more words around. "type 3" is no slip for "type 2"."""
    typed = text.lower()
    for name in classes:
        own = name.lower()
        is_numbered = re.sub(r"\d+", "", own) == re.sub(r"\d+", "", typed)
        is_slip = sorted(own) == sorted(typed) or SequenceMatcher(None, own, typed).ratio() >= 0.75
        is_within = re.search(rf"(?<!\w){re.escape(own)}(?!\w)", typed) or own.startswith(typed)
        if not is_numbered and (is_slip or is_within):
            return name
    return None


def _split(line: Line, columns: _Columns) -> Split | None:
    """The test that a line's children make together."""
    if not line.children:
        if line.answer is None:
            raise line.fault("a leaf needs its answer after an arrow, such as '-> yes'")
        return None
    first, *others = line.children
    column = columns.all[first.feature]
    if not others:
        raise first.fault(f"this test of {column.name} needs another branch, indented as far")
    if stray := next((child for child in others if child.feature != first.feature), None):
        raise stray.fault(f"it is indented like line {first.number}, so it must test {column.name} too")
    return _threshold_split(line) if column.is_numeric else _category_split(line, columns)


def _threshold_split(line: Line) -> Split:
    if len(line.children) > 2:
        raise line.children[2].fault("a test of a number has only two branches")
    left, right = line.children
    value = left.number_in(left.value)
    if _OTHER_SIDE.get(left.sign) != right.sign or right.number_in(right.value) != value:
        raise right.fault(f"it must cover just the values that line {left.number} leaves")
    is_strict = left.sign == "<"
    return Split(left.feature, float(np.nextafter(value, -np.inf)) if is_strict else value, (), is_strict)


def _category_split(line: Line, columns: _Columns) -> Split:
    feature = line.children[0].feature
    groups: list[tuple[int, ...]] = []
    for child in line.children:
        is_one = child.value in (columns.all[feature].categories or ())
        names = [child.value] if is_one else filter(None, _LIST.split(child.value))
        group = tuple(sorted({columns.code(feature, name, child) for name in names}))
        if not group or any(set(group) & set(earlier) for earlier in groups):
            raise child.fault("each branch needs categories of its own")
        groups.append(group)
    return Split(feature, groups=tuple(groups))


def _answers(lines: list[Line], columns: _Columns) -> list[float | None]:
    """ "-> play = yes" is read as "-> yes"."""
    target = columns.given.target
    prefix = re.compile(rf"^{re.escape(target.name)}\s*[=:]\s*", re.IGNORECASE)

    def answer(line: Line) -> float | None:
        if line.answer is None:
            return None
        text = prefix.sub("", line.answer)
        return line.number_in(text) if target.is_numeric else columns.code(-1, text, line)

    answers = list(map(answer, lines))
    given = [(line, each) for line, each in zip(lines, answers, strict=True) if each is not None]
    if target.categories and all(each >= len(target.categories) for _, each in given):
        classes = listing(target.categories, most=_MOST_NAMES)
        raise given[0][0].fault(f"no answer of this tree is one of the table's classes, {classes}")
    return answers


def _missing_branches(tree: Tree, lines: list[Line], rows: Dataset, visits: Visits) -> Iterator[str]:
    """Rows whose category has no branch stop at the node, so that must have its own answer or counts."""
    for node, line in enumerate(lines):
        split = tree.split(node)
        if split is None or not split.groups:
            continue
        column, codes = tree.features[split.feature], rows.X[visits.row[visits.node == node], split.feature]
        if strays := sorted(set(codes[codes >= 0].tolist()).difference(*split.groups)):
            names = listing(map(column.text, strays), "or", most=_MOST_NAMES)
            cause = f"this test has no branch for {column.name} = {names}"
            if line.answer is None and line.contents is None:
                raise line.children[0].fault(f"{cause}, which rows of the table have here")
            yield f"Line {line.children[0].number}: {cause}, so such rows stop at the node above."


def _bare_tree(splits: list[Split | None], columns: _Columns) -> TypedTree:
    """The tests alone, with no rows at any node."""
    features = tuple(columns.all[:-1])
    routes = [
        split.route(len(features[split.feature].categories or ())) if split and split.groups else np.zeros(0)
        for split in splits
    ]
    branches, nothing = np.array([split.branches if split else 0 for split in splits]), np.zeros(len(splits))
    return TypedTree(
        feature=np.array([split.feature if split else LEAF for split in splits]),
        threshold=np.array([split.threshold if split else None for split in splits], dtype=np.float64),
        route_start=starts_of(np.array([len(route) for route in routes])),
        routes=np.concatenate(routes).astype(np.intp),
        first_child=1 + starts_of(branches),
        branches=branches,
        weight=nothing,
        output=nothing[:, None],
        impurity=nothing,
        gain=np.full(len(splits), np.nan),
        stop=np.where(branches > 0, Stop.NOT_A_LEAF, Stop.BY_HAND),
        features=features,
        target=columns.target,
        shares=nothing[:, None],
        is_strict=np.array([bool(split and split.is_strict) for split in splits]),
        notices=(),
    )


def _class_shares(
    tree: Tree, lines: list[Line], found: Summary, typed: list[dict[int, float] | None]
) -> tuple[Floats, Floats]:
    classes = range(found.output.shape[1])
    given = [None if own is None else np.array([own.get(code, 0.0) for code in classes]) for own in typed]
    counts = _added_up(tree, lines, found.output * found.weight[:, None], given)
    weight = counts.sum(axis=1)
    return weight, counts / np.where(weight > 0, weight, 1)[:, None]


def _means(tree: Tree, lines: list[Line], found: Summary, contents: list[Contents]) -> tuple[Floats, Floats]:
    given = [None if own.rows is None else np.array([own.rows]) for own in contents]
    means = [found.output[node] if own.mean is None else [own.mean] for node, own in enumerate(contents)]
    return _added_up(tree, lines, found.weight[:, None].copy(), given)[:, 0], np.array(means)


def _added_up(tree: Tree, lines: list[Line], counts: Floats, typed: list[Floats | None]) -> Floats:
    """Typed counts replace the table's, and a node has the rows of its branches. (nodes, classes)."""
    is_typed = np.array([own is not None for own in typed])

    def text(own: Floats) -> str:
        names = tree.target.categories or ("rows",)
        return ", ".join(f"{decimal(n, 2)} {name}" for n, name in zip(own, names, strict=True))

    for node in reversed(range(len(lines))):
        children, own = list(tree.children(node)), typed[node]
        below = counts[children].sum(axis=0)
        if own is not None:
            if children and np.abs(own - below).max() > ROUNDING * (len(children) + 1):
                where = "" if is_typed[children].all() else " (the table's rows, where they give no counts)"
                raise lines[node].fault(f"it counts {text(own)}, but its branches have {text(below)}{where}")
            counts[node] = own
        elif is_typed[children].any():
            counts[node], is_typed[node] = below, True
    return counts


def _outputs(tree: Tree, weight: Floats, shares: Floats, answers: list[float | None]) -> Floats:
    output = shares.copy()
    for node, answer in enumerate(answers):
        if node and not weight[node]:
            output[node] = output[tree.parent[node]]
        if answer is not None and tree.is_regression:
            output[node] = answer
        elif answer is not None and (first_best(output[node]) != answer or not weight[node]):
            output[node] = np.arange(output.shape[1]) == answer
    return output
