# Lists the one-token mutants of a C file: the line's number, a tab, and the line as mutated.
BEGIN {
    count = split("< <= <= < > >= >= > == != != == && || || && + - - + ++ -- -- ++ += -= " \
                  "% / / % * + dx dy dy dx width height height width left right right left " \
                  "head tail tail head from to", pairs, " ")
    for (i = 1; i < count; i += 2)
        other[pairs[i]] = pairs[i + 1]
    other["!"] = ""
}

function emit(replacement) {
    print NR "\t" before replacement rest
}

/^ *(\/\*|#include)/ { next }

{
    before = ""
    rest = $0
    while (match(rest, /"[^"]*"|'[^']*'|[A-Za-z_0-9]+|[<>=!+]=|&&|\|\||\+\+|--|[^ ]/)) {
        before = before substr(rest, 1, RSTART - 1)
        token = substr(rest, RSTART, RLENGTH)
        rest = substr(rest, RSTART + RLENGTH)
        if (token in other)
            emit(other[token])
        if (token ~ /^[0-9]+$/) {
            emit(token + 1)
            if (token > 0)
                emit(token - 1)
        }
        before = before token
    }
}
