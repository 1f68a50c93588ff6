import contextlib

import pytest

from x11_rig import Rig
from x11_soak import Soak
from x11_typist import Typist

pytestmark = pytest.mark.x11


def test_random_writing_comes_out_as_it_was_meant(tmp_path):
    with Rig(tmp_path) as rig, contextlib.closing(Typist(rig)) as typist:
        soak = Soak(rig, typist, seed=1, gap=0.005)
        while soak.keys < 1000:
            soak.step()
        soak.finish()
    assert soak.late < soak.picks / 2
