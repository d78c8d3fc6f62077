#include "core/candidates/compile/workshop.h"

#include "core/candidates/compile/check_syntax.py.h"

char *compile_python(const char *path, GError **error) {
    g_autofree char *python = compile_find_tool("python3", "python3", error);
    if (!python)
        return NULL;
    g_autoptr(GPtrArray) words = words_new(python);
    words_add(words, "-I", "-W", "ignore", "-c", embedded_check_syntax_py, path, NULL);
    g_autoptr(Warden) warden = warden_new();
    const Process *process = workshop_run(warden, words, error);
    if (!process)
        return NULL;
    if (process_succeeded(process))
        return g_strdup(g_file_test(process->output->str, G_FILE_TEST_IS_EXECUTABLE)
                            ? process->output->str
                            : python);
    workshop_refuse(path, process, error);
    return NULL;
}
