#include "cli/print/help.h"

#include "core/base/table.h"

#include <string.h>

void help_print_overview(void) {
    console_print(STYLE_PLAIN, "mazelab tests, fuzzes and times grid-maze solvers.\n\n"
                               "usage: mazelab COMMAND [OPTION...]\n\n");
    g_autoptr(Table) table = table_new("ll");
    for (const Command *const *command = commands; *command; command++) {
        if ((*command)->is_internal)
            continue;
        table_add(table, STYLE_BOLD, "  %s", (*command)->name);
        table_add(table, STYLE_PLAIN, "%s", (*command)->summary);
    }
    table_print(table);
    console_print(STYLE_PLAIN, "\nmazelab COMMAND --help tells more; mazelab --version names the "
                               "build.\nTry: mazelab check -p poj3083 mine.cpp\n");
}

static void print_wrapped(const char *text) {
    enum { WIDTH = 80 };
    while (*text) {
        size_t length = strcspn(text, "\n");
        const char *last_blank = length > WIDTH ? memrchr(text, ' ', WIDTH + 1) : NULL;
        if (last_blank)
            length = (size_t)(last_blank - text);
        console_print(STYLE_PLAIN, "%.*s\n", (int)length, text);
        text += length + (text[length] != '\0');
    }
}

void help_print_command(const Command *command) {
    console_print(STYLE_PLAIN, "usage: mazelab %s %s\n\n%c%s.\n\n", command->name, command->usage,
                  g_ascii_toupper(*command->summary), command->summary + 1);
    if (command->details) {
        print_wrapped(command->details);
        console_print(STYLE_PLAIN, "\n");
    }
    OptionId accepted[OPTION_ID_COUNT];
    command_options(command, accepted);
    g_autoptr(Table) table = table_new("ll");
    for (const OptionId *id = accepted; *id; id++) {
        const Option *option = &option_table[*id];
        const char letter[] = {'-', option->letter, ',', '\0'};
        table_add(table, STYLE_BOLD, "  %3s --%s %s", option->letter ? letter : "", option->name,
                  option->value_name ? option->value_name : "");
        table_add(table, STYLE_PLAIN, "%s", option->help);
    }
    table_print(table);
    if (command->example)
        console_print(STYLE_PLAIN, "\nFor example:\n%s\n", command->example);
}
