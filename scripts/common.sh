# shellcheck shell=bash
# What the scripts share. It prints only to standard error, and leaves standard input alone.

cores=$(getconf _NPROCESSORS_ONLN)
export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}
export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$cores}

installed_among() {
  dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null |
    sed -n 's/^installed //p'
}

# Installs those of the named Debian packages that are missing. Other systems bring their own.
need_packages() {
  command -v apt-get >/dev/null || return 0
  local missing as_root=()
  mapfile -t missing < <(printf '%s\n' "$@" | grep -Fxv -f <(installed_among "$@"))
  ((${#missing[@]} > 0)) || return 0

  echo "Installing missing packages: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  # One broken source of packages need not stop us: the install says what it cannot find.
  "${as_root[@]}" apt-get -qq update || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -o DPkg::Lock::Timeout=300 install --no-install-recommends "${missing[@]}" >/dev/null
} </dev/null >&2

need_build_packages() {
  need_packages ca-certificates cmake g++ ninja-build pkg-config libcli11-dev libedit-dev \
    libfmt-dev libpcg-cpp-dev libutf8proc-dev nlohmann-json3-dev rapidjson-dev
}

need_test_packages() {
  need_packages catch2 librapidcheck-dev python3 python3-jsonschema python3-pexpect \
    bash-completion fish jq parallel strace zsh
}
