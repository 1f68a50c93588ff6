"""The next word, by the language model and the embedded engine's evidence together."""

import numpy as np

from foretype_engine import casing, evidence
from foretype_engine.arrays import Array
from foretype_engine.document import Query
from foretype_engine.mix import Mix, Scored, starting_scores
from foretype_engine.model import SHIPPED
from foretype_engine.neural.lexicon import LOWER, MARKED, UPPER, Lexicon

RANKER = SHIPPED / "neural.ranker"
NEURAL_FEATURES = (
    "neural lower",
    "neural capital",
    "neural upper",
    "neural rank",  # of the word in any case, against the likeliest candidate
    "first token lower",
    "first token capital",
    "tokens lower",
    "tokens capital",
    "neural certainty",  # the likeliest token's probability
    # Given what was typed of the word
    "neural lower here",
    "neural capital here",
    "embedded lower here",
    "embedded capital here",
    "mean lower",
    "mean capital",
)
FEATURES = (*evidence.FEATURES, *NEURAL_FEATURES)
_ABSOLUTE, _NEURAL, _MEAN = (
    slice(FEATURES.index(name), FEATURES.index(name) + 2)  # lower case, then capitals
    for name in ("neural lower", "neural lower here", "mean lower")
)
CANDIDATES = 24  # from the language model, for a list of five
# In the mean that the ranker corrects. A geometric mean let the language model bury own words.
NEURAL_WEIGHT = 0.65
FLOOR = 1e-12


def gather(
    lexicon: Lexicon, next_token: Array, query: Query, mix: Mix, breadth: int = 1
) -> tuple[Scored, Array]:
    """Both sides' candidates, and a row of FEATURES for each."""
    spaced, capital = query.before.endswith(" "), casing.likelihoods(query)[0] < 1
    extra = lexicon.likeliest(next_token, query.prefix, spaced, capital, CANDIDATES * breadth)
    scored = mix.score(query, extra, breadth)
    if not scored.words:
        return scored, np.empty((0, len(FEATURES)), np.float32)
    first, shares, lengths = lexicon.spelled(next_token, scored.words, spaced)
    spelled = first * shares
    either = spelled.sum(axis=1) + FLOOR
    columns = [
        spelled[:, LOWER],
        spelled[:, MARKED] + spelled[:, UPPER],
        spelled[:, UPPER],
        either / either.max(),
        first[:, :UPPER],
        lengths[:, :UPPER],
        np.full_like(either, next_token.max()),
    ]
    absolute = np.column_stack(columns) + FLOOR
    neural = _given_prefix(absolute[:, :2], query, scored)
    scores = mix.ranker(scored.features) + starting_scores(scored.features)
    embedded = _given_prefix(np.exp(scores) + FLOOR, query, scored)
    mean = NEURAL_WEIGHT * neural + (1 - NEURAL_WEIGHT) * embedded
    own = np.log(np.hstack([absolute, neural, embedded, mean]))
    return scored, np.hstack([scored.features, own])


def blended_scores(features: Array) -> Array:
    """The log probability of each word in lower case and with capitals, before the ranker."""
    return features[:, _MEAN]


def neural_part(features: Array) -> Array:
    """For each word, the language model's part in the mean."""
    neural, mean = (np.exp(features[:, x], dtype=np.float64).sum(axis=1) for x in (_NEURAL, _MEAN))
    return np.asarray(NEURAL_WEIGHT * neural / mean)


def coverage(features: Array) -> float:
    """The language model's probability that one of the candidates comes next."""
    return float(np.exp(features[:, _ABSOLUTE]).sum())


def _given_prefix(chances: Array, query: Query, scored: Scored) -> Array:
    """Scaled to sum to 1 once `Mix.rescore` has weighed in the case and the slips typed."""
    each = (chances * casing.likelihoods(query)).sum(axis=1)
    return chances / float(np.sum(each if scored.slips is None else each * scored.slips))
