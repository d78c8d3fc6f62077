# The example plugins on other libraries, which are optional.
load ../../cli/tests/helpers

# check_plugin COMPILER HEADER SOURCE [FLAG...]
check_plugin() {
    echo "#if !__has_include(<$2>)
          #error
          #endif" | "$1" -E - &>/dev/null || skip "$2 is not installed"
    "$1" -O1 -shared -fPIC -I "$MAZELAB_SOURCE/core/include" "$MAZELAB_SOURCE/examples/plugins/$3" \
        "${@:4}" -o plugin.so
    mazelab check -p shortest plugin.so --tier extended --size 1..40 --cases 1000 --seed 1 --jobs 1
}

@test "the plugin on Boost Graph is right" {
    check_plugin c++ boost/graph/breadth_first_search.hpp boost.cpp
}

@test "the plugin on libtcod is right" {
    check_plugin cc libtcod/path.h libtcod.c -ltcod
}
