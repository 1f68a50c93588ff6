import time


def wait_for(get, wanted=True, seconds=60):
    """Wait until `get()` gives what is wanted, by default anything true, and return that."""
    deadline = time.monotonic() + seconds
    while not ((found := get()) if wanted is True else (found := get()) == wanted):
        assert time.monotonic() < deadline, f"{found!r} did not become {wanted!r}"
        time.sleep(0.01)
    return found
