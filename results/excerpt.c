#include "results/excerpt.h"

#include "core/base/strings.h"

#include <string.h>

char *excerpt(const char *text, size_t characters) {
    enum { LONGEST_CHARACTER = 4 };
    const size_t length = strnlen(text, (characters + 1) * LONGEST_CHARACTER);
    g_autofree char *printable = g_strchomp(string_printable(text, (gssize)length));
    if (!text[length] && (size_t)g_utf8_strlen(printable, -1) <= characters)
        return g_steal_pointer(&printable);
    const glong kept = MIN(g_utf8_strlen(printable, -1), (glong)characters - 1);
    *g_utf8_offset_to_pointer(printable, kept) = '\0';
    return g_strconcat(printable, "…", NULL);
}
