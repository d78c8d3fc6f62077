# Script: writes the bytes of SOURCE to HEADER as a NUL-terminated array.
get_filename_component(name ${SOURCE} NAME)
string(MAKE_C_IDENTIFIER "embedded_${name}" symbol)
file(READ ${SOURCE} hex HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
file(WRITE ${HEADER} "#pragma once\nstatic const char ${symbol}[] = {${bytes}0};\n")
