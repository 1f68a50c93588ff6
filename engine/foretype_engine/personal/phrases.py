"""The words that the user habitually writes next."""

from collections.abc import Callable, Container, Sequence

from foretype_engine.personal.counts import Followers

_MAX_WORDS = 5
_MIN_USES = 1.5
_MIN_PROBABILITY = 0.4
# Uses of a context that are taken to lie ahead and go another way.
_DOUBT = 1.0


def continuation(
    tokens: list[str],
    followers: Callable[[Sequence[str]], list[Followers]],
    blocked: Container[str],
) -> tuple[list[str], float] | None:
    """The longest likely run of words after `tokens`, and its probability."""
    words: list[str] = []
    probability = 1.0
    while len(words) < _MAX_WORDS:
        word, chance = _likeliest(followers(tokens + words))
        if probability * chance < _MIN_PROBABILITY or word in blocked or word in words:
            break
        words.append(word)
        probability *= chance
    return (words, probability) if words else None


def _likeliest(levels: list[Followers]) -> tuple[str, float]:
    for level in reversed(levels[1:]):
        for word in level.top("", 1):
            if level.counts[word] >= _MIN_USES:
                return word, level.counts[word] / (level.total + level.stops + _DOUBT)
    return "", 0.0
