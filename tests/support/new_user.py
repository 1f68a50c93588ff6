"""A user who is not root, with an empty home, a copy of the checkout and, if wanted, a systemd."""

import contextlib
import os
import pwd
import shutil
import subprocess
import uuid
from pathlib import Path

from checkout import copy_checkout
from waiting import wait_for

ACCOUNT = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.getuid())
FOR_DOWNLOADS = ("PIP_", "SSL_", "REQUESTS_", "HTTP", "http")

# systemd wants to be on a machine that it booted, and to own a control group. It gets a group of
# its own, and a private view in which that group is the whole tree.
IN_OWN_GROUP = """
echo $$ >"$0/cgroup.procs"
exec unshare --mount --cgroup sh -ec '
    mount -t tmpfs none /sys/fs/cgroup && mount -t cgroup2 none /sys/fs/cgroup
    mount -t tmpfs none /run/systemd && mkdir /run/systemd/system
    exec "$@"' sh "$@"
"""


class NewUser:
    def __init__(self, folder):
        self.home, self.checkout = folder / "some one", folder / "checkout"
        self.runtime = folder / "run"
        self.command = self.home / ".local/bin/foretype"
        copy_checkout(self.checkout)
        self.home.mkdir()
        self.runtime.mkdir(0o700)
        shutil.chown(folder, ACCOUNT.pw_uid)
        subprocess.run(["chown", "-R", str(ACCOUNT.pw_uid), folder], check=True)
        self.env = {name: os.environ[name] for name in os.environ if name.startswith(FOR_DOWNLOADS)}
        self.env |= {"HOME": str(self.home), "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"}
        self.env |= {"PIP_COMPILE": "false", "HF_HUB_OFFLINE": "1"}

    def run(self, *command, status=0, input="", **env):
        """The output, both streams together."""
        result = subprocess.run(
            as_user(command),
            env=self.env | env,
            cwd=self.home,
            input=input,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert status in (None, result.returncode), result.stdout
        return result.stdout

    def install(self, *options, **env):
        return self.run(self.checkout / "install.sh", *options, **env)

    @contextlib.contextmanager
    def systemd(self):
        """Yields the variables by which it is found. Needs root."""
        mounts = [line.split() for line in Path("/proc/mounts").read_text().splitlines()]
        tree = next(place for _, place, kind, *_ in mounts if kind == "cgroup2")
        ours = Path("/proc/self/cgroup").read_text().partition("0::")[2].strip()
        group = Path(tree + ours, f"foretype-test-{uuid.uuid4()}")
        group.mkdir()
        subprocess.run(["chown", "-R", str(ACCOUNT.pw_uid), group], check=True)
        env = {
            "XDG_RUNTIME_DIR": str(self.runtime),
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self.runtime}/bus",
        }
        command = ["sh", "-ec", IN_OWN_GROUP, group, *as_user(["/lib/systemd/systemd", "--user"])]
        manager = subprocess.Popen(command, env=self.env | env, stdin=subprocess.DEVNULL)
        try:
            wait_for(lambda: (self.runtime / "bus").exists() or manager.poll() is not None)
            assert manager.poll() is None, "systemd --user did not start"
            yield env
        finally:
            manager.terminate()
            manager.wait()
            (group / "cgroup.kill").write_text("1")
            wait_for(lambda: "populated 0" in (group / "cgroup.events").read_text())
            for folder, _, _ in os.walk(group, topdown=False):
                Path(folder).rmdir()


def as_user(command):
    become = ["setpriv", f"--reuid={ACCOUNT.pw_uid}", f"--regid={ACCOUNT.pw_gid}", "--clear-groups"]
    return [*become, *command] if os.geteuid() == 0 else [*command]
