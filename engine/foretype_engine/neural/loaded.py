"""Everything that the stage takes time to load."""

from pathlib import Path

from foretype_engine.model import Model
from foretype_engine.neural import prompt
from foretype_engine.neural.cache import Cache
from foretype_engine.neural.lexicon import Lexicon
from foretype_engine.neural.network import Network
from foretype_engine.neural.search import BRANCH_TOKENS
from foretype_engine.neural.tokenizer import Tokenizer


class Loaded:
    def __init__(self, folder: Path, model: Model) -> None:
        self._tokenizer = Tokenizer(folder)
        self.network = Network(folder, 1 + prompt.MOST_TOKENS + BRANCH_TOKENS)
        self.cache = Cache(self.network)
        self.lexicon = Lexicon(self._tokenizer, self.network.shape.vocab_size, model)

    def context(self, text: str) -> list[int]:
        return prompt.context(self._tokenizer, self.network.shape.bos_token_id, text)

    def close(self) -> None:
        self.network.close()
