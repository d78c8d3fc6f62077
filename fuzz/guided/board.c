#include "fuzz/guided/board.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

Board *board_map(const char *path, GError **error) {
    Board *board = MAP_FAILED;
    const int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file >= 0 && (errno = posix_fallocate(file, 0, sizeof *board)) == 0)
        board = mmap(NULL, sizeof *board, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (board == MAP_FAILED)
        error_set(error, STATUS_SURROUNDINGS, "cannot write %s: %s", path, g_strerror(errno));
    if (file >= 0)
        close(file);
    return board == MAP_FAILED ? NULL : board;
}

void board_unmap(Board *board) {
    munmap(board, sizeof *board);
}
