"""Choosing the words and phrases that together save the most keys."""

from collections.abc import Callable

from foretype_engine.neural.search import Offer


def choose(offers: list[Offer], count: int, written: Callable[[str], str | None]) -> list[str]:
    """Each in turn is the offer that adds most to those before it.

    Once `thank` is listed, `thank you` saves only its second word. Once `thank you` is listed,
    `thank` is of use only when something else follows.
    """
    # A word that was passed over or forgotten takes its phrases with it. It comes before them.
    left: dict[Offer, float] = {}
    for offer in offers:
        if not offer.extends or (offer.extends in left and written(offer.extends.text)):
            left[offer] = offer.probability
    listed: dict[Offer, str] = {}

    def gain(offer: Offer) -> float:
        shorter = offer.extends
        while shorter and shorter not in listed:
            shorter = shorter.extends
        return left[offer] * (offer.saves - (shorter.saves if shorter else 0))

    while left and len(listed) < count:
        best = max(left, key=gain)
        probability = left.pop(best)
        if (text := written(best.text)) and text not in listed.values():
            listed[best] = text
            shorter = best.extends
            while shorter and shorter not in listed:
                if shorter in left:
                    left[shorter] -= probability
                shorter = shorter.extends
    return list(listed.values())
