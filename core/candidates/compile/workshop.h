/* What the languages share while they build one source. */
#pragma once

#include "core/candidates/compile/compile.h"
#include "core/candidates/process/process.h"

typedef struct {
    const Compilation *order;
    char *path;     /* the source, spelled so that no tool takes it for an option */
    GString *text;  /* the source, without a byte-order mark */
    char *compiler; /* its path */
    char *folder;   /* where to build; it becomes the cache's entry */
    char *artifact; /* the file to make there */
    GChecksum *key; /* of all that the artifact depends on */
    GString *notes;
    Warden *warden;
} Workshop;

typedef struct {
    const char *compiler, *package;
    const char *artifact_name;
    /* Adds what matters besides the source's text and the compiler's file to the key. */
    bool (*identify)(Workshop *workshop, GError **error);
    bool (*build)(Workshop *workshop, GError **error);
} Toolchain;

extern const Toolchain c_toolchain, cxx_toolchain, rust_toolchain, java_toolchain;

/* Flags for sources that the default ones fail on. A list starts with the default. */
typedef struct {
    const char *flags;
    const char *note;    /* why they were needed */
    const char *symptom; /* tried only if the first error holds this; may be NULL */
} Dialect;

/* A command line that owns its words. words_add() takes any number, ending in NULL. */
GPtrArray *words_new(const char *program);
void words_add(GPtrArray *words, ...) G_GNUC_NULL_TERMINATED;
bool words_add_flags(GPtrArray *words, const char *flags, GError **error);

/* Runs a tool in mazelab's working folder. Its stderr joins its output. */
const Process *workshop_run(Warden *warden, GPtrArray *words, GError **error);

/* Runs the command with each dialect in turn, up to one with NULL flags, until it succeeds. */
bool workshop_compile(Workshop *workshop, const GPtrArray *words, const Dialect *dialects,
                      GError **error);

/* Sets the error for a source that does not compile, quoting what the compiler said. False. */
bool workshop_refuse(const char *path, const Process *compiler, GError **error);

void workshop_key_text(Workshop *workshop, const char *text);

/* Adds the content of a file, if there is such a file. */
void workshop_key_file(Workshop *workshop, const char *path);

/* Adds what the compiler says its version is. */
bool workshop_key_version(Workshop *workshop, GError **error);

/* Runs a command that prints rules for make, and adds the files that they name. */
bool workshop_key_dependencies(Workshop *workshop, GPtrArray *words, GError **error);
