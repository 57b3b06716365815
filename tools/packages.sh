# shellcheck shell=bash
# Sourced by the other scripts: what they need installed, and how to install it.

# shellcheck disable=SC2034
BUILD_PACKAGES=(gcc libc6-dev meson ninja-build pkg-config patch python3 libsdl2-dev libpng-dev
  zlib1g-dev libgif-dev libenet-dev libvorbisidec-dev libexpat1-dev libzstd-dev
  libsodium-dev libwebsockets-dev libssl-dev libcap-dev)
# shellcheck disable=SC2034
TEST_PACKAGES=(libcmocka-dev xvfb xdotool x11-apps xclip)
# shellcheck disable=SC2034
FUZZ_PACKAGES=(clang libclang-rt-dev llvm)
# shellcheck disable=SC2034
PORTABLE_PACKAGES=(musl-tools gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user)
# shellcheck disable=SC2034
WEB_PACKAGES=(emscripten meson ninja-build patch)
# shellcheck disable=SC2034
WINDOWS_PACKAGES=(gcc-mingw-w64-x86-64-win32 cmake meson ninja-build pkg-config patch python3)
# shellcheck disable=SC2034
WINE_PACKAGES=(wine wine64 xvfb xdotool xclip)

# Installs those of the Debian packages that are missing. Elsewhere, it only names them.
install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian. If the build fails, install your system's equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing ${missing[*]}" >&2
  if [ "$(id -u)" != 0 ]; then
    as_root=(sudo)
    if ! command -v sudo >/dev/null; then
      echo "As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
  fi
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Sets up a build folder in the checkout, unless it is already: configure CHECKOUT FOLDER [OPTION...]
configure() {
  local root=$1 folder=$2
  shift 2
  [ -f "$root/$folder/build.ninja" ] || meson setup "$root/$folder" "$root" "$@" >&2
}
