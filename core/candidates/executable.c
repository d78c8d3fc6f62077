#include "core/candidates/executable.h"

#include <elf.h>
#include <stdio.h>
#include <string.h>

enum { HEAD_BYTES = 256 }; /* as much as the kernel reads */

static bool is_for_this_machine(const char *head) {
    Elf64_Ehdr header;
    memcpy(&header, head, sizeof header);
#ifdef __x86_64__
    return header.e_machine == EM_X86_64 || header.e_machine == EM_386;
#else
    return header.e_machine == EM_AARCH64;
#endif
}

static bool check_script(const char *path, char *line, GError **error) {
    char *interpreter = line + strspn(line, " \t");
    interpreter[strcspn(interpreter, " \t\n")] = '\0';
    if (g_str_has_suffix(interpreter, "\r"))
        return fail_input(error, "%s has a carriage return in its #! line", path);
    return g_file_test(interpreter, G_FILE_TEST_IS_EXECUTABLE) ||
           fail_input(error, "%s needs the interpreter %s, which is missing", path, interpreter);
}

/* Files from a memory stick or an archive are often all marked as executable. */
bool executable_check(const char *path, GError **error) {
    char head[HEAD_BYTES + 1] = "";
    FILE *file = fopen(path, "re");
    if (file) {
        head[fread(head, 1, HEAD_BYTES, file)] = '\0';
        fclose(file);
    }
    const bool is_binary = g_str_has_prefix(head, ELFMAG), is_script = g_str_has_prefix(head, "#!");
    if (!is_binary && !is_script)
        return fail_input(error,
                          "%s is no Linux program, and no .c, .cc, .cpp, .rs, .java, .py or .so "
                          "file; --cmd runs anything else",
                          path);
    if (!g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
        return fail_input(error, "%s is not executable; `chmod +x` makes it so", path);
    if (is_script)
        return check_script(path, head + 2, error);
    return is_for_this_machine(head) ||
           fail_input(error, "%s was built for another kind of processor", path);
}
