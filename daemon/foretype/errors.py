"""The error that the daemon and its commands raise on purpose."""


class UserError(Exception):
    """Something the user can put right. The message says what, and holds no typed text."""


def printable(message: str) -> str:
    """A message may quote a file, whose escape sequences must not reach the terminal."""
    return "".join(
        each if each.isprintable() or each == "\n" else repr(each)[1:-1] for each in message
    )
