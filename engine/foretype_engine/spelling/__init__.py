"""Finding the word that a misspelled prefix stands for."""

from foretype_engine.spelling.corrector import Corrector

__all__ = ["Corrector"]
