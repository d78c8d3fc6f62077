/* A plugin loaded into this process. Only for workers: its crash is the process's crash. */
#pragma once

#include "core/problem.h"

typedef struct Plugin Plugin;

/* A file that is no plugin, of another version or for other problems is bad input. */
Plugin *plugin_open(const Problem *problem, const char *path, GError **error);
void plugin_close(Plugin *plugin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plugin, plugin_close)

/* Answers the cases, preparing once for each stretch of them that shares a grid. */
void plugin_solve(Plugin *plugin, const Case *cases, size_t count);

/* Appends the answers of the last plugin_solve(), given the same cases, in the judge's format. */
void plugin_print(const Plugin *plugin, const Case *cases, size_t count, GString *text);
