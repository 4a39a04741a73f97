# Shared by the scripts in this folder. All that it prints goes to standard error.
# shellcheck shell=bash

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${KERF_BUILD_DIR:-$root/build}

# Installs those of the given Debian packages that are missing.
install_packages() {
  local missing=() package sudo=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Builds the given targets, or the tools if there are none.
build_targets() {
  install_packages cmake ninja-build ccache clang-22 lld-22 llvm-22-dev llvm-22-tools \
    libmlir-22-dev mlir-22-tools libz3-dev libgtest-dev python3
  export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
  if [[ ! -f $build/build.ninja ]]; then
    CC=${CC:-clang-22} CXX=${CXX:-clang++-22} LDFLAGS=${LDFLAGS:--fuse-ld=lld} \
      cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING -DKERF_WERROR=ON \
      -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O2 \
      -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >&2
  fi
  cmake --build "$build" --parallel "${KERF_JOBS:-$(nproc)}" --target "${@:-kerf-tools}" >&2
}
