"""The error that the engine raises on purpose."""


class EngineError(Exception):
    """Bad input or a missing file. The message names the cause and is fit to show a user."""
