# Shared by the scripts in this folder. All that it prints goes to standard error.
#
# Environment:
#   MLIR_DIR        another MLIR, 21 or 22: the folder that holds MLIRConfig.cmake
#   CC, CXX         other compilers than clang 22
#   KERF_BUILD_DIR  where to build (default: build/)
#   KERF_JOBS       how many jobs to run at once (default: one for each core)
# The first two count when a build folder is first configured.
# shellcheck shell=bash

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${KERF_BUILD_DIR:-$root/build}
jobs=${KERF_JOBS:-$(nproc)}
export PYTHONDONTWRITEBYTECODE=1
# Without this, ccache caches nothing that uses the precompiled header.
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime

# Prints the value of a CMake variable of the build, if it is configured.
cached() {
  [[ ! -f $build/CMakeCache.txt ]] || sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"
}

# On Debian, installs those of the given packages that are missing. Elsewhere it
# cannot tell, so it names them if the script goes on to fail.
install_packages() {
  if ! grep -qsx ID=debian /etc/os-release; then
    needed_packages+=("$@")
    trap name_needed_packages EXIT
    return
  fi
  local installed missing=() package sudo=()
  installed=$(dpkg-query -W -f='${Package} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $'\n'$installed == *$'\n'"$package installed"* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || sudo=(sudo)
  # An unreachable source of other packages should not stop the installation.
  "${sudo[@]}" apt-get update -qq >&2 || true
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 || {
    echo "error: could not install these packages; install them as root: ${missing[*]}" >&2
    exit 1
  }
}

name_needed_packages() {
  (($? == 0)) || cat >&2 <<END
This system is not Debian, so nothing was installed. If something is missing, install
what Debian calls: ${needed_packages[*]}
Set MLIR_DIR to the folder of MLIRConfig.cmake, and CC and CXX for other compilers.
END
}

install_toolchain() {
  local packages=(cmake ninja-build ccache libz3-dev libgtest-dev python3)
  local mlir_dir=${MLIR_DIR:-$(cached MLIR_DIR)}
  local compiler=${CXX:-$(cached CMAKE_CXX_COMPILER)}
  if [[ ${mlir_dir:-NOTFOUND} == *NOTFOUND || $mlir_dir == /usr/lib/llvm-22/* ]]; then
    packages+=(llvm-22-dev llvm-22-tools libmlir-22-dev mlir-22-tools)
  fi
  if [[ ${compiler:-clang++-22} == *clang++-22 ]]; then
    packages+=(clang-22 lld-22)
  fi
  install_packages "${packages[@]}"
}

# Installs conda-forge's MLIR 21 in the given folder, unless it is there.
install_mlir_21() {
  [[ ! -f $1/lib/cmake/mlir/MLIRConfig.cmake ]] || return 0
  command -v micromamba >/dev/null || {
    echo "error: MLIR 21 comes from conda-forge, which needs micromamba on the PATH" >&2
    exit 1
  }
  micromamba create --yes --prefix "$1" --channel conda-forge mlir=21 llvmdev=21 >&2
}

# Configures the build, with the given -D options on top of those it has.
configure() (
  local defaults=()
  if [[ ! -f $build/build.ninja ]]; then
    if [[ -z ${CXX:-} ]] && command -v clang++-22 >/dev/null; then
      export CC=${CC:-clang-22} CXX=clang++-22 LDFLAGS=${LDFLAGS:--fuse-ld=lld}
      # Other compilers have warnings of their own, also in MLIR's headers.
      defaults+=(-DKERF_WERROR=ON)
    fi
    defaults+=(-G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
      -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O2 -DKERF_ENABLE_ASSERTIONS=ON)
    [[ -z ${MLIR_DIR:-} ]] || defaults+=("-DMLIR_DIR=$MLIR_DIR")
    ! command -v ccache >/dev/null || defaults+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
  fi
  cmake -S "$root" -B "$build" --log-level=WARNING "${defaults[@]}" "$@"
)

# Takes -D options for CMake and targets, and builds those, or else the tools.
build_targets() {
  local argument options=() targets=()
  for argument in "$@"; do
    case $argument in
    -DMLIR_DIR=*) MLIR_DIR=${argument#*=} ;;&
    -D*) options+=("$argument") ;;
    *) targets+=("$argument") ;;
    esac
  done
  install_toolchain
  mkdir -p "$build"
  {
    # Two builds at once in one folder would corrupt it.
    flock 9
    if [[ ! -f $build/build.ninja ]] || ((${#options[@]})); then
      configure "${options[@]}"
    fi
    cmake --build "$build" --parallel "$jobs" --target "${targets[@]:-kerf-tools}"
  } >&2 9>"$build/.lock"
}

# Lets a script call Kerf's tools and those of its MLIR by name.
use_built_tools() {
  LLVM_PREFIX=$(realpath "$(cached MLIR_DIR)/../../..")
  export LLVM_PREFIX
  export PATH=$build/bin:$LLVM_PREFIX/bin:$PATH
}

# Prints the totals of the given lit reports.
count_results() {
  python3 - "$@" <<'END'
import json, sys
codes = [test["code"] for path in sys.argv[1:] for test in json.load(open(path))["tests"]]
passed = sum(code in ("PASS", "XFAIL") for code in codes)
skipped = sum(code in ("UNSUPPORTED", "SKIPPED", "EXCLUDED") for code in codes)
print(f"{passed} passed, {len(codes) - passed - skipped} failed", end="")
print(f", {skipped} skipped" if skipped else "")
END
}
