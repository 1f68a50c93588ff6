"""Steps that tests take at a contract driver's desk."""

from waiting import wait_for


def holds(desk, text):
    wait_for(desk.text, text, desk.seconds)


def offered(desk, prefix, first, typist=None):
    """Type `prefix`, and wait for the list that was made for all of it."""
    (typist or desk).keys(*prefix)
    wanted = ([first], len(prefix.split()[-1]))
    wait_for(lambda: (desk.listed[:1], desk.typed), wanted, desk.seconds)
