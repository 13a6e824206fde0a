"""Short definitions of the subject's terms."""

import re

from markupsafe import Markup

TERMS = {
    "entropy": "how mixed the classes are, in bits: 0 when pure",
    "Gini": "the chance that two rows drawn at random differ in class",
    "information gain": "the entropy that a split removes",
    "gain ratio": "information gain over the entropy of the branches' sizes",
    "variance": "the mean squared distance from the mean",
    "impurity": "any measure of how mixed a node's rows are",
    "leaf": "a node that predicts instead of splitting",
    "overfit": "to fit accidents of the training rows that new rows lack",
    "validation": "rows kept from training and used to make choices",
    "test rows": "rows used only to report, never to train or choose",
    "pruning": "replacing a subtree with a leaf",
    "chi-square": "a test of whether a split's counts could be chance",
    "ensemble": "several classifiers whose outputs are combined",
    "bagging": "training each member on rows drawn with replacement",
    "out of bag": "not drawn for a member, so fit to test it",
    "boosting": "training each member on what the earlier ones got wrong",
    "residual": "what is left to explain: the target less the prediction so far",
    "similarity": "how far a node's residuals pull one way: G²/(H + λ)",
    "log-loss": "the mean of −ln p, where p is the probability given to the true class",
    "stacking": "learning how to combine members from their answers on unseen rows",
    "stump": "a tree with a single split",
    "Borda": "a count that gives each class points for its rank",
    "veto": "one member's zero, which sinks a class under product and min",
    "XOR": "a class that is on when exactly one of two features is",
}
_TERM = re.compile(rf"\b({'|'.join(map(re.escape, TERMS))})(?:s|es|ed|ting)?\b", re.IGNORECASE)
_SPELLING = {term.lower(): term for term in TERMS}


def terms_in(text: str) -> list[str]:
    return list(
        dict.fromkeys(
            _SPELLING[word] for match in _TERM.finditer(text) if (word := match[1].lower()) in _SPELLING
        )
    )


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
