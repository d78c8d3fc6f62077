/*
 * Everything that mazelab prints. Results go to stdout, messages and progress to stderr. Text is
 * made printable on the way, so a name or a program's output cannot steer the terminal.
 * Any thread may call these.
 */
#pragma once

#include "core/base/error.h"

#include <stdint.h>

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_GOOD, STYLE_WARN, STYLE_BAD } Style;

/* `quiet` drops notes and progress. `json` sends console_print() to stderr, to keep stdout clean.
 */
void console_configure(bool quiet, bool json);

/* Results for people. Styles show only on a terminal, and not under NO_COLOR. */
void console_print(Style style, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Results for programs, byte for byte. False once stdout has failed. */
bool console_write(const char *bytes, size_t length);

/* Flushes stdout, and reports the first failure to write to it. */
bool console_flush(GError **error);

/* One line each. */
void console_note(const char *format, ...) G_GNUC_PRINTF(1, 2);
void console_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);
void console_error(const GError *error);

/*
 * Shows how far long work has come, `fraction` being 0..1: a bar on a terminal, else a line every
 * ten seconds. Cheap enough to call once a batch.
 */
void console_progress(double fraction, const char *format, ...) G_GNUC_PRINTF(2, 3);
void console_progress_end(void);
