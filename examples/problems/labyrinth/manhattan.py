"""A solution with a fault: it takes the walls to be never in the way."""

from brute import read_cases

for rows in read_cases():
    (ay, ax), (by, bx) = (divmod("".join(rows).index(c), len(rows)) for c in "AB")
    print(abs(ax - bx) + abs(ay - by))
