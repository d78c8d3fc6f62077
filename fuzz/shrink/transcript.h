/* The lines and words of an output. */
#pragma once

#include <glib.h>

/* A view of the line at `position`, without its newline, which moves on to the next line. */
GString transcript_next_line(const GString *text, size_t *position);

/* A view of `count` lines from number `first` on, newlines included. */
GString transcript_lines(const GString *text, size_t first, size_t count);

/* Up to the last line that is not blank. */
size_t transcript_line_count(const GString *text);

/* What stands between blanks. Only the first few are given. */
GStrv transcript_words(const GString *line);
