#!/bin/sh
# Installs QEMU and a compositor, and builds the kernel and initramfs of the tests' virtual machine.
set -eu
rigs=$(dirname "$0")
sh "$rigs/ibus.sh"
"$rigs/packages" qemu-system-x86 kmod cpio xz-utils udev systemd seatd sway swaylock foot xwayland
PATH=$PATH:/sbin
folder="${XDG_CACHE_HOME:-$HOME/.cache}/foretype-tests/vm"
[ "$folder/initrd" -nt "$0" ] && exit

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 777 "$work" # for apt's unprivileged downloader
cd "$work"
[ "$(id -u)" != 0 ] || apt-get update -qq # an old list names a kernel that is gone
kernel=$(apt-cache depends linux-image-amd64 | awk '/Depends: linux-image/ { print $2; exit }')
version=${kernel#linux-image-}
apt-get download -qq "$kernel" busybox-static
dpkg -x "$kernel"_*.deb kernel
dpkg -x busybox-static_*.deb busybox
depmod -b kernel "$version"

mkdir -p root/bin root/modules root/host root/changes root/new "$folder"
cp "$(find busybox -type f -name busybox -perm -u+x)" root/bin/
modprobe -d kernel -S "$version" --show-depends -a \
    virtio_pci virtio_console 9pnet_virtio 9p overlay evdev uinput |
    awk '$1 == "insmod" && !seen[$2]++ { print $2 }' |
    while read -r module; do
        cp "$module" root/modules/
        basename "$module" >>root/modules/order
    done

# The guest sees the host's files read-only, under a layer in memory that takes its changes.
cat >root/init <<'INIT'
#!/bin/busybox sh
/bin/busybox --install -s /bin
for module in $(cat /modules/order); do insmod "/modules/$module"; done
mount -t 9p -o trans=virtio,version=9p2000.L,ro,cache=loose,msize=512000 host /host
mount -t tmpfs -o mode=755 changes /changes
mkdir /changes/upper /changes/work
mount -t overlay -o lowerdir=/host,upperdir=/changes/upper,workdir=/changes/work root /new
mount -t devtmpfs dev /new/dev
mount -t proc proc /new/proc
mount -t sysfs sys /new/sys
mount -t tmpfs -o mode=755 run /new/run
mkdir /new/dev/pts /new/dev/shm
mount -t devpts pts /new/dev/pts
mount -t tmpfs shm /new/dev/shm
exec switch_root /new "$@"
INIT
chmod +x root/init

# Unpacking the kernel takes seconds under emulation, so do it here.
image="kernel/boot/vmlinuz-$version"
offset=$(LC_ALL=C grep -abo "$(printf '\3757zXZ')" "$image" | head -n 1 | cut -d: -f1)
tail -c "+$((offset + 1))" "$image" | xz -d --single-stream >"$folder/vmlinux"
(cd root && find . | cpio --quiet -o -H newc) >initrd
mv initrd "$folder/initrd"
