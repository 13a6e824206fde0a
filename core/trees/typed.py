"""A tree as a question gives it: typed as text, and then used and pruned like a grown one."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.arrays import Bools, Floats, first_best, starts_of
from core.data.dataset import Column, Dataset
from core.trees.criteria import GINI, ImpurityMeasure
from core.trees.frontier import Summary, summarise
from core.trees.outline import Line, read_outline
from core.trees.routing import all_visits
from core.trees.tree import LEAF, Split, Stop, Tree

_TOTAL = re.compile(r"no rows|([\d,.]+) rows?(?::\s*|$)")
_NEXT_COUNT = re.compile(r",\s*(?=[\d.]+ \D)|,\s+(?=[\d.]+ \d)")
_LIST = re.compile(r"\s*,\s*|\s+or\s+")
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
        """The rows, with the categories and classes that only the text names."""
        return replace(rows, features=self.features, target=self.target)


def read_tree(text: str, rows: Dataset, measure: ImpurityMeasure = GINI) -> TypedTree:
    """`rows` gives the columns. They also count as the training rows wherever the text gives no counts."""
    lines = [read_outline(text, rows.features)]
    for line in lines:  # level by level, as the engine numbers its nodes
        line.children.sort(key=lambda child: child.sign in (">", ">="))  # the low side is the first branch
        lines += line.children
    columns = _Columns(rows)
    splits = [_split(line, columns) for line in lines]
    answers = [_answer(line, columns) for line in lines]
    contents = [_contents(line, columns) for line in lines]

    tree = _bare_tree(splits, columns)
    found = _rows_at_nodes(tree, tree.coded_alike(rows), measure)
    if rows.is_regression:
        weight, shares = _means(found, contents)
        impurity = found.impurity
    else:
        weight, shares = _class_shares(tree, found, contents)
        impurity = np.where(weight > 0, measure.of(shares.T), 0)
    if not weight[0]:
        raise lines[0].fault("the tree has no rows at all. Mend its counts, or leave them out")
    output = _outputs(tree, weight, shares, answers)
    return replace(tree, weight=weight, shares=shares, output=output, impurity=impurity)


class _Columns:
    """The table's columns, which gain any category or class that the text names and no row has."""

    def __init__(self, rows: Dataset) -> None:
        self.all, self.notices = [*rows.features, rows.target], list[str]()

    @property
    def target(self) -> Column:
        return self.all[-1]

    def code(self, index: int, text: str, line: Line) -> int:
        column = self.all[index]
        known = column.categories or ()
        alike = [category for category in known if category.lower() == text.lower()]
        if alike:
            return known.index(text if text in alike else alike[0])
        self.all[index] = Column(column.name, (*known, text))
        self.notices.append(f"Line {line.number}: no row of the table has {column.name} = {text}.")
        return len(known)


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


def _answer(line: Line, columns: _Columns) -> float | None:
    if line.answer is None:
        return None
    return line.number_in(line.answer) if columns.target.is_numeric else columns.code(-1, line.answer, line)


@dataclass(frozen=True)
class _Contents:
    """What a node's brackets say: the rows of each class by its code, or how many rows and their mean."""

    counts: dict[int, float] | None = None
    rows: float | None = None
    mean: float | None = None


def _contents(line: Line, columns: _Columns) -> _Contents:
    if line.contents is None:
        return _Contents()
    total = _TOTAL.match(line.contents)
    rest = line.contents[total.end() :] if total else line.contents
    rows = line.number_in((total[1] or "0").replace(",", "")) if total else None
    if columns.target.is_numeric:
        return _Contents(rows=rows, mean=line.number_in(rest.removeprefix("mean ")) if rest else None)
    if rows and not rest:
        raise line.fault("count the rows by class, such as '(3 no, 2 yes)'")
    pairs = (item.partition(" ")[::2] for item in _NEXT_COUNT.split(rest) if item)
    return _Contents({columns.code(-1, name, line): line.number_in(amount) for amount, name in pairs})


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
        notices=tuple(columns.notices),
    )


def _rows_at_nodes(tree: Tree, rows: Dataset, measure: ImpurityMeasure) -> Summary:
    return summarise(rows, all_visits(tree, rows.X, retrain=True), len(tree.feature), measure)


def _class_shares(tree: Tree, found: Summary, contents: list[_Contents]) -> tuple[Floats, Floats]:
    """Typed counts come first, then the sum of the children's if they all have some, then the table's."""
    counts = found.output * found.weight[:, None]
    is_typed = np.array([each.counts is not None for each in contents])
    for node in reversed(range(len(contents))):
        children, typed = list(tree.children(node)), contents[node].counts
        if typed is not None:
            counts[node] = [typed.get(code, 0) for code in range(counts.shape[1])]
        elif children and is_typed[children].all():
            counts[node], is_typed[node] = counts[children].sum(axis=0), True
    weight = counts.sum(axis=1)
    return weight, counts / np.where(weight > 0, weight, 1)[:, None]


def _means(found: Summary, contents: list[_Contents]) -> tuple[Floats, Floats]:
    weight, mean = found.weight.copy(), found.output.copy()
    for node, typed in enumerate(contents):
        weight[node] = weight[node] if typed.rows is None else typed.rows
        mean[node] = mean[node] if typed.mean is None else typed.mean
    return weight, mean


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
