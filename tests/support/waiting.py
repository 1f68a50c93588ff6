import time


def wait_for(get, wanted=True, seconds=60):
    """Until `get()` gives what is wanted, which by default is anything true."""
    deadline = time.monotonic() + seconds
    while (found := bool(get()) if wanted is True else get()) != wanted:
        assert time.monotonic() < deadline, f"{found!r} did not become {wanted!r}"
        time.sleep(0.03)
