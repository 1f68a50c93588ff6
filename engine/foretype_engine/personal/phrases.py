"""The words that the user habitually writes next."""

from collections.abc import Callable, Container, Sequence

from foretype_engine.personal.counts import Followers

_MAX_WORDS = 5
# Fitted so that the probabilities match how often phrases came true in the tuning texts: a run
# that was written once came again 20% of the time, twice 47%, and three times 64%.
_DISCOUNT = 0.5
_DOUBT = 8.0
# Less likely phrases add under 0.1 point of savings there, and many more lines to read.
_MIN_PROBABILITY = 0.2


def continuation(
    tokens: list[str],
    followers: Callable[[Sequence[str]], list[Followers]],
    blocked: Container[str],
) -> tuple[list[str], float] | None:
    """The run of words after `tokens` that is expected to save the most, and its probability."""
    words: list[str] = []
    probability = saved = 0.0
    best = None
    while len(words) < _MAX_WORDS:
        word, chance = _likeliest(followers(tokens + words)[1:])
        probability = probability * chance if words else chance
        if probability < _MIN_PROBABILITY or word in blocked or word in words:
            break
        words = [*words, word]
        if probability * len(words) > saved:
            best, saved = (words, probability), probability * len(words)
    return best


def _likeliest(levels: list[Followers]) -> tuple[str, float]:
    """The leader after the longest context, with each shorter one as a prior for the next."""
    word, chance = "", 0.0
    for level in levels:
        word = next(iter(level.counts), word)
    for level in levels:
        uses = max(level.counts.get(word, 0.0) - _DISCOUNT, 0.0)
        chance = (uses + _DOUBT * chance) / (level.total + level.stops + _DOUBT)
    return word, chance
