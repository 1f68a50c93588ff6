"""A predictor with a fixed word list, so that the Composer's tests don't change with the model."""

from foretype.scripts.session import Session
from foretype.scripts.steps import parse
from foretype_engine.suggestion import Suggestion
from foretype_engine.text import current_word, fold

_WORDS = """
    the you and to a hello help her helmet helper much music must thank very word world work
    London don't für café one two three four please send report ls cat is this l' homme I
"""
WORDS = _WORDS.split()


class WordList:
    def __init__(self, extra=None, language="en"):
        self.extra = extra or {}
        self.learned = []
        self.forgotten = []
        self.asked = []
        self._language = language

    def suggest(self, text, count=5, *, app="", skip=(), multiline=True, wait=None):
        self.asked.append(text)
        prefix = current_word(text)
        words = [self.extra[prefix]] if prefix in self.extra else []
        for word in WORDS:
            if fold(word).startswith(fold(prefix)) and word not in self.forgotten:
                word = word[0].upper() + word[1:] if prefix[:1].isupper() else word
                words.append(word.replace("'", "’") if "’" in prefix else word)
        return [Suggestion(word, len(prefix)) for word in words if word not in skip][:count]

    def next_letters(self, text, *, app="", skip=()):
        prefix = fold(current_word(text))
        longer = [fold(word) for word in WORDS if fold(word)[:-1].startswith(prefix)]
        return {word[len(prefix)]: 1 / rank for rank, word in reversed([*enumerate(longer, 1)])}

    def is_word(self, word):
        return fold(word) in map(fold, WORDS)

    def language(self, text):
        return self._language

    def learn(self, text, *, before="", app=""):
        self.learned += text.split()

    def forget(self, word):
        self.forgotten.append(word)


def run(script, predictor=None, settings=None):
    session = Session(predictor or WordList(), settings)
    parse(script, "script").run(session)
    return session
