/* What --help prints. */
#pragma once

#include "cli/command.h"

void help_print_overview(void);
void help_print_command(const Command *command);
