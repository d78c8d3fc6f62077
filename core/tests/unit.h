/* cmocka, with the headers that it needs before it. */
#pragma once

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

/* Asserts that there is an error, and that its message has `part` in it. */
static inline void assert_error_says(const GError *error, const char *part) {
    const char *message = error ? error->message : "no error";
    if (!error || !strstr(message, part))
        fail_msg("expected '%s' in '%s'", part, message);
}
