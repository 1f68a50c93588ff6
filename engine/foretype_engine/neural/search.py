"""Growing the likeliest words into phrases.

The next-token probabilities at the caret are enough for a full list of words. A second pass runs
the leading words as branches. That corrects the words of several tokens, and gives the word after
each. From there on, only the user's habits lengthen a phrase.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from foretype_engine.arrays import Array
from foretype_engine.document import Query
from foretype_engine.listing import worth
from foretype_engine.mix import Mix
from foretype_engine.neural import scoring
from foretype_engine.neural.lexicon import Lexicon
from foretype_engine.ranker import Ranker
from foretype_engine.text import fold

Tokens = tuple[int, ...]

# The first two were chosen from a few values, on tuning messages that the ranker had not seen.
LEADER = 0.07  # a word this likely is run and continued
NEXT_WORD_SAVES = 0.65  # keys; under 1, as that word could have begun a phrase of its own
LATER_TOKENS_WEIGHT = 0.8  # how far they overrule the guess from the first token
BRANCH_TOKENS = 24  # in one pass
FIRST_WORDS, NEXT_WORDS = 16, 4  # kept at the caret (for a list of five), and later


@dataclass(slots=True, eq=False)
class Offer:
    text: str
    tokens: Tokens  # from the context on
    probability: float
    saves: float  # keys, if it is what the user means
    extends: "Offer | None" = None


class Search:
    def __init__(
        self, lexicon: Lexicon, ranker: Ranker, query: Query, mix: Mix, breadth: int
    ) -> None:
        self._lexicon, self._ranker, self._query, self._mix = lexicon, ranker, query, mix
        self._breadth = breadth
        self._spellings: dict[Tokens, list[tuple[str, float, float]]] = {}
        self.following: dict[Tokens, Array] = {}
        """For each branch that has been run, the probability of every token after it."""

    def offers(self) -> list[Offer]:
        """The words and phrases, as well as the branches run so far can tell."""
        query, found = self._query, []
        for offer in self._words(query, (), 1.0):
            offer.saves = worth(fold(offer.text), query.prefix)
            found.append(offer)
            if offer.probability >= LEADER and offer.text != query.typed:
                found += self._phrases(offer)
        return found

    def _phrases(self, start: Offer) -> Iterator[Offer]:
        if (after := self.following.get(start.tokens)) is None:
            yield from self._habit(start, self._query, start.text)
            return
        query = self._query.then(start.text)
        ended = start.probability / (self._lexicon.word_ends(after) + scoring.FLOOR)
        for word in self._words(query, start.tokens, ended):
            text, saves = f"{start.text} {word.text}", start.saves + NEXT_WORD_SAVES
            phrase = Offer(text, word.tokens, word.probability, saves, start)
            yield phrase
            if phrase.probability >= LEADER:
                yield from self._habit(phrase, query, word.text)

    def _habit(self, start: Offer, query: Query, last: str) -> Iterator[Offer]:
        """How the user habitually goes on, given the last word and the query that found it."""
        habit = query.case != "shouting" and self._mix.personal.phrase(query.tokens, fold(last))
        if habit:
            words, chance = habit
            text, saves = " ".join([start.text, *words]), start.saves + NEXT_WORD_SAVES * len(words)
            yield Offer(text, (), start.probability * chance, saves, start)

    def _words(self, query: Query, path: Tokens, reached: float) -> list[Offer]:
        """The single words after a branch that has the probability `reached`."""
        if path not in self._spellings:
            self._spellings[path] = self._rank(query, path)
        space = " " * query.before.endswith(" ")
        movable = {}
        for text, probability, neural in self._spellings[path]:
            offer = Offer(text, path + self._lexicon.tokens(space + text), reached * probability, 0)
            movable[offer] = LATER_TOKENS_WEIGHT * neural * offer.probability
        for token, group in _by_token(movable, len(path)).items():
            self._refine(group, path + token)
        return list(movable)

    def _rank(self, query: Query, path: Tokens) -> list[tuple[str, float, float]]:
        """Spellings, with their probabilities and the language model's part in those."""
        breadth = 1 if path else self._breadth
        after, mix = self.following[path], self._mix
        scored, features = scoring.gather(self._lexicon, after, query, mix, breadth)
        if not scored.words:
            return []
        scores = self._ranker(features) + scoring.blended_scores(features)
        scored = mix.rescore(query, scored, scores)
        # Later words compete with the word before them, so their chances must be absolute.
        probabilities = scored.probabilities * (scoring.coverage(features) if path else 1)
        kept = NEXT_WORDS if path else FIRST_WORDS * breadth
        best = (-probabilities).argsort(kind="stable")[:kept]
        neural = scoring.neural_part(features)
        return [
            (text, share * probabilities.item(place), neural.item(place))
            for place in best.tolist()
            for text, share in mix.spellings(query, scored, place)
        ]

    def _refine(self, movable: dict[Offer, float], path: Tokens) -> None:
        """Shares out anew, by their next token, what words that begin with `path` owe the model.

        The rest of their probability stays, since the model knows nothing of the user's own words.
        """
        if (after := self.following.get(path)) is None:
            return
        total = sum(movable.values())
        for token, group in _by_token(movable, len(path)).items():
            share = after.item(token) if token else self._lexicon.word_ends(after)
            change = share * total / (sum(group.values()) or 1)
            for offer, old in group.items():
                group[offer] = old * change
                offer.probability += group[offer] - old
            if token:
                self._refine(group, path + token)


def branches(offers: list[Offer]) -> list[Tokens]:
    """Every start of the leading words' tokens, as far as they fit into one pass.

    A word that is typed out in full is among them, so the list after its space comes quickly.
    """
    found: dict[Tokens, None] = {}
    for offer in offers:
        tokens = offer.tokens
        if offer.probability >= LEADER and len(found) + len(tokens) <= BRANCH_TOKENS:
            found |= dict.fromkeys(tokens[: end + 1] for end in range(len(tokens)))
    return list(found)


def _by_token(movable: dict[Offer, float], place: int) -> dict[Tokens, dict[Offer, float]]:
    groups: dict[Tokens, dict[Offer, float]] = defaultdict(dict)
    for offer, probability in movable.items():
        groups[offer.tokens[place : place + 1]][offer] = probability
    return groups
