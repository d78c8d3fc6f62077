/* A file of cases that is open for reading. The judge's text is never held whole. */
#pragma once

#include "core/formats/text/stream.h"

/* All zeros is a closed file. */
typedef struct {
    const char *name; /* for messages */
    const Problem *problem;
    TextStream *text; /* NULL for the other formats */
    GString *bytes;   /* those read so far */
    int descriptor;
    bool owns_descriptor;
} InputFile;

/*
 * "-" is standard input. The cases of any format but the judge's text are added to the batch. With
 * no problem, the file is read for the one that its format is made for.
 */
bool input_open(InputFile *file, const Problem *problem, const char *path,
                const InputSettings *settings, Batch *batch, GError **error);

void input_close(InputFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(InputFile, input_close)
