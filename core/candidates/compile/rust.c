#include "core/candidates/compile/workshop.h"

static const Dialect editions[] = {
    {.flags = "--edition 2021"},
    {"--edition 2024", "is Rust of a newer kind", "2024"},
    {"--edition 2015", "is Rust of an older kind", NULL},
    {0},
};

static GPtrArray *command_for(const Workshop *workshop) {
    GPtrArray *words = words_new(workshop->compiler);
    words_add(words, workshop->path, "--crate-name", "program", "--cap-lints", "allow", NULL);
    return words;
}

static bool identify(Workshop *workshop, GError **error) {
    if (!workshop_key_version(workshop, error))
        return false;
    if (!g_regex_match_simple("\\bmod\\s+\\S+\\s*;|\\binclude\\w*!", workshop->text->str,
                              G_REGEX_RAW, 0))
        return true;
    g_autoptr(GPtrArray) words = command_for(workshop);
    words_add(words, "--edition", "2021", "--emit", "dep-info=/dev/stdout", NULL);
    return workshop_key_dependencies(workshop, words, error);
}

static bool build(Workshop *workshop, GError **error) {
    g_autoptr(GPtrArray) words = command_for(workshop);
    words_add(words, "-O", "-C", "link-arg=-s", "-o", workshop->artifact, NULL);
    return workshop_compile(workshop, words, editions, error);
}

const Toolchain rust_toolchain = {"rustc", "rustc", "program", identify, build};
