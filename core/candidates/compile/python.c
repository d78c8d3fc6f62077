#include "core/base/files.h"
#include "core/candidates/compile/workshop.h"

#include "core/candidates/compile/prepare.py.h"

char *compile_python(const char *path, char **bundle, GError **error) {
    g_autofree char *python = compile_find_tool("python3", "python3", error);
    g_autofree char *cache = python ? folder_cache("builds", error) : NULL;
    if (!cache)
        return NULL;
    g_autoptr(GPtrArray) words = words_new(python);
    words_add(words, "-I", "-W", "ignore", "-c", embedded_prepare_py, path, cache, NULL);
    g_autoptr(Warden) warden = warden_new();
    const Process *process = workshop_run(warden, words, error);
    if (!process)
        return NULL;
    if (!process_succeeded(process)) {
        workshop_refuse(path, process, error);
        return NULL;
    }
    g_auto(GStrv) lines = g_strsplit(process->output->str, "\n", 2);
    if (!lines[0] || !g_file_test(lines[0], G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer(&python);
    if (lines[1] && *lines[1])
        *bundle = g_strdup(lines[1]);
    return g_strdup(lines[0]);
}
