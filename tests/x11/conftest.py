import pytest

from x11_seat import LIGHT, seated


@pytest.fixture(scope="module")
def shared_seat(tmp_path_factory):
    with seated(tmp_path_factory.mktemp("seat"), command=LIGHT) as seat:
        yield seat


@pytest.fixture
def seat(shared_seat):
    """In an empty mousepad, with the US layout. No key may be down afterwards."""
    shared_seat.begin()
    shared_seat.use("mousepad")
    yield shared_seat
    typist = shared_seat.typist
    shared_seat.settle()
    down = typist.keys_down()
    for code in down:
        typist.send(code, False)
    typist.clear_modifiers()
    typist.lock_group(0)
    typist.set_layout("us")
    assert not down
