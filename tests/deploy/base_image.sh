# shellcheck shell=bash
# Makes Debian images with debootstrap, so that the tests need no registry. The host does all the
# downloading, so they need no network in a container or a build either. Source harness.sh first.

: "${root:?}" "${scratch:?}" "${run_name:?}"
system=$scratch/debian

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# quietly COMMAND...: shows the output only on failure.
quietly() {
  "$@" >"$scratch/quiet.log" 2>&1 || {
    tail -n 40 "$scratch/quiet.log" >&2
    fail "$*"
  }
  rm "$scratch/quiet.log"
}

# Docker may have come from its own packages, so Debian's are installed only for what is absent.
start_docker() {
  command -v docker >/dev/null || "$root/scripts/packages" install docker-engine
  docker compose version &>/dev/null || command -v docker-compose >/dev/null ||
    "$root/scripts/packages" install docker-compose
  docker info &>/dev/null || as_root env PATH="$PATH:/usr/sbin" service docker start
  eventually docker info
}

bootstrap_debian() {
  at_exit as_root rm -rf --one-file-system "$system"
  quietly as_root env PATH="$PATH:/usr/sbin" \
    debootstrap --variant=minbase bookworm "$system" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"}
  in_debian apt-get clean
}

in_debian() { quietly as_root chroot "$system" env DEBIAN_FRONTEND=noninteractive "$@"; }

# import_debian IMAGE. Every image that is built on it inherits the label, and goes at the end too.
import_debian() {
  at_exit docker image prune --all --force --filter "label=$run_name"
  as_root tar -C "$system" -c . | docker import --change "LABEL $run_name=1" - "$1" >/dev/null
}
