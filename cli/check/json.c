#include "cli/check/report.h"
#include "cli/findings.h"
#include "core/base/stop.h"

static json_t *candidates_json(const CheckReport *report) {
    json_t *all = json_array();
    for (size_t i = 0; i < report->result->standing_count; i++) {
        const Standing *standing = &report->result->standings[i];
        const Verdict verdict = standing->failure ? standing->failure->verdict : VERDICT_OK;
        json_array_append_new(all, json_pack("{s:o, s:s, s:I, s:b}", "solver",
                                             json_from_text(standing->candidate->name), "verdict",
                                             verdict_names[verdict], "cases",
                                             (json_int_t)standing->cases, "slow",
                                             standing->seconds_for_100 > 0));
    }
    for (guint i = 0; i < report->refusals->len; i++) {
        const Refusal *refusal = &g_array_index(report->refusals, Refusal, i);
        json_array_append_new(all,
                              json_pack("{s:o, s:s, s:i, s:o}", "solver",
                                        json_from_text(refusal->given), "verdict", "error", "cases",
                                        0, "error", json_from_text(refusal->error->message)));
    }
    return all;
}

void check_report_print_json(const CheckReport *report) {
    const CheckResult *result = report->result;
    const Recipe *recipe = &report->settings->recipe;
    json_t *skipped = json_array(), *wrong_costs = json_array();
    for (guint i = 0; i < report->skipped->len; i++)
        json_array_append_new(skipped,
                              json_string(((const Solver *)report->skipped->pdata[i])->name));
    for (guint i = 0; i < result->wrong_costs->len; i++) {
        const WrongCost *wrong = &g_array_index(result->wrong_costs, WrongCost, i);
        json_array_append_new(wrong_costs,
                              json_pack("{s:o, s:f, s:f}", "place", json_from_text(wrong->place),
                                        "published", wrong->published, "right", wrong->right));
    }
    json_t *object = findings_json(result->findings, result->cases, result->seconds, recipe->seed);
    json_object_update_new(
        object,
        json_pack("{s:o, s:s, s:I, s:I, s:I, s:I, s:I, s:o, s:o, s:o, s:b}", "problem",
                  json_from_text(recipe->problem->name), "tier", tier_names[recipe->tier], "run",
                  (json_int_t)result->run_id, "stored_cases", (json_int_t)result->stored_cases,
                  "fixed", (json_int_t)result->fixed, "ruled_out", (json_int_t)result->ruled_out,
                  "published_costs", (json_int_t)result->published, "wrong_costs", wrong_costs,
                  "candidates", candidates_json(report), "skipped", skipped, "interrupted",
                  stop_signal() != 0));
    json_print(object);
}
