"""People's text, made fit to draw on one line."""

import re
import unicodedata

LONGEST = 200  # more than any window has room for


def one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", text[:LONGEST].replace("\n", " ↵ "))


def right_to_left(text: str) -> bool:
    for character in text:
        if (direction := unicodedata.bidirectional(character)) in ("L", "R", "AL"):
            return direction != "L"
    return False
