#include "bench/baseline.h"

#include "core/base/files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <utime.h>

#define POINTER_SUFFIX ".baseline"

enum { HASH_LENGTH = 64 };

/* The groups of a pointer. There is a fallback only while the accepted copy is a shard's choice. */
static const char ACCEPTED[] = "accepted", FALLBACK[] = "fallback";

char *beside_database(const char *database, const char *name) {
    const size_t stem = strlen(database) - (g_str_has_suffix(database, ".db") ? strlen(".db") : 0);
    return g_strdup_printf("%.*s-%s", (int)stem, database, name);
}

char *baselines_folder(const char *given, const char *database) {
    return given ? g_strdup(given) : beside_database(database, "baselines");
}

/* A copy keeps its suffix, which says how to run it. */
static bool is_copy_name(const char *name) {
    return name && g_regex_match_simple("^[0-9a-f]{64}\\.kept(\\.[a-z]+)?\\z", name, 0, 0);
}

/* The readable part is for people; the hash keeps different names apart. */
static char *pointer_path(const char *folder, const char *problem, const char *solver) {
    g_autofree char *key = g_strconcat(problem, "\n", solver, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    g_strcanon(key, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-');
    return g_strdup_printf("%s/%.80s-%.12s" POINTER_SUFFIX, folder, key + strspn(key, "-"), hash);
}

static char *rejection_path(const Baseline *baseline, const char *hash) {
    return g_strdup_printf("%s.%.*s.rejected", baseline->pointer, HASH_LENGTH, hash);
}

static GKeyFile *pointer_read(const char *path, GError **error) {
    g_autoptr(GKeyFile) pointer = g_key_file_new();
    g_autoptr(GError) cause = NULL;
    g_key_file_load_from_file(pointer, path, G_KEY_FILE_NONE, &cause);
    g_autofree char *name = g_key_file_get_string(pointer, ACCEPTED, "binary", NULL);
    if (!cause && is_copy_name(name))
        return g_steal_pointer(&pointer);
    error_set(error, STATUS_SURROUNDINGS, "cannot read the baseline %s: %s", path,
              cause ? cause->message : "it names no kept binary");
    return NULL;
}

static const char *group_in_force(const Baseline *baseline, GKeyFile *pointer) {
    g_autofree char *name = g_key_file_get_string(pointer, ACCEPTED, "binary", NULL);
    g_autofree char *rejection = rejection_path(baseline, name);
    return g_key_file_has_group(pointer, FALLBACK) && g_file_test(rejection, G_FILE_TEST_EXISTS)
               ? FALLBACK
               : ACCEPTED;
}

bool baseline_load(Baseline *baseline, const char *folder, const char *problem, const char *solver,
                   GError **error) {
    *baseline = (Baseline){.folder = g_canonicalize_filename(folder, NULL),
                           .pointer = pointer_path(folder, problem, solver)};
    if (g_access(baseline->pointer, F_OK) != 0 && errno == ENOENT)
        return true;
    g_autoptr(GKeyFile) pointer = pointer_read(baseline->pointer, error);
    if (!pointer)
        return false;
    const char *group = group_in_force(baseline, pointer);
    g_autofree char *name = g_key_file_get_string(pointer, group, "binary", NULL);
    if (is_copy_name(name)) {
        baseline->hash = g_strndup(name, HASH_LENGTH);
        baseline->binary = g_build_filename(baseline->folder, name, NULL);
        baseline->cells = g_key_file_get_string_list(pointer, group, "cells", NULL, NULL);
    }
    return true;
}

bool baseline_verify(const Baseline *baseline, GError **error) {
    g_autofree char *hash = file_hash(baseline->binary, NULL);
    if (g_strcmp0(hash, baseline->hash) != 0)
        return fail_surroundings(error, "the kept binary %s %s", baseline->binary,
                                 hash ? "does not match its hash" : "is missing or unreadable");
    /* The caches of CI services drop this permission. */
    return g_access(baseline->binary, X_OK) == 0 || g_chmod(baseline->binary, 0755) == 0 ||
           fail_surroundings(error, "cannot run %s: %s", baseline->binary, g_strerror(errno));
}

static bool keep_copy(const char *path, const char *binary, const char *hash, GError **error) {
    g_autofree char *present = file_hash(path, NULL);
    if (g_strcmp0(present, hash) == 0) {
        g_utime(path, NULL); /* so that it does not look old to a prune that is under way */
        return true;
    }
    g_autoptr(GBytes) bytes = file_read(binary, error);
    if (!bytes)
        return false;
    g_autofree char *read = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    if (strcmp(read, hash) != 0)
        return fail_surroundings(error, "%s has changed since it was checked", binary);
    return g_file_set_contents_full(path, g_bytes_get_data(bytes, NULL),
                                    (gssize)g_bytes_get_size(bytes), G_FILE_SET_CONTENTS_CONSISTENT,
                                    0777, error);
}

static void set_group(GKeyFile *pointer, const char *group, const char *binary,
                      const char *const *cells) {
    g_autofree char *name = binary ? g_path_get_basename(binary) : g_strdup("");
    g_key_file_set_string(pointer, group, "binary", name);
    if (cells)
        g_key_file_set_string_list(pointer, group, "cells", cells, g_strv_length((GStrv)cells));
}

bool baseline_set(const Baseline *baseline, const char *binary, const char *hash,
                  const char *suffix, const char *const *cells, Shard shard, GError **error) {
    g_autofree char *copy = g_strdup_printf("%s/%s.kept%s", baseline->folder, hash, suffix);
    if (!folder_make(baseline->folder, error) || !keep_copy(copy, binary, hash, error))
        return false;
    if (g_strcmp0(baseline->hash, hash) == 0)
        return true;
    g_autoptr(GKeyFile) pointer = g_key_file_new();
    set_group(pointer, ACCEPTED, copy, cells);
    if (shard.count > 1)
        set_group(pointer, FALLBACK, baseline->binary, (const char *const *)baseline->cells);
    gsize length = 0;
    g_autofree char *text = g_key_file_to_data(pointer, &length, NULL);
    return file_replace(baseline->pointer, text, length, error);
}

bool baseline_reject(const Baseline *baseline, const char *hash, GError **error) {
    g_autofree char *path = rejection_path(baseline, hash);
    return folder_make(baseline->folder, error) && file_replace(path, "", 0, error);
}

void baseline_clear(Baseline *baseline) {
    g_free(baseline->pointer);
    g_free(baseline->folder);
    g_free(baseline->hash);
    g_free(baseline->binary);
    g_strfreev(baseline->cells);
    *baseline = (Baseline){0};
}

/* A pointer that cannot be read stops the pruning, since it may name any of the copies. */
static bool collect_in_use(GDir *entries, const char *folder, GHashTable *in_use, GError **error) {
    for (const char *name; (name = g_dir_read_name(entries));) {
        if (!g_str_has_suffix(name, POINTER_SUFFIX))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GKeyFile) pointer = pointer_read(path, error);
        if (!pointer)
            return false;
        g_hash_table_add(in_use, g_key_file_get_string(pointer, ACCEPTED, "binary", NULL));
        char *fallback = g_key_file_get_string(pointer, FALLBACK, "binary", NULL);
        if (fallback)
            g_hash_table_add(in_use, fallback);
    }
    return true;
}

static bool is_old_copy(const char *path, const char *name, uint64_t days, GStrv forgotten) {
    GStatBuf facts;
    if (!is_copy_name(name) || g_lstat(path, &facts) != 0 || !S_ISREG(facts.st_mode))
        return false;
    g_autofree char *hash = file_hash(path, NULL);
    return hash && g_str_has_prefix(name, hash) &&
           (difftime(time(NULL), facts.st_mtime) >= (double)days * 24 * 60 * 60 ||
            (forgotten && g_strv_contains((const char *const *)forgotten, hash)));
}

bool baselines_prune(const char *folder, uint64_t older_than_days, GStrv forgotten, size_t *removed,
                     GError **error) {
    *removed = 0;
    if (!g_file_test(folder, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
    g_autoptr(GHashTable) in_use = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!entries || !collect_in_use(entries, folder, in_use, error))
        return false;
    g_dir_rewind(entries);
    for (const char *name; (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_hash_table_contains(in_use, name) ||
            !is_old_copy(path, name, older_than_days, forgotten))
            continue;
        if (g_remove(path) != 0)
            return fail_surroundings(error, "cannot remove %s: %s", path, g_strerror(errno));
        ++*removed;
    }
    return true;
}
