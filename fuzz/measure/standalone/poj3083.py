"""A plain solution of poj3083, for timing check on Python."""

import sys
from collections import deque

STEPS = ((-1, 0), (0, -1), (1, 0), (0, 1))


def is_open(maze: list[str], x: int, y: int) -> bool:
    return 0 <= y < len(maze) and 0 <= x < len(maze[y]) and maze[y][x] != "#"


def follow(maze: list[str], x: int, y: int, hand: int) -> int:
    heading, squares = 0, 1
    while maze[y][x] != "E":
        heading = (heading + hand) % 4
        while not is_open(maze, x + STEPS[heading][0], y + STEPS[heading][1]):
            heading = (heading - hand) % 4
        x, y, squares = x + STEPS[heading][0], y + STEPS[heading][1], squares + 1
    return squares


def shortest(maze: list[str], x: int, y: int) -> int:
    squares, queue = {(x, y): 1}, deque([(x, y)])
    while maze[y][x] != "E":
        x, y = queue.popleft()
        for to in ((x + dx, y + dy) for dx, dy in STEPS):
            if to not in squares and is_open(maze, *to):
                squares[to] = squares[x, y] + 1
                queue.append(to)
    return squares[x, y]


def main() -> None:
    words = iter(sys.stdin.read().split())
    for _ in range(int(next(words))):
        width, height = int(next(words)), int(next(words))
        maze = [next(words) for _ in range(height)]
        y, x = divmod("".join(maze).index("S"), width)
        print(follow(maze, x, y, 3), follow(maze, x, y, 1), shortest(maze, x, y))


main()
