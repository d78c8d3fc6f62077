"""Exits 0 when B can be reached in every case."""

import sys

from brute import fewest_moves, read_cases

sys.exit(0 if all(fewest_moves(case) >= 0 for case in read_cases()) else 1)
