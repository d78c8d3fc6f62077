// POJ 3083, with a fault: it takes the first path that a depth-first search finds for the shortest.
#include <cstdio>
#include <cstring>

static const int dx[4] = {-1, 0, 1, 0}, dy[4] = {0, -1, 0, 1};
static char maze[40][41];
static bool seen[40][40];
static int width, height;

static bool is_open(int x, int y) {
    return x >= 0 && y >= 0 && x < width && y < height && maze[y][x] != '#';
}

static int follow(int x, int y, int hand) {
    int squares = 1;
    for (int way = 0; maze[y][x] != 'E'; squares++) {
        way = (way + hand) % 4;
        while (!is_open(x + dx[way], y + dy[way]))
            way = (way + 4 - hand) % 4;
        x += dx[way];
        y += dy[way];
    }
    return squares;
}

static int search(int x, int y) {
    if (!is_open(x, y) || seen[y][x])
        return 0;
    seen[y][x] = true;
    if (maze[y][x] == 'E')
        return 1;
    for (int way = 0; way < 4; way++)
        if (const int rest = search(x + dx[way], y + dy[way]))
            return rest + 1;
    return 0;
}

int main() {
    int cases = 0;
    if (std::scanf("%d", &cases) != 1)
        return 1;
    while (cases-- > 0 && std::scanf("%d %d", &width, &height) == 2) {
        int x = 0, y = 0;
        for (int row = 0; row < height && std::scanf("%40s", maze[row]) == 1; row++)
            if (const char *start = std::strchr(maze[row], 'S')) {
                x = static_cast<int>(start - maze[row]);
                y = row;
            }
        std::memset(seen, 0, sizeof seen);
        std::printf("%d %d %d\n", follow(x, y, 3), follow(x, y, 1), search(x, y));
    }
    return 0;
}
