#!/usr/bin/env bash
# Builds the card image and its upgrade, as root on Debian: build.sh raspberrypi|debian FOLDER
set -euo pipefail
umask 022

readonly KERNEL=$1 HERE=${0%/*}
mkdir -p "$2"
OUT=$(realpath "$2")
readonly OUT ROOT=$OUT/root BOOT=$OUT/boot NAME=pandemic-companion
readonly PACKAGES=(
    systemd-sysv systemd-timesyncd udev dbus kmod polkitd tzdata e2fsprogs fdisk
    initramfs-tools zstd raspi-firmware firmware-brcm80211 wireless-regdb iw iproute2
    network-manager wpasupplicant dnsmasq-base python3 python3-spidev espeak-ng
)
readonly PI_ARCHIVE=https://archive.raspberrypi.com/debian
readonly PI_KEYRING=pool/main/r/raspberrypi-archive-keyring/raspberrypi-archive-keyring_2025.1+rpt1_all.deb
# In MiB. The first partition holds the system, with room for an upgrade beside it.
readonly BOOT_START=4 BOOT_SIZE=1020 DATA_SIZE=256
# Emulating the Pi's own processor is several times quicker than QEMU's default.
export QEMU_CPU=cortex-a53

# Debian with a kernel. It takes the longest, so it is kept until the package list changes.
base_system() {
    BASE=$OUT/base-$(md5sum <<<"$KERNEL ${PACKAGES[*]}" | cut -c-8).tar
    [[ ! -e $BASE ]] || return 0
    local keys more=(--include=linux-image-arm64)
    if [[ $KERNEL == raspberrypi ]]; then
        # apt reads the key as a user of its own, who may not enter a home folder.
        keys=$(mktemp -d) && chmod 755 "$keys"
        curl -fsSL "$PI_ARCHIVE/$PI_KEYRING" | dpkg-deb -x - "$keys"
        local archive="deb [signed-by=$keys/usr/share/keyrings/raspberrypi-archive-keyring.gpg] $PI_ARCHIVE"
        more=(--include=linux-image-rpi-v8 --setup-hook="echo '$archive trixie main' >\$1/etc/apt/sources.list.d/pi.list")
    fi
    mmdebstrap --arch=arm64 --variant=minbase --components=main,non-free-firmware --format=tar \
        --include="${PACKAGES[*]}" "${more[@]}" \
        --dpkgopt='path-exclude=/usr/share/locale/*' --dpkgopt='path-exclude=/usr/share/man/*' \
        --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-include=/usr/share/doc/*/copyright' \
        --essential-hook="mkdir -p \$1/boot/firmware \$1/etc/initramfs-tools/conf.d" \
        --essential-hook="echo MODULES=list >\$1/etc/initramfs-tools/conf.d/card" \
        trixie "$BASE.part"
    mv "$BASE.part" "$BASE"
}

root_files() {
    rm -rf "$ROOT" "$BOOT" "$OUT/source"
    mkdir -p "$ROOT/data" "$OUT/source"
    tar -xpf "$BASE" -C "$ROOT" --numeric-owner --exclude='./dev/*'
    cp -R "$HERE/root/." "$ROOT"
    cp "$HERE"/../install/*.service "$ROOT/etc/systemd/system"
    cp "$HERE"/../install/*.rules "$ROOT/etc/polkit-1/rules.d"
    echo pandemic >"$ROOT/etc/hostname"
    # Each start makes up its own.
    : >"$ROOT/etc/machine-id"
    ln -sf /etc/machine-id "$ROOT/var/lib/dbus/machine-id"
    ln -sf /run/NetworkManager/resolv.conf "$ROOT/etc/resolv.conf"
    for group in gpio i2c spi; do chroot "$ROOT" groupadd --force --system "$group"; done
    chroot "$ROOT" useradd --system --user-group --shell /usr/sbin/nologin "$NAME"
    systemctl --root="$ROOT" -q enable "$NAME"
    # No login and no shell; and nothing that would wait for a network or write to the root.
    systemctl --root="$ROOT" -q mask {,serial-,container-}getty@.service {console-getty,debug-shell}.service \
        {emergency,rescue}.service NetworkManager-wait-online.service {e2scrub_reap,systemd-binfmt}.service \
        {apt-daily,apt-daily-upgrade,dpkg-db-backup,e2scrub_all}.timer
}

program() {
    local packages=/usr/local/lib/python3.13/dist-packages
    # pip builds in place, and would leave root's files in the checkout.
    (cd "$HERE/../.." && cp -R pyproject.toml README.md LICENSE companion hardware web "$OUT/source")
    # Debian has no lgpio, and only this build of it has a wheel for Python 3.13.
    "${PYTHON:-python3}" -m pip install -q --root-user-action=ignore --no-compile \
        --target "$ROOT$packages" --python-version 3.13 --ignore-requires-python --only-binary :all: \
        --platform=manylinux{2014,_2_28,_2_34}_aarch64 "$OUT/source" 'adafruit-lgpio>=0.2.2'
    rm -r "${ROOT:?}$packages"/{bin,pandemic_companion-*/direct_url.json}
    # Python cannot write to this root, so it would otherwise compile at every start.
    chroot "$ROOT" python3 -m compileall -q "$packages"
}

boot_files() {
    local version tree spi=/soc/spi@7e204000
    version=$(ls "$ROOT/usr/lib/modules")
    chroot "$ROOT" mkinitramfs -o /boot/initramfs8 "$version"
    mv "$ROOT/boot/firmware" "$BOOT"
    rm -f "$BOOT"/{vmlinuz,initrd}*
    mv "$ROOT/boot/initramfs8" "$BOOT"
    mv "$ROOT/boot/vmlinuz-$version" "$BOOT/kernel8.img"
    rm -rf "${ROOT:?}"/boot/* && mkdir "$ROOT/boot/firmware"
    cp "$HERE"/boot/* "$BOOT"
    sed -i 's/$/\r/' "$BOOT/settings.txt"
    if [[ $KERNEL == debian ]]; then
        # Debian's device trees have other names, and take no dtparam.
        echo upstream_kernel=1 >>"$BOOT/config.txt"
        for tree in "$BOOT"/bcm{2837,2711}-*.dtb; do
            fdtput -ts "$tree" $spi status okay
            fdtput -ts "$tree" $spi pinctrl-names default
            fdtput "$tree" $spi pinctrl-0 "$(fdtget "$tree" /soc/gpio@7e200000/spi0-gpio7 phandle)"
            fdtput -pts "$tree" $spi/display@0 compatible rohm,dh2228fv
            fdtput "$tree" $spi/display@0 reg 0
        done
    fi
    mksquashfs "$ROOT" "$BOOT/system.squashfs" -quiet -no-progress -comp zstd -Xcompression-level 9
}

card() {
    local image=$OUT/$NAME.img data_start=$((BOOT_START + BOOT_SIZE))
    rm -f "$image"* "$OUT/$NAME-upgrade.zip"
    truncate -s $((data_start + DATA_SIZE))M "$image"
    printf '%sMiB,%sMiB,c\n%sMiB,,L\n' "$BOOT_START" "$BOOT_SIZE" "$data_start" | sfdisk -q "$image"
    mformat -F -v PANDEMIC -T $((BOOT_SIZE * 2048)) -i "$image@@${BOOT_START}M"
    mcopy -s -i "$image@@${BOOT_START}M" "$BOOT"/* ::
    # Few inodes, since there are few files and each start checks them all.
    mke2fs -qF -t ext4 -b 4096 -i 262144 -J size=32 -L games -E offset=$((data_start << 20)) \
        "$image" "${DATA_SIZE}M"
    xz -0 -T0 --keep "$image"
    (cd "$BOOT" && zip -qr -n .squashfs "$OUT/$NAME-upgrade.zip" . -x settings.txt)
    du -h "$image.xz" "$OUT/$NAME-upgrade.zip"
}

[[ $KERNEL == raspberrypi || $KERNEL == debian ]] || { echo "KERNEL is raspberrypi or debian." >&2 && exit 2; }
for tool in mmdebstrap arch-test systemctl mksquashfs mcopy sfdisk mke2fs fdtput xz zip curl; do
    command -v "$tool" >/dev/null || { echo "$tool is missing: see docs/developers/image.md" >&2 && exit 1; }
done
base_system
root_files
program
boot_files
card
