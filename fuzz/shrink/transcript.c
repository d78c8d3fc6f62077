#include "fuzz/shrink/transcript.h"

#include <string.h>

GString transcript_next_line(const GString *text, size_t *position) {
    char *start = text->str + *position;
    const char *newline = memchr(start, '\n', text->len - *position);
    const size_t length = newline ? (size_t)(newline - start) : text->len - *position;
    *position += length + (newline != NULL);
    return (GString){.str = start, .len = length};
}

GString transcript_lines(const GString *text, size_t first, size_t count) {
    size_t start = 0;
    for (size_t i = 0; i < first; i++)
        transcript_next_line(text, &start);
    size_t end = start;
    for (size_t i = 0; i < count; i++)
        transcript_next_line(text, &end);
    return (GString){.str = text->str + start, .len = end - start};
}

size_t transcript_line_count(const GString *text) {
    size_t end = text->len, count = 0;
    while (end > 0 && g_ascii_isspace(text->str[end - 1]))
        end--;
    for (size_t position = 0; position < end; count++)
        transcript_next_line(text, &position);
    return count;
}

GStrv transcript_words(const GString *line) {
    enum { MOST_WORDS = 1000 };
    GPtrArray *words = g_ptr_array_new();
    for (size_t start = 0, end = 0; start < line->len && words->len < MOST_WORDS; start = ++end) {
        while (end < line->len && !g_ascii_isspace(line->str[end]))
            end++;
        if (end > start)
            g_ptr_array_add(words, g_strndup(line->str + start, end - start));
    }
    g_ptr_array_add(words, NULL);
    return (GStrv)g_ptr_array_free(words, FALSE);
}
