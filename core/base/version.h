/* What this binary was built from. */
#pragma once

extern const char mazelab_version[];
extern const char mazelab_commit[]; /* empty when built outside a git checkout */
extern const char mazelab_compiler[];
