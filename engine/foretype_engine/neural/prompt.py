"""What the language model reads: the user's last messages in this application, then the text."""

import unicodedata
from collections import OrderedDict

import numpy as np

from foretype_engine.neural.tokenizer import Tokenizer

MOST_TOKENS = 540
LEAST_TOKENS = 270  # what is left of a longer prompt after the window has moved
KEPT_CHARACTERS = 6000  # more than MOST_TOKENS can spell
KEPT_APPLICATIONS = 32
DISTINCTIVE = 60  # characters that tell one message from another

# Stands before the first message. The model was trained on articles, and without examples it
# expects a headline where people write "Can you call me?".
PRIMER = """Hi, how are you doing today?
Thanks for letting me know. I'll take a look and get back to you.
Could you please help me with this?
i don't think so, but we can try
What time do you want to meet tomorrow?
I really liked it, the people there were very nice.
Sorry, I need a bit more time.
"""


class Messages:
    """What was last written in each application. It is never saved."""

    def __init__(self) -> None:
        self._texts: OrderedDict[str, tuple[str, str]] = OrderedDict()  # the earlier, the last

    def add(self, text: str, before: str, app: str) -> None:
        earlier, last = self._texts.pop(app, (PRIMER, ""))
        if last and not _continues(before, last):
            earlier = f"{earlier}{last.strip()}\n"[-KEPT_CHARACTERS:]
        self._texts[app] = earlier, (before + text)[-KEPT_CHARACTERS:].lstrip()
        if len(self._texts) > KEPT_APPLICATIONS:
            self._texts.popitem(last=False)

    def prompt(self, before: str, app: str) -> str:
        earlier, last = self._texts.get(app, (PRIMER, ""))
        if last and not _continues(before, last):
            earlier += f"{last.strip()}\n"
        text = (earlier + before)[-KEPT_CHARACTERS:]
        return unicodedata.normalize("NFC", text).replace("’", "'")


def _continues(text: str, message: str) -> bool:
    """Whether the text is that message, which is learned piece by piece while it is written."""
    message = message.strip()
    if len(message) < DISTINCTIVE:
        return text.lstrip().startswith(message)
    return message[:DISTINCTIVE] in text or message[-DISTINCTIVE:] in text


def context(tokenizer: Tokenizer, start: int, prompt: str) -> list[int]:
    """The tokens before the next word. A space in front of that word belongs to the word."""
    # White space is split differently when a letter follows it.
    letter = tokenizer.encode(" a" if prompt.endswith(" ") else "a")
    return [start, *window(tokenizer.encode(prompt + "a")[: -len(letter)])]


def window(tokens: list[int]) -> list[int]:
    """The end of a long prompt.

    Each move of the window's start means running all its tokens again, so it should move seldom.
    It must not depend on earlier requests either, nor on how much of a long document the caller
    has cut off. So it starts at whichever place in the allowed range has the lowest hash.
    """
    if len(tokens) <= MOST_TOKENS:
        return tokens
    allowed = np.array(tokens[-MOST_TOKENS : 3 - LEAST_TOKENS], np.uint32)
    hashes = np.zeros(len(allowed) - 2, np.uint32)
    for offset in range(3):
        hashes = (hashes + allowed[offset : offset + len(hashes)]) * np.uint32(0x9E3779B1)
    return tokens[int(hashes.argmin()) - MOST_TOKENS :]
