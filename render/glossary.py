"""Short definitions of the subject's terms."""

import re
from collections.abc import Iterable

from markupsafe import Markup

# Nearly every sentence has some of these, so only a tour defines them, where it first uses them.
FIRST_WORDS = {
    "feature": "a column that we know, and predict from",
    "class": "the answer to be predicted",
    "root": "the box at the top",
    "branch": "the way on for one answer",
    "node": "any box of the tree, with the rows that reach it",
    "split": "a question that divides a node's rows",
    "pure": "all of one class",
    "child": "a node that a split leads to",
    "bit": "the unit of entropy",
    "depth": "the most questions on any way down",
    "training rows": "the rows that a tree is grown from",
    "threshold": "the number that a feature is compared with",
    "accuracy": "the share of rows that are answered rightly",
    "noise": "what comes from chance alone",
    "member": "a base classifier: one of an ensemble's predictors",
    "weight": "how much one thing counts beside the others",
    "label": "the one class that is named for a row",
    "rank": "a class's place in a member's order, 1 for its favourite",
    "loss": "the measure of error that training lowers",
    "confidence": "a cautious estimate of how often a rule is right",
}
TERMS = {
    "entropy": "how mixed the classes are: 0 when pure",
    "Gini": "the chance that two rows drawn at random differ in class",
    "misclassification": "the share of rows outside the commonest class",
    "information gain": "the entropy that a split removes",
    "gain ratio": "information gain over the entropy of the branches' sizes",
    "variance": "how widely values scatter: their mean squared distance from their mean",
    "bias": "the error that stays when many fits are averaged",
    "mean squared error": "the average of (truth − prediction)²",
    "impurity": "any measure of how mixed a node's rows are",
    "leaf": "an end of the tree, which gives its answer",
    "overfit": "to fit accidents of the training rows that new rows lack",
    "validation": "rows kept from training and used to make choices",
    "test rows": "rows used only to report, never to train or choose",
    "pruning": "replacing a node, and all under it, with a leaf",
    "precision": "the share of the rows answered positive that really are",
    "recall": "the share of the positive rows that are found",
    "F1": "precision and recall in one number, which is high only if both are",
    "ROC curve": "recall against the false alarm rate, as the threshold falls",
    "chi-square": "a test of whether a split's counts could be chance",
    "ensemble": "several predictors whose answers are combined",
    "correlation": "how far two things go together: 0 for not at all, 1 for always",
    "bagging": "training each member on its own random draw of the rows, with repeats",
    "forest": "bagged trees whose nodes each choose among a few random features",
    "permutation": "shuffling one column, to see how much the error rises",
    "out of bag": "not drawn for a member, so fit to test it",
    "boosting": "training each member on what the earlier ones got wrong",
    "residual": "what is left to explain: the truth less the prediction so far",
    "similarity": "how far a node's residuals pull one way: G²/(H + λ)",
    "log-odds": "ln(p/(1 − p)), a probability on a scale with no ends",
    "log-loss": "the mean of −ln p, where p is the probability given to the true class",
    "stacking": "learning how to combine members from their answers on unseen rows",
    "stump": "a tree with a single split",
    "Borda": "a count that gives each class points for its rank",
    "veto": "one member's zero, which sinks a class under product and min",
    "Laplace smoothing": "adding one imagined row of each class, so that no probability is 0",
    "pessimistic error": "an error rate, raised the more the fewer rows it rests on",
    "lift": "a rule's confidence over its class's share of all rows",
    "XOR": "a class that is on when exactly one of two features is",
}
GLOSSARY = FIRST_WORDS | TERMS
_SPELLING = {term.lower(): term for term in GLOSSARY}


def _any_of(terms: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(map(re.escape, terms))})(?:s|es|ed|ren|ting)?\b", re.IGNORECASE)


_TERM, _ENTRY = _any_of(TERMS), _any_of(GLOSSARY)


def terms_in(text: str) -> list[str]:
    """The glossary's entries that the text uses, in order."""
    words = (match[1].lower() for match in _ENTRY.finditer(text))
    return list(dict.fromkeys(_SPELLING[word] for word in words if word in _SPELLING))


def with_definitions(text: str) -> Markup:
    """The text, where the first use of each term shows its definition under the pointer."""
    parts: list[str] = []
    done, defined = 0, set()
    for match in _TERM.finditer(text):
        term = _SPELLING.get(match[1].lower())
        if term and term not in defined:
            parts += [
                text[done : match.start()],
                Markup('<dfn title="{}">{}</dfn>').format(TERMS[term], match[0]),
            ]
            done = match.end()
            defined.add(term)
    return Markup().join([*parts, text[done:]])
