"""The database of ibus-typing-booster with its en_US dictionary, and next-word prediction on."""

import sys
import unicodedata
from pathlib import Path

from protocol import serve

sys.path.insert(0, "/usr/share/ibus-typing-booster/engine")


class TypingBooster:
    def __init__(self, home: Path) -> None:
        import itb_util
        import tabsqlitedb

        self.tokenize = itb_util.tokenize
        self.store = tabsqlitedb.TabSqliteDb(user_db_file=str(home / "user.db"))
        self.store.hunspell_obj.set_dictionary_names(["en_US"])

    def predict(self, context: str, prefix: str, count: int) -> list[str]:
        second_last, last = ["", "", *self.tokenize(context[-300:])][-2:]
        found = self.store.select_words(prefix, p_phrase=last, pp_phrase=second_last)
        ranked = self.store.best_candidates(dict(found))
        if ranked and composed(ranked[0][0]) == prefix:
            # The application puts longer words ahead of the one that is already typed.
            boost = ranked[0][1]
            ranked = self.store.best_candidates(
                {word: score + boost * extends(word, prefix) for word, score in ranked}
            )
        return [composed(word) for word, _ in ranked]

    def learn(self, text: str) -> None:
        """As the application does on a commit: the word, and then the two-word phrase."""
        third_last = second_last = last = ""
        for word in self.tokenize(text):
            self.count(word, last, second_last)
            if third_last:
                self.count(f"{last} {word}", second_last, third_last)
            third_last, second_last, last = second_last, last, word
        self.store.database.commit()

    def count(self, phrase: str, last: str, second_last: str) -> None:
        self.store.check_phrase_and_update_frequency(
            input_phrase=phrase, phrase=phrase, p_phrase=last, pp_phrase=second_last, commit=False
        )


def composed(word: str) -> str:
    return unicodedata.normalize("NFC", word)


def extends(word: str, prefix: str) -> bool:
    return composed(word) != prefix and composed(word).startswith(prefix)


if __name__ == "__main__":
    serve(TypingBooster)
