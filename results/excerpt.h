/* Stored text, cut to fit a table or a page. */
#pragma once

#include <stddef.h>

/* Printable, trimmed, and at most `characters` long, with an ellipsis if it was longer. To g_free.
 */
char *excerpt(const char *text, size_t characters);
