"""What a typist counts, and every measure that the two papers derive from it."""

from dataclasses import astuple, dataclass


@dataclass(slots=True)
class Tally:
    characters: int = 0  # the keys needed with no help
    keys: int = 0  # the keys pressed, picks included
    lists: int = 0  # the lists read
    words: int = 0
    letters: int = 0  # in those words
    typed: int = 0  # of those letters, by hand
    hits: int = 0  # words found in a list
    early_hits: int = 0  # and before their last letter
    word_costs: float = 0  # Σ (letters typed + 1) / length

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    def add_word(self, length: int, typed: int, *, found: bool) -> None:
        self.words += 1
        self.letters += length
        self.typed += typed
        self.hits += found
        self.early_hits += found and typed < length
        self.word_costs += (typed + 1) / length

    @property
    def savings(self) -> float:
        """The percentage of all keys saved, with spaces, punctuation and picks counted."""
        return 100 - 100 * self.keys / self.characters

    def measures(self) -> dict[str, float]:
        """All in percent, but for the keystrokes until prediction."""
        return {
            "savings": self.savings,
            # Miller and Wolf's KS (as they print it), HR and KUP.
            "word_savings": 100 - 100 * self.word_costs / self.words,
            "hit_rate": 100 * self.hits / self.lists,
            "keystrokes_until_prediction": self.typed / self.words,
            # Ghosh, Rana and Tomar's equations 8, 9 and 10, which charge nothing for the pick.
            "keystrokes_required": 100 * self.typed / self.letters,
            "keystrokes_saved": 100 - 100 * self.typed / self.letters,
            "accuracy": 100 * self.early_hits / self.words,
        }
