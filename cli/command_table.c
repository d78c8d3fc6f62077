#include "cli/command.h"

extern const Command list_command __attribute__((weak));
extern const Command solve_command __attribute__((weak));
extern const Command gen_command __attribute__((weak));
extern const Command check_command __attribute__((weak));
extern const Command fuzz_command __attribute__((weak));
extern const Command worst_command __attribute__((weak));
extern const Command bench_command __attribute__((weak));
extern const Command compare_command __attribute__((weak));
extern const Command nightly_command __attribute__((weak));
extern const Command replay_command __attribute__((weak));
extern const Command query_command __attribute__((weak));
extern const Command report_command __attribute__((weak));
extern const Command convert_command __attribute__((weak));
extern const Command merge_command __attribute__((weak));
extern const Command prune_command __attribute__((weak));
extern const Command worker_command __attribute__((weak));

const Command *const commands[] = {
    &list_command,
    &solve_command,
    &gen_command,
    &check_command,
    &fuzz_command,
    &worst_command,
    &bench_command,
    &compare_command,
    &nightly_command,
    &replay_command,
    &query_command,
    &report_command,
    &convert_command,
    &merge_command,
    &prune_command,
    &worker_command,
    NULL,
};
