import pytest

import processes
from waiting import wait_for
from x11_soak import soaking

pytestmark = pytest.mark.x11


def test_random_writing_comes_out_as_it_was_meant_while_services_restart(tmp_path):
    with soaking(tmp_path, seed=1, gap=0.005) as soak:
        soak.write_until(500)
        before = sum(map(processes.sockets, soak.pids))
        soak.restart_services()
        soak.write_until(1000)
        soak.finish()
        wait_for(lambda: sum(map(processes.sockets, soak.pids)) <= before, seconds=20)
    assert soak.late < soak.picks / 2
