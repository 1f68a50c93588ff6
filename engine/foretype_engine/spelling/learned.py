"""Slips in the user's own words, which the model's tables don't hold."""

from collections.abc import Container, Sequence

from foretype_engine.spelling import odds

MIN_LETTERS = 4  # fewer are a slip away from too many words


def one_slip_away(prefix: str, words: Sequence[str], known: Container[str]) -> dict[str, float]:
    """The words, other than `known` ones, that begin one slip from a prefix; with its odds."""
    from rapidfuzz import process  # slow to import, and most prefixes don't need it
    from rapidfuzz.distance import OSA, LCSseq

    found, length = {}, len(prefix)
    # One slip leaves all but one of the letters in order, which is quick to test for.
    close = process.extract(
        prefix, words, scorer=LCSseq.similarity, score_cutoff=length - 1, limit=None
    )
    for word, _, _ in close:
        if word.startswith(prefix) or word in known:
            continue
        if OSA.distance(prefix, word) == 1:
            found[word] = odds.SLIP_IN_LEARNED
        elif any(OSA.distance(prefix, word[:end]) == 1 for end in range(length - 1, length + 2)):
            found[word] = odds.SLIP_IN_LEARNED * odds.UNFINISHED
    return found
