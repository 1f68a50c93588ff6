"""Growing the likeliest words into phrases.

A search starts from the next-token probabilities at the caret, which give a full list of words.
It then names the branches that it would like to have run: the later tokens of its leading words,
and their ends. With those it makes a better list, and names the next branches. It can be stopped
after any round.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from foretype_engine.arrays import Array
from foretype_engine.document import Query
from foretype_engine.listing import WORTH
from foretype_engine.mix import Mix
from foretype_engine.neural import scoring
from foretype_engine.neural.lexicon import Lexicon
from foretype_engine.ranker import Ranker
from foretype_engine.text import fold

Tokens = tuple[int, ...]

# Tuned with benchmarks/tune_neural.py.
REFINED_FROM = 0.04  # a word this likely has its later tokens run
EXTENDED_FROM = 0.1  # a word or phrase this likely is continued
LATER_TOKENS_WEIGHT = 0.8  # how far they overrule the guess from the first token
# What may stand between the words of a phrase, and the keys that taking the next word saves.
JOINTS = {" ": 0.9, ", ": 2.7, "-": 2.7}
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
        self._wanted: dict[Tokens, float] = {}  # with the probability of reaching each

    def offers(self) -> list[Offer]:
        self._wanted = {}
        found, prefix = [], self._query.prefix
        for offer in self._words(self._query, (), 1.0):
            word = fold(offer.text)
            lacking = len(word) - len(prefix) if word.startswith(prefix) else len(WORTH)
            offer.saves = WORTH.item(min(lacking, len(WORTH) - 1))
            found.append(offer)
            if offer.text != self._query.typed:
                found += self._longer(offer, self._query, offer.text)
            elif offer.probability >= EXTENDED_FROM:  # so that the list after its space is quick
                self._want(offer.tokens, offer.probability)
        return found

    def branches(self) -> list[Tokens]:
        """The likeliest of those that the last `offers` lacked, as far as they fit one pass."""
        branches: list[Tokens] = []
        nodes: set[Tokens] = set()
        for branch in sorted(self._wanted, key=self._wanted.__getitem__, reverse=True):
            more = nodes | {branch[: end + 1] for end in range(len(branch))}
            if len(more) <= BRANCH_TOKENS:
                branches.append(branch)
                nodes = more
        return branches

    def _longer(self, start: Offer, query: Query, last: str) -> Iterator[Offer]:
        """Everything that extends an offer, given its last word and the query that found that."""
        if start.probability < EXTENDED_FROM:
            return
        if self._want(start.tokens, start.probability):
            yield from self._phrases(start, query.then(last))
        elif query.case != "shouting" and (
            habit := self._mix.personal.phrase(query.tokens, fold(last))
        ):
            words, chance = habit
            saves = start.saves + JOINTS[" "] * len(words)
            yield Offer(
                " ".join([start.text, *words]), (), start.probability * chance, saves, start
            )

    def _phrases(self, start: Offer, query: Query) -> Iterator[Offer]:
        after = self.following[start.tokens]
        ended = start.probability / (self._lexicon.word_ends(after) + scoring.FLOOR)
        for joint, saves in JOINTS.items():
            path, probability, there = start.tokens, ended, query
            if mark := joint.strip():
                token = self._lexicon.tokens(mark)[0]
                path, probability = (*path, token), ended * after.item(token)
                if probability < EXTENDED_FROM or not self._want(path, probability):
                    continue
                there = _after_mark(query, joint)
            for word in self._words(there, path, probability):
                text = start.text + joint + word.text
                phrase = Offer(text, word.tokens, word.probability, start.saves + saves, start)
                yield phrase
                yield from self._longer(phrase, there, word.text)

    def _words(self, query: Query, path: Tokens, reached: float) -> list[Offer]:
        """The single words after a branch that has the probability `reached`."""
        if path not in self._spellings:
            self._spellings[path] = self._rank(query, path)
        space = " " * query.before.endswith(" ")
        offers, movable = [], {}
        for text, probability, neural in self._spellings[path]:
            offer = Offer(text, path + self._lexicon.tokens(space + text), reached * probability, 0)
            offers.append(offer)
            movable[offer] = LATER_TOKENS_WEIGHT * neural * offer.probability
            if offer.probability >= REFINED_FROM:
                for end in range(len(path) + 1, len(offer.tokens)):
                    self._want(offer.tokens[:end], offer.probability)
        for token, group in _by_token(movable, len(path)).items():
            self._refine(group, path + token)
        return offers

    def _rank(self, query: Query, path: Tokens) -> list[tuple[str, float, float]]:
        """Spellings, with their probabilities and the language model's part in those."""
        breadth = 1 if path else self._breadth
        after, mix = self.following[path], self._mix
        scored, features = scoring.gather(self._lexicon, after, query, mix, breadth)
        if not scored.words:
            return []
        scored = mix.rescore(
            query, scored, self._ranker(features) + scoring.blended_scores(features)
        )
        # Later words compete with the word before them, so their chances must be absolute.
        probabilities = scored.probabilities * (scoring.coverage(features) if path else 1)
        best = (-probabilities).argsort(kind="stable")[
            : NEXT_WORDS if path else FIRST_WORDS * breadth
        ]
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

    def _want(self, path: Tokens, probability: float) -> bool:
        """Whether a branch has been run. If not, it is noted for the next round."""
        if path not in self.following:
            self._wanted[path] = max(probability, self._wanted.get(path, 0))
        return path in self.following


def _by_token(movable: dict[Offer, float], place: int) -> dict[Tokens, dict[Offer, float]]:
    groups: dict[Tokens, dict[Offer, float]] = defaultdict(dict)
    for offer, probability in movable.items():
        groups[offer.tokens[place : place + 1]][offer] = probability
    return groups


def _after_mark(query: Query, joint: str) -> Query:
    mark = joint.strip()
    return replace(
        query,
        before=query.before[:-1] + joint,
        written=(*query.written, mark),
        tokens=(*query.tokens, mark),
    )
