"""How likely each kind of misspelling is, against 1 for typing a word's start as it is.

Set by hand, and checked on the tuning half of benchmarks/spelling_help.py.
"""

UNMARKED = 0.2
"""Accents or apostrophes are missing or wrong, and nothing else."""
UNMARKED_WORD = 0.95
"""The same in a whole word, where no one slip gives a likely word."""

SWAPPED = 0.01
MISSING = 0.02
MISSING_DOUBLE = 0.04
EXTRA = 0.001
EXTRA_DOUBLE = 0.015
EXTRA_NEIGHBOUR = 0.003
WRONG = 0.0005
WRONG_NEIGHBOUR = 0.003
WRONG_VOWEL = 0.003
FIRST_LETTER = 0.15
"""Multiplies a wrong or missing letter's odds where it is the first."""

SOUNDS_SAME = 0.03
SOUND_DIFFERS = 0.008
"""Multiplies the odds for each letter in which the respelled words differ."""

SLIP_OF_SEVERAL = 0.006
"""Each slip in a word that has two or three."""

SLIP_IN_LEARNED = 0.006
"""Any one slip in a word that only the user has: a middling one of the kinds above."""

UNFINISHED = 0.05
"""Multiplies the odds where the word goes on: people look to the list once they have had a try."""
