#!/bin/sh
# The virtual machine's first process: sets up udev and a seat, then runs Python as a user.
# Nothing that it writes leaves the guest's memory.
tree=$1 python=$2 python_home=$3 arguments=$4 bytecode=$5
export PATH=/usr/sbin:/usr/bin:/sbin:/bin
user=4321

for folder in "$tree" "$python" "$python_home" "$arguments" "$bytecode"; do
    while [ "$folder" != / ]; do
        [ -d "$folder" ] && chmod o+rx "$folder"
        folder=$(dirname "$folder")
    done
done
echo "typist:x:$user:$user::/run/home:/bin/sh" >>/etc/passwd
echo "typist:x:$user:" >>/etc/group
[ -s /etc/machine-id ] || echo 0123456789abcdef0123456789abcdef >/etc/machine-id
install -d -o $user -m 700 /run/home /run/tmp
install -d -m 1777 /tmp/.X11-unix
mount -t tmpfs x11 /tmp/.X11-unix

# What logind would leave for udev, which then grants access by the rule that install.sh offers.
mkdir -p /run/systemd/seats /run/udev/rules.d /etc/udev/rules.d
echo "ACTIVE_UID=$user" >/run/systemd/seats/seat0
"$python" -S -X pycache_prefix="$bytecode" -c "
import sys; sys.path.append('$tree/platform')
from foretype_platform.evdev import access; access.UDEV_RULE_PATH.write_text(access.UDEV_RULE)
import fcntl; fcntl.ioctl(open('/dev/tty0'), 0x4B45, 4)  # the console ignores keys, as under a desktop"
for rules in /lib/udev/rules.d/*; do
    case $rules in
    */50-udev-default.* | */60-input-id.* | */7[13]-seat*) ;;
    *) ln -s /dev/null "/run/udev/rules.d/${rules##*/}" ;;
    esac
done
/lib/systemd/systemd-udevd --daemon
udevadm trigger --action add --subsystem-match input --subsystem-match misc \
    --subsystem-match virtio-ports
udevadm settle
chown $user /dev/vport*
SEATD_VTBOUND=0 seatd -u typist -l error &

cd "$tree" || exit
setpriv --reuid $user --regid $user --clear-groups --inh-caps +sys_time --ambient-caps +sys_time \
    env -i PATH=$PATH HOME=/run/home TMPDIR=/run/tmp LANG=C.UTF-8 FORETYPE_VM=1 \
    PYTHONPYCACHEPREFIX="$bytecode" PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 \
    xargs --arg-file "$arguments" --delimiter '\n' "$python"
echo o >/proc/sysrq-trigger
sleep 10
