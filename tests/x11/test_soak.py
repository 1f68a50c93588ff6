import pytest

from x11_seat import seated
from x11_soak import CONFIG, Soak

pytestmark = pytest.mark.x11


def test_random_writing_comes_out_as_it_was_meant(tmp_path):
    with seated(tmp_path, CONFIG) as seat:
        soak = Soak(seat, seed=1, gap=0.005)
        while soak.keys < 1000:
            soak.step()
        soak.finish()
    assert soak.late < soak.picks / 2
