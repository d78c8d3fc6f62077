"""Prints this interpreter's path if the source that is named compiles, else the syntax error."""

import sys

sys.tracebacklimit = 0
with open(sys.argv[1], "rb") as source:
    compile(source.read(), sys.argv[1], "exec")
print(sys.executable, end="")
