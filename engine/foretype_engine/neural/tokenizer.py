"""Text to the language model's tokens."""

from pathlib import Path

import tokenizers

from foretype_engine.errors import EngineError
from foretype_engine.neural.layout import TOKENIZER


class Tokenizer:
    def __init__(self, folder: Path) -> None:
        try:
            self._compiled = tokenizers.Tokenizer.from_file(folder / TOKENIZER).compile()
        except (OSError, ValueError):
            raise EngineError(f"{folder / TOKENIZER} is missing or damaged") from None
        line = self.encode("\n")
        if len(line) != 1 or self.encode("\na\n a").count(line[0]) != 2:
            raise EngineError(f"{folder / TOKENIZER} must be byte-level, as SmolLM2's is")
        self.line = line[0]

    def encode(self, text: str) -> list[int]:
        """A typed `<|endoftext|>` stays text."""
        text = text.encode(errors="replace").decode()  # JSON can carry half a surrogate pair
        return self._compiled.encode(text, add_special_tokens=False, encode_special_tokens=True).ids

    def pieces(self, count: int) -> list[str]:
        """The text of each token."""
        return [self._compiled.decode([token]) for token in range(count)]
