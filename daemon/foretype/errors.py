"""The error that the daemon and its commands raise on purpose."""


class UserError(Exception):
    """Something the user can put right. The message says what, and holds no typed text."""
