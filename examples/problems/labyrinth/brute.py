"""The fewest moves from A to B, or -1: grows the set of reached squares a move at a time."""

import sys
from typing import Iterator

Square = tuple[int, int]


def read_cases() -> Iterator[list[str]]:
    words = iter(sys.stdin.read().split())
    for _ in range(int(next(words))):
        yield [next(words) for _ in range(int(next(words)))]


def fewest_moves(rows: list[str]) -> int:
    def squares_of(letters: str) -> set[Square]:
        return {(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c in letters}

    front, unseen, goal = squares_of("A"), squares_of("oB"), squares_of("B")
    moves = 0
    while front and not front & goal:
        steps = ((1, 0), (-1, 0), (0, 1), (0, -1))
        front = {(x + dx, y + dy) for x, y in front for dx, dy in steps} & unseen
        unseen -= front
        moves += 1
    return moves if front else -1


if __name__ == "__main__":
    for case in read_cases():
        print(fewest_moves(case))
