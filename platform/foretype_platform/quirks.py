"""The applications that need special care, by the name that a back end reports."""

_LIBREOFFICE = ("libreoffice", "soffice")

LATE_KEY_SECONDS = 0.05
"""The pause after a key that runs late, where nothing tells when it has run."""
WORD_END_SECONDS = 0.1
"""The pause for an application that stalls after a word. Stalls of up to 60 ms are reported."""


def runs_keys_late(app: str) -> bool:
    """Whether it runs a Backspace or Shift+Enter only after all the keys that came with it."""
    return app.startswith(_LIBREOFFICE)


def stalls_after_a_word(app: str) -> bool:
    """Whether it stops after each word, and then reads all Unicode that came as the last of it."""
    return app == "notepad"  # Windows 11's


def is_silent_at_first(app: str) -> bool:
    """Whether a new window of it may not tell the accessibility bus which field has the focus."""
    return app.startswith(_LIBREOFFICE)
