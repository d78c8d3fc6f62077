/* Run by the build: writes the man page and the bash completion from the tables of the commands. */
#include "cli/command.h"
#include "cli/manual/completion.bash.h"
#include "cli/manual/ending.roff.h"
#include "core/base/console.h"
#include "core/base/files.h"
#include "core/base/version.h"

/* Appends a line of roff: `markup` as it is, then `text` as text. */
static void add_roff(GString *page, const char *markup, const char *text) {
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "\\", "\\e", 0);
    g_string_replace(escaped, "-", "\\-", 0);
    g_string_replace(escaped, "\n", "\n\\&", 0);
    g_string_replace(escaped, "\n\\&\n", "\n.PP\n", 0);
    g_string_append_printf(page, "%s\\&%s\n", markup, escaped->str);
}

static char *option_heading(const Option *option) {
    const char letter[] = {'-', option->letter, ',', ' ', '\0'};
    return g_strjoin("", option->letter ? letter : "", "--", option->name,
                     option->value_name ? " " : "", option->value_name, NULL);
}

static char *option_names(const Command *command) {
    OptionId accepted[OPTION_ID_COUNT];
    command_options(command, accepted);
    GString *names = g_string_new(NULL);
    for (const OptionId *id = accepted; *id; id++)
        g_string_append_printf(names, "%s--%s", names->len ? " " : "", option_table[*id].name);
    return g_string_free(names, FALSE);
}

static void describe_command(const Command *command, GString *page) {
    g_autofree char *usage = g_strjoin(" ", command->name, command->usage, NULL);
    g_autofree char *summary =
        g_strdup_printf("%c%s.", g_ascii_toupper(*command->summary), command->summary + 1);
    g_autofree char *options = option_names(command);
    add_roff(page, ".SS\n", usage);
    add_roff(page, "", summary);
    if (command->details)
        add_roff(page, ".PP\n", command->details);
    add_roff(page, ".PP\nOptions: ", options);
    if (command->example) {
        add_roff(page, ".PP\n.EX\n", command->example);
        g_string_append(page, ".EE\n");
    }
}

static void make_man_page(GString *page) {
    g_string_printf(page,
                    ".TH MAZELAB 1 \"\" \"mazelab %s\"\n.nh\n.ad l\n.SH NAME\n"
                    "mazelab \\- test, fuzz and time grid-maze solvers\n.SH SYNOPSIS\n"
                    "\\fBmazelab\\fR \\fICOMMAND\\fR [\\fIOPTION\\fR...]\n.br\n"
                    "\\fBmazelab \\-\\-version\\fR\n.SH COMMANDS\n",
                    mazelab_version);
    for (const Command *const *command = commands; *command; command++)
        if (!(*command)->is_internal)
            describe_command(*command, page);
    g_string_append(page, ".SH OPTIONS\n");
    for (OptionId id = OPTION_END + 1; id < OPTION_ID_COUNT; id++) {
        g_autofree char *heading = option_heading(&option_table[id]);
        add_roff(page, ".TP\n.B\n", heading);
        add_roff(page, "", option_table[id].help);
    }
    g_string_append(page, embedded_ending_roff);
}

/* Starts an arm of the case statement; the words to offer follow. */
static void add_arm(GString *script, const char *first, const char *second) {
    g_string_append_printf(script, " ;;\n    '%s '%s) echo", first, second);
}

static void add_words(GString *script, const char *const *words) {
    for (; *words; words++)
        g_string_append_printf(script, " %s", *words);
}

static void add_problem_arms(GString *script) {
    for (const Problem *const *problem = problems; *problem; problem++) {
        add_arm(script, "--solver", (*problem)->name);
        for (const Solver *const *solver = (*problem)->solvers; *solver; solver++)
            g_string_append_printf(script, " %s", (*solver)->name);
    }
    g_string_append(script, " ;;\n    '-p '* | '--problem '*) echo");
    for (const Problem *const *problem = problems; *problem; problem++)
        g_string_append_printf(script, " %s", (*problem)->name);
    add_arm(script, "--family", "*");
    for (const Family *const *family = families; *family; family++)
        g_string_append_printf(script, " %s", (*family)->name);
}

static void make_completion(GString *script) {
    g_string_printf(script, "%s\n_mazelab_words() {\n    case $1 in\n    commands) echo --version",
                    embedded_completion_bash);
    for (const Command *const *command = commands; *command; command++)
        if (!(*command)->is_internal)
            g_string_append_printf(script, " %s", (*command)->name);
    for (const Command *const *command = commands; *command; command++) {
        g_autofree char *options = option_names(*command);
        add_arm(script, (*command)->name, "options");
        g_string_append_printf(script, " %s", options);
        if ((*command)->words) {
            add_arm(script, (*command)->name, "words");
            add_words(script, (*command)->words);
        }
    }
    for (OptionId id = OPTION_END + 1; id < OPTION_ID_COUNT; id++) {
        if (option_table[id].choices) {
            g_autofree char *name = g_strconcat("--", option_table[id].name, NULL);
            add_arm(script, name, "*");
            add_words(script, option_table[id].choices);
        }
    }
    add_problem_arms(script);
    g_string_append(script, " ;;\n    esac\n}\n");
}

static bool write_file(const char *path, void (*make)(GString *), GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    make(text);
    return file_replace(path, text->str, text->len, error);
}

int main(void) {
    g_autoptr(GError) error = NULL;
    if (write_file("mazelab.1", make_man_page, &error) &&
        write_file("mazelab.bash", make_completion, &error))
        return STATUS_OK;
    console_error(error);
    return STATUS_SURROUNDINGS;
}
