"""The texts that a typist copies."""

from pathlib import Path

from foretype_engine.errors import EngineError
from foretype_engine.text import WORD, fold
from foretype_engine.textfiles import read_text

MAX_CHARACTERS = 50_000
HELD_BACK_SENTENCES = 100  # one in so many is left out of the German, French and Spanish models
_AS_TYPED = str.maketrans("’\u00a0\u202f", "'  ")


def read_documents(path: Path, max_characters: int | None = MAX_CHARACTERS) -> list[str]:
    """A file's documents, up to the one that passes the limit.

    Blank lines separate them. In a file that has none, each line is a document.
    """
    lines = read_text(path).translate(_AS_TYPED).strip().split("\n")
    text = "\n".join(map(str.rstrip, lines))
    if not WORD.search(text):
        raise EngineError(f"{path}: holds no words")
    documents: list[str] = []
    total = 0
    for document in text.split("\n\n" if "\n\n" in text else "\n"):
        if max_characters is not None and total >= max_characters:
            break
        documents.append(document.strip())
        total += len(documents[-1]) + 1
    return documents


def hold_back(documents: list[str], every: int) -> tuple[list[str], list[str]]:
    """The documents to train on, and one in `every` to test on."""
    training = [document for number, document in enumerate(documents, 1) if number % every]
    return training, documents[every - 1 :: every]


def content_words(text: str) -> list[str]:
    """What both papers keep of a text: its words in lower case, without English stop words.

    Single letters go too. They are what is left of "U.S." once the punctuation has gone.
    """
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS  # takes a second to import

    words = map(fold, WORD.findall(text))
    return [word for word in words if len(word) > 1 and word not in ENGLISH_STOP_WORDS]
