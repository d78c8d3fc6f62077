/*
 * The accepted binaries that a night is compared with. Their folder holds all that is needed:
 * copies named by their SHA-256, and a pointer for each solver that names its accepted copy. The
 * database has no say in what is run.
 */
#pragma once

#include "core/base/error.h"
#include "core/base/shard.h"

typedef struct {
    char *pointer; /* the path of the pointer, which need not exist */
    char *folder;
    /* All NULL when nothing has been accepted. */
    char *hash;
    char *binary; /* the path of the copy */
    GStrv cells;  /* on which it was accepted */
} Baseline;

/* "night.db" and "report.html" give "night-report.html". */
char *beside_database(const char *database, const char *name);

/* `given`, or if that is NULL the folder beside the database. */
char *baselines_folder(const char *given, const char *database);

/* Reads a solver's pointer. Even if that fails, the baseline can be set, and must be cleared. */
bool baseline_load(Baseline *baseline, const char *folder, const char *problem, const char *solver,
                   GError **error);

/* Whether the copy is there and has its hash. Nothing may run it before this has said so. */
bool baseline_verify(const Baseline *baseline, GError **error);

/*
 * Keeps a copy of `binary`, if it still has the hash that it was checked with, and points at it.
 * The copy's name ends in `suffix`; `cells` ends in NULL.
 */
bool baseline_set(const Baseline *baseline, const char *binary, const char *hash,
                  const char *suffix, const char *const *cells, Shard shard, GError **error);

/*
 * Says that a binary failed its checks. A shard sees only some cases, so what one has accepted
 * gives way to the baseline before it if another rejects it, whichever of them ends first.
 */
bool baseline_reject(const Baseline *baseline, const char *hash, GError **error);

void baseline_clear(Baseline *baseline);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Baseline, baseline_clear)

/*
 * Removes the copies that are no solver's baseline, if they are old or their hashes are among
 * `forgotten`, which may be NULL. It removes no other file. No folder is no error.
 */
bool baselines_prune(const char *folder, uint64_t older_than_days, GStrv forgotten, size_t *removed,
                     GError **error);
