#!/usr/bin/env bash
# Installs, upgrades or removes pandemic-companion as a service on Raspberry Pi OS.
set -euo pipefail
umask 022

readonly NAME=pandemic-companion
readonly BOARDS=(waveshare-hat adafruit-bonnet breadboard)
# lgpio and spidev lack wheels for some of the Pi's Pythons. gpiod and i2c-tools are for faults.
# NetworkManager needs dnsmasq-base to give phones their addresses.
readonly PACKAGES=(
    python3-venv python3-lgpio python3-spidev polkitd gpiod i2c-tools espeak-ng dnsmasq-base
)
readonly SOURCES=(pyproject.toml README.md LICENSE companion hardware web)
readonly BOOT_MARK="# Added by $NAME, for its display"

HERE=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
readonly HERE CHECKOUT=$HERE/../..
# For tests: it moves the files, while the system commands still come from PATH.
readonly ROOT=${PANDEMIC_INSTALL_ROOT:-}
readonly PYTHON=$ROOT/usr/bin/python3
readonly PROGRAMS=$ROOT/opt/$NAME
readonly CURRENT=$PROGRAMS/current
readonly COMMAND=$ROOT/usr/local/bin/$NAME
readonly DATA=$ROOT/var/lib/$NAME
readonly SETTINGS=$ROOT/etc/$NAME/settings.toml
readonly UNIT=$ROOT/etc/systemd/system/$NAME.service
readonly WIFI_UNIT=$ROOT/etc/systemd/system/$NAME-wifi.service
readonly RULE=$ROOT/etc/polkit-1/rules.d/50-$NAME.rules
readonly MODULES=$ROOT/etc/modules-load.d/$NAME.conf
# A reboot clears it, so a second run before the reboot still asks for one.
readonly REBOOT_DUE=$ROOT/run/$NAME.reboot
# On Bookworm and later, /boot/config.txt is only a note that points to the real file.
BOOT=$ROOT/boot/firmware/config.txt
[[ -f $BOOT ]] || BOOT=$ROOT/boot/config.txt
readonly BOOT
readonly REPLACED=("$SETTINGS" "$UNIT" "$WIFI_UNIT" "$RULE" "$MODULES" "$BOOT")

board='' bus='' dry_run='' uninstall=''
scratch='' release='' previous='' stage=preparing

usage() {
    cat <<END
Usage: sudo $0 [--board NAME] [--dry-run]
       sudo $0 --uninstall [--dry-run]

  --board NAME  one of: ${BOARDS[*]}
                Without it, a first install asks and an upgrade keeps the board.
  --dry-run     say what would be done, and change nothing
  --uninstall   remove the program and the service; keep the games and the settings
END
}

say() { printf '%s\n' "$*"; }

fail() {
    say "$NAME: $*" >&2
    exit 1
}

misuse() {
    { say "$NAME: $*" && usage; } >&2
    exit 2
}

# Every change goes through here, which is what keeps a dry run dry.
step() {
    local what=$1
    shift
    say "${dry_run:+[dry run] }$what"
    [[ $dry_run ]] || "$@"
}

is_board() {
    local known
    for known in "${BOARDS[@]}"; do [[ $1 != "$known" ]] || return 0; done
    return 1
}

read_flags() {
    while (($#)); do
        case $1 in
        --board=*) set -- --board "${1#*=}" "${@:2}" && continue ;;
        --board)
            is_board "${2:-}" || misuse "there is no board called '${2:-}'."
            board=$2 && shift
            ;;
        --dry-run) dry_run=yes ;;
        --uninstall) uninstall=yes ;;
        -h | --help) usage && exit ;;
        *) misuse "unknown option '$1'." ;;
        esac
        shift
    done
    [[ ! ($uninstall && $board) ]] || misuse "--uninstall takes no board."
}

check_machine() {
    grep -qs "Raspberry Pi" "$ROOT/proc/device-tree/model" ||
        fail "this is not a Raspberry Pi. On other machines, use: make run"
    # A 32-bit system can run a 64-bit kernel, so uname would not tell.
    [[ $(dpkg --print-architecture) == arm64 ]] ||
        fail "this system is 32-bit. Write Raspberry Pi OS Lite (64-bit) to the card."
    [[ -f $BOOT ]] || fail "there is no config.txt in /boot/firmware or /boot. Use Raspberry Pi OS."
    "$PYTHON" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "Python 3.11 or later is needed. Use Raspberry Pi OS Bookworm or later."
    [[ -f $CHECKOUT/pyproject.toml ]] || fail "run the installer from a checkout of the project."
}

ask_board() {
    [[ -t 0 ]] || misuse "there is no terminal to ask on, so name the board with --board."
    local PS3="Which board is fitted? "
    select board in "${BOARDS[@]}"; do
        if is_board "$REPLY"; then board=$REPLY; fi
        [[ ! $board ]] || return 0
    done
    fail "no board was chosen."
}

# Standard input replaces the file whole, so a power cut cannot leave half of it.
put() {
    mkdir -p "$(dirname "$1")"
    cat >"$1.new"
    if cmp -s "$1.new" "$1"; then
        rm "$1.new"
        return
    fi
    # The boot partition has no owners or modes to keep.
    if [[ -e $1 && $1 != "$BOOT" ]]; then cp --attributes-only -p "$1" "$1.new"; fi
    sync "$1.new"
    mv -f "$1.new" "$1"
}

link() {
    mkdir -p "$(dirname "$2")"
    ln -sfn "$1" "$2.new"
    mv -fT "$2.new" "$2"
}

install_packages() {
    local package missing=()
    for package in "${PACKAGES[@]}"; do
        # shellcheck disable=SC2016 # The format is dpkg's, not the shell's.
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    apt-get update -qq || say "apt-get update failed. Trying with the lists at hand."
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=120 "${missing[@]}" ||
        fail "apt could not install: ${missing[*]}. Check the network."
}

# Each version is built beside the running one, in the place where it stays: a venv cannot move.
build_release() {
    mkdir -p "$PROGRAMS" "$scratch/source"
    release=$(mktemp -d "$PROGRAMS/release-XXXXXX")
    chmod 755 "$release"
    "$PYTHON" -m venv --system-site-packages "$release"
    # pip builds in place, and would leave root's files in the owner's checkout.
    (cd "$CHECKOUT" && cp -R "${SOURCES[@]}" "$scratch/source")
    chmod -R u+w,a+rX "$scratch/source"
    "$release/bin/python" -I -m pip install --quiet --disable-pip-version-check --no-cache-dir \
        --prefer-binary "$scratch/source" ||
        fail "pip could not install the program. Check the network, the date and the free space."
}

wanted_settings() {
    local line="board = \"$board\"" old='^[[:space:]]*board[[:space:]]*=[[:space:]]*[^[:space:]#]+'
    if [[ ! -e $SETTINGS ]]; then
        say "# After a change: sudo systemctl restart $NAME"
        say "$line"
        say "data_dir = \"/var/lib/$NAME\""
    elif grep -qiE "$old" "$SETTINGS"; then
        sed -E "s/$old/$line/I" "$SETTINGS"
    else
        say "$line" && cat "$SETTINGS"
    fi
}

# The new version reads the settings itself, since the owner may have moved the display's bus.
try_release() {
    local file=$SETTINGS answer
    if [[ $board ]]; then
        file=$scratch/settings.toml
        wanted_settings >"$file"
    fi
    answer=$(LG_WD=$scratch "$release/bin/python" -I -m companion.app.doctor.preflight "$file") ||
        fail "the new version cannot run here with $SETTINGS, for the reason above."
    bus=$answer
}

make_user() {
    local group
    for group in gpio i2c spi audio; do groupadd --force --system "$group"; done
    getent passwd "$NAME" >/dev/null ||
        useradd --system --user-group --no-create-home --home-dir "/var/lib/$NAME" \
            --shell /usr/sbin/nologin "$NAME"
    mkdir -p "$DATA"
    chmod 700 "$DATA"
    chown -R "$NAME:" "$DATA"
}

# Root makes its profiles here, so that the service never needs to read or change any.
prepare_hotspot() {
    "$release/bin/python" -I -m companion.app.hotspot.prepare "$SETTINGS" ||
        say "The companion will have no Wi-Fi of its own, for the reason above."
}

remove_hotspot() {
    if [[ -x $CURRENT/bin/python ]]; then
        "$CURRENT/bin/python" -I -m companion.app.hotspot.prepare --remove || true
    fi
}

# config.txt with our lines replaced where they stand, or else added at the end.
boot_config_with() {
    awk -v mark="$BOOT_MARK" -v lines="$1" '
        function ours() { if (lines != "" && !done++) print mark "\n" lines }
        { bare = $0; sub(/[ \t\r]+$/, "", bare) }
        bare == mark { ours(); inside = 1; next }
        inside && bare ~ /^dtparam=(spi=on|i2c_arm=on|i2c_arm_baudrate=[0-9]+)$/ { next }
        bare ~ /^\[/ { filtered = (bare != "[all]") }
        { inside = 0; print }
        END { if (lines != "" && !done && filtered) print "[all]"; ours() }
    ' "$BOOT"
}

enable_bus() {
    local lines
    case $bus in
    i2c)
        lines='dtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000'
        put "$MODULES" <<<i2c-dev
        ;;
    spi) lines='dtparam=spi=on' ;;
    *) return 0 ;;
    esac
    # A speed that the owner has lowered, for long wires, stays lowered.
    if grep -qF "$BOOT_MARK" "$BOOT" && [[ $bus == i2c ]]; then
        local speed
        speed=$(grep -A2 -F "$BOOT_MARK" "$BOOT" | sed -nE 's/^dtparam=i2c_arm_baudrate=([0-9]+).*/\1/p')
        lines=${lines/400000/${speed:-400000}}
    fi
    boot_config_with "$lines" >"$scratch/config.txt"
    if ! cmp -s "$scratch/config.txt" "$BOOT"; then
        put "$BOOT" <"$scratch/config.txt"
        touch "$REBOOT_DUE"
    fi
}

back_up() {
    local index
    for index in "${!REPLACED[@]}"; do
        if [[ -e ${REPLACED[index]} ]]; then cp "${REPLACED[index]}" "$scratch/old-$index"; fi
    done
}

roll_back() {
    local index
    for index in "${!REPLACED[@]}"; do
        if [[ -e $scratch/old-$index ]]; then
            put "${REPLACED[index]}" <"$scratch/old-$index"
        else
            rm -f "${REPLACED[index]}"
        fi
    done
    link "$previous" "$CURRENT"
    systemctl daemon-reload
    systemctl restart "$NAME"
}

switch_over() {
    back_up
    stage=switching
    if [[ $board ]]; then put "$SETTINGS" <"$scratch/settings.toml"; fi
    put "$UNIT" <"$HERE/$NAME.service"
    put "$WIFI_UNIT" <"$HERE/$NAME-wifi.service"
    put "$RULE" <"$HERE/50-$NAME.rules"
    sync
    link "$(basename "$release")" "$CURRENT"
    link "/opt/$NAME/current/bin/$NAME" "$COMMAND"
}

start_service() {
    systemctl daemon-reload
    systemctl enable --quiet "$NAME"
    # The unit is of the notify kind, so this returns only once the companion is ready or has failed.
    if ! systemctl restart "$NAME"; then
        journalctl --unit "$NAME" --lines 15 --no-pager >&2 || true
        [[ $previous ]] || fail "it is installed, but did not start. Run: sudo $NAME doctor"
        fail "the new version did not start."
    fi
    stage=finished
    local other
    for other in "$PROGRAMS"/release-*; do [[ $other == "$release" ]] || rm -rf "$other"; done
}

clean_up() {
    set +e
    if [[ $stage == switching && $previous ]]; then
        if roll_back; then
            say "The old version is back, and running." >&2
        else
            say "The old version is back, but did not start either. Run: sudo $NAME doctor" >&2
        fi
    elif [[ $stage == preparing && $previous ]]; then
        say "The installed version was left as it was." >&2
    fi
    if [[ $release && $(readlink "$CURRENT") != "$(basename "$release")" ]]; then
        rm -rf "$release"
    fi
    rm -rf "$scratch"
}

begin_changes() {
    [[ ! $dry_run ]] || return 0
    [[ $(id -u) == 0 ]] || fail "this needs root. Run it again with sudo."
    exec 9>"$ROOT/run/$NAME.installing"
    flock --nonblock 9 || fail "another installer is running."
    scratch=$(mktemp -d)
    trap clean_up EXIT
    trap 'exit 130' INT TERM HUP
    # If an SSH session has dropped, a failed message must not cut the rollback short.
    trap : PIPE
}

install_all() {
    check_machine
    [[ $board || -e $SETTINGS ]] || ask_board
    previous=$(readlink "$CURRENT") || true
    local bus_name="the display's bus, as in the settings"
    case $board in
    waveshare-hat) bus_name=SPI ;;
    ?*) bus_name="I2C at 400 kHz" ;;
    esac
    begin_changes
    step "Installing from apt: ${PACKAGES[*]}" install_packages
    step "Building the program in $PROGRAMS (this can take minutes)" build_release
    step "Trying it with ${board:-the present settings}" try_release
    step "Setting up the user $NAME, with the games in $DATA" make_user
    step "Installing the service, its permissions and $COMMAND" switch_over
    step "Preparing its own Wi-Fi, which stays off" prepare_hotspot
    step "Enabling $bus_name in $BOOT" enable_bus
    step "Starting the service" start_service
    if [[ $dry_run ]]; then
        say "Nothing was changed."
    elif [[ -e $REBOOT_DUE ]]; then
        say "Installed. The display needs a reboot: sudo reboot"
    else
        say "Installed and running. To check it: sudo $NAME doctor"
    fi
}

remove_service() {
    if [[ -e $UNIT ]]; then systemctl disable --quiet --now "$NAME"; fi
    rm -f "$UNIT" "$WIFI_UNIT" "$RULE"
    systemctl daemon-reload
}

remove_bus() {
    rm -f "$MODULES"
    if grep -qsF "$BOOT_MARK" "$BOOT"; then
        boot_config_with '' >"$scratch/config.txt"
        put "$BOOT" <"$scratch/config.txt"
    fi
}

remove_user() {
    # Otherwise the games would pass to whichever user next got the same number.
    if [[ -d $DATA ]]; then chown -R root: "$DATA"; fi
    if getent passwd "$NAME" >/dev/null; then userdel "$NAME"; fi
}

uninstall_all() {
    begin_changes
    step "Removing the service and its permissions" remove_service
    step "Removing its own Wi-Fi" remove_hotspot
    step "Removing $PROGRAMS and $COMMAND" rm -rf "$PROGRAMS" "$COMMAND"
    step "Removing the installer's lines from $BOOT" remove_bus
    step "Removing the user $NAME" remove_user
    say "The games stay in $DATA, and the settings in $SETTINGS."
}

read_flags "$@"
if [[ $uninstall ]]; then uninstall_all; else install_all; fi
