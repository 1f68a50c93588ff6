"""What a dead key and the key after it type together.

Windows keeps one dead-key state for everybody, and we must leave it alone. So when we decode the
second key, it comes with its accent if the application has already read the first, else without.
"""

import unicodedata

MARKS = {
    "`": "\u0300",
    "´": "\u0301",
    "'": "\u0301",
    "΄": "\u0301",
    "^": "\u0302",
    "~": "\u0303",
    "¯": "\u0304",
    "˘": "\u0306",
    "˙": "\u0307",
    "¨": "\u0308",
    '"': "\u0308",
    "°": "\u030a",
    "˚": "\u030a",
    "˝": "\u030b",
    "ˇ": "\u030c",
    "¸": "\u0327",
    "˛": "\u0328",
}
# US-International's apostrophe and quote are dead keys that go with few letters: `'s` stays `'s`.
ONLY_ON = {"'": "aeiouy", '"': "aeiouy"}
CEDILLAS = {"c": "ç", "C": "Ç"}


def combine(accent: str, decoded: str) -> str:
    if decoded == " ":
        return accent
    if len(decoded) > 1 or decoded == accent or len(unicodedata.normalize("NFD", decoded)) > 1:
        return decoded  # Windows has combined them
    if accent == "'" and decoded in CEDILLAS:
        return CEDILLAS[decoded]
    combined = unicodedata.normalize("NFC", decoded + MARKS.get(accent, accent))
    fits = len(combined) == 1 and decoded.lower() in ONLY_ON.get(accent, decoded.lower())
    return combined if fits else accent + decoded
