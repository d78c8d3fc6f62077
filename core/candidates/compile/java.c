/* Java wants a file named after its public class, and to be told which class has main(). */
#include "core/base/files.h"
#include "core/candidates/compile/workshop.h"

#include <string.h>

typedef struct {
    char *file_class; /* the public one, if any */
    char *main_class; /* as the JVM spells it: package.Outer$Inner */
} Outline;

static void outline_clear(Outline *outline) {
    g_free(outline->file_class);
    g_free(outline->main_class);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outline, outline_clear)

#define NAME "[\\w$\\x80-\\xff]+"

/* Comments and literals are matched too, so that nothing in them is. */
static const char tokens[] =
    "//[^\\n]*|/\\*[\\s\\S]*?\\*/"
    "|\"\"\"[\\s\\S]*?\"\"\"|\"(?:\\\\.|[^\"\\\\\\n])*+\"|'(?:\\\\.|[^'\\\\\\n])*+'"
    "|\\bpackage\\s+(?<package>[\\w.$]+)"
    "|(?<public>\\bpublic\\s+(?:(?:final|abstract|strictfp|sealed)\\s+)*)?"
    "(?<![.\\w])(?:class|interface|enum|record(?=\\s+" NAME "\\s*[(<]))\\s+(?<class>" NAME ")"
    "|(?<main>\\bvoid\\s+main\\s*\\(\\s*(?:final\\s+)?(?:java\\.lang\\.)?String\\b)"
    "|(?<brace>[{}])";

static char *fetch(const GMatchInfo *match, const char *group) {
    char *text = g_match_info_fetch_named(match, group);
    if (text && !*text)
        g_clear_pointer(&text, g_free);
    return text;
}

static Outline read_outline(const char *text) {
    Outline outline = {0};
    g_autoptr(GRegex) regex = g_regex_new(tokens, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GString) scope = g_string_new(NULL); /* the class that the text is in */
    g_autoptr(GArray) outer_lengths = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autofree char *declared = NULL; /* a class whose brace is yet to come */
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *package = fetch(match, "package"), *public = fetch(match, "public");
        g_autofree char *class = fetch(match, "class"), *entry = fetch(match, "main");
        g_autofree char *brace = fetch(match, "brace");
        const guint depth = outer_lengths->len;
        if (package) {
            g_string_printf(scope, "%s.", package);
        } else if (class) {
            if (public && depth == 0 && !outline.file_class)
                outline.file_class = g_strdup(class);
            g_free(declared);
            declared = g_strconcat(depth > 0 ? "$" : "", class, NULL);
        } else if (entry) {
            const bool is_foremost =
                depth == 1 &&
                g_str_has_suffix(scope->str, outline.file_class ? outline.file_class : "Main");
            if (is_foremost || !outline.main_class) {
                g_free(outline.main_class);
                outline.main_class = g_strdup(scope->str);
            }
        } else if (brace && *brace == '{') {
            g_array_append_val(outer_lengths, scope->len);
            g_string_append(scope, declared ? declared : "");
            g_clear_pointer(&declared, g_free);
        } else if (brace && depth > 0) {
            g_string_truncate(scope, g_array_index(outer_lengths, size_t, depth - 1));
            g_array_set_size(outer_lengths, depth - 1);
        }
    }
    return outline;
}

/* `copy` is what the compiler calls the source in its messages. */
static bool run_tool(Workshop *workshop, const char *tool, const GPtrArray *arguments,
                     const char *copy, GError **error) {
    g_autofree char *path = compile_find_tool(tool, java_toolchain.package, error);
    if (!path)
        return false;
    g_autoptr(GPtrArray) words = words_new(path);
    words_add(words, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData", NULL);
    for (guint i = 0; i < arguments->len; i++)
        words_add(words, arguments->pdata[i], NULL);
    const Process *process = workshop_run(workshop->warden, words, error);
    if (!process)
        return false;
    g_string_replace(process->output, copy, workshop->order->path, 0);
    return process_succeeded(process) || workshop_refuse(workshop->order->path, process, error);
}

static bool build(Workshop *workshop, GError **error) {
    const GString *text = workshop->text;
    g_auto(Outline) outline = read_outline(text->str);
    g_autofree char *copy = g_strdup_printf("%s/%s.java", workshop->folder,
                                            outline.file_class ? outline.file_class : "Main");
    g_autofree char *classes = g_build_filename(workshop->folder, "classes", NULL);
    const char *encoding = g_utf8_validate_len(text->str, text->len, NULL) ? "UTF-8" : "ISO-8859-1";
    g_autoptr(GPtrArray) compiling = words_new("-nowarn");
    /* Joining strings by invokedynamic would add a quarter to the time of a short run. */
    words_add(compiling, "-XDstringConcat=inline", "-proc:none", "-encoding", encoding, "-cp",
              classes, "-d", classes, copy, NULL);
    if (!file_replace(copy, text->str, text->len, error) || !folder_make(classes, error) ||
        !run_tool(workshop, "javac", compiling, copy, error))
        return false;
    if (!outline.main_class)
        return fail_input(error, "%s has no class with a main(String[])", workshop->order->path);
    g_autoptr(GPtrArray) packing = words_new("c0fe");
    words_add(packing, workshop->artifact, outline.main_class, "-C", classes, ".", NULL);
    return run_tool(workshop, "jar", packing, copy, error);
}

const Toolchain java_toolchain = {"javac", "default-jdk-headless", "program.jar", NULL, build};
