# shellcheck shell=bash
# What the speed scripts share.
mazelab=${MAZELAB:-build/mazelab}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
