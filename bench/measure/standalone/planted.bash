# Candidates for `shortest` that are slower than they need be by a known percentage.
planted_folder=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

# planted_source PERCENT FILE: writes a contest program as one C file.
planted_source() {
    {
        echo "#define SLOWDOWN_PERCENT $1"
        grep -hv -e '#pragma once' -e '"linger.h"' "$planted_folder"/{linger.h,planted_program.c}
    } >"$2"
}

# planted_plugin PERCENT FILE: builds a plugin.
planted_plugin() {
    local root=$planted_folder/../../..
    cc -O2 -falign-functions=64 -shared -fPIC -DSLOWDOWN_PERCENT="$1" -I "$root" \
        -I "$root/core/include" "$planted_folder/planted_plugin.c" -o "$2"
}
