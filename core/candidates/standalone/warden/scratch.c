#include "core/candidates/standalone/warden/warden.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *folder;
static size_t link_count; /* that the warden has put there */

static bool is_dot(const char *name) {
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

/* Follows no link, and gets into a folder that a program has locked. */
static void remove_tree(int parent, const char *name) {
    if (unlinkat(parent, name, 0) == 0 || errno != EISDIR)
        return;
    fchmodat(parent, name, 0700, 0);
    DIR *entries = fdopendir(openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW));
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));)
        if (!is_dot(entry->d_name))
            remove_tree(dirfd(entries), entry->d_name);
    closedir(entries);
    unlinkat(parent, name, AT_REMOVEDIR);
}

void scratch_remove(void) {
    if (folder)
        remove_tree(AT_FDCWD, folder);
    free(folder);
    folder = NULL;
    link_count = 0;
}

static bool is_untouched(void) {
    DIR *entries = opendir(folder);
    if (!entries)
        return false;
    size_t count = 0;
    bool only_links = true;
    for (const struct dirent *entry; (entry = readdir(entries));)
        if (!is_dot(entry->d_name)) {
            count++;
            only_links &= entry->d_type == DT_LNK;
        }
    closedir(entries);
    return only_links && count == link_count;
}

static void link_working_folder(void) {
    char working[PATH_MAX];
    DIR *entries = getcwd(working, sizeof working) ? opendir(working) : NULL;
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        char target[PATH_MAX + NAME_MAX + 2], link[sizeof target];
        snprintf(target, sizeof target, "%s/%s", working, entry->d_name);
        snprintf(link, sizeof link, "%s/%s", folder, entry->d_name);
        link_count += symlink(target, link) == 0;
    }
    closedir(entries);
}

const char *scratch_prepare(bool linked) {
    if (folder && ((link_count > 0 && !linked) || !is_untouched()))
        scratch_remove();
    if (!folder) {
        const char *parent = getenv("TMPDIR");
        char pattern[PATH_MAX];
        snprintf(pattern, sizeof pattern, "%s/mazelab-XXXXXX", parent && *parent ? parent : "/tmp");
        folder = mkdtemp(pattern) ? realpath(pattern, NULL) : NULL;
    }
    if (folder && linked && link_count == 0)
        link_working_folder();
    return folder;
}
