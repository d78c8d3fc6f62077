#!/usr/bin/env bash
# usage: try-install.sh BUILD_FOLDER [--system]
# Runs the main job from a moved install and from the .deb, in a scratch folder, as a user who is not
# root. The .deb is only unpacked, unless --system has it installed and removed again.
set -euo pipefail
build=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
chmod 755 "$scratch"

# try PREFIX
try() {
    local home as_user=()
    home=$(mktemp -d -p "$scratch")
    if ((EUID == 0)); then
        chown nobody "$home"
        as_user=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
    fi
    (cd "$home" && "${as_user[@]}" env -i HOME="$home" PATH="$1/bin:/usr/bin:/bin" PREFIX="$1" \
        PKG_CONFIG_PATH="$1/share/pkgconfig" bash -euxo pipefail) <<'END'
examples=$PREFIX/share/mazelab/examples
mazelab --version
mazelab nightly --quick --quiet
test -s mazelab.db
read -a flags <<<"$(pkg-config --cflags mazelab)" # which escapes the blank in the path
cc -O2 -shared -fPIC "${flags[@]}" "$examples/plugins/bfs.c" -o bfs.so
mazelab check -p shortest bfs.so --time 1
status=0
mazelab fuzz -p poj3083 "$examples/solutions/first_path.cpp" --time 30 || status=$?
test "$status" = 1
source "$PREFIX/share/bash-completion/completions/mazelab"
complete -p mazelab
END
}

cmake --install "$build" --prefix "$scratch/first" >/dev/null
mv "$scratch/first" "$scratch/moved prefix"
man --warnings -l "$scratch/moved prefix/share/man/man1/mazelab.1" | grep -c nightly
try "$scratch/moved prefix"

packages=("$build"/mazelab_*.deb)
if [[ ${2:-} == --system ]]; then
    trap 'rm -rf "$scratch"; dpkg --purge mazelab' EXIT
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[-1]}"
    try /usr
else
    dpkg-deb --extract "${packages[-1]}" "$scratch/package"
    try "$scratch/package/usr"
fi
echo "install: both work"
