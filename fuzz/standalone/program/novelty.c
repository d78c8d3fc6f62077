#include "fuzz/standalone/program/novelty.h"

#include "fuzz/standalone/harness.h"

/* The first half of the features are the sites' counts. The others stand for records. */
enum { SITE_FEATURES = HARNESS_FEATURES / 2, EXACT_LEVELS = 32, LEVELS = 256 };

typedef struct {
    uint16_t feature; /* 0 for a site never seen */
    uint8_t classes;  /* a bit for each class of count that was seen */
    uint8_t level;    /* of the highest count */
    uint8_t nearness; /* of the closest comparison */
    uint64_t visits;
    size_t lead;
} Memory;

struct History {
    Memory sites[TRACE_SITES];
    uint32_t seen[TRACE_SITES]; /* the sites, as they were first reached */
    uint32_t site_count, record_count, widest;
    Random random;
};

History *history_new(void) {
    return g_new0(History, 1);
}

/* Small numbers are their own level. Larger ones have two levels to each doubling. */
static uint8_t level_of(uint32_t number) {
    if (number < EXACT_LEVELS)
        return (uint8_t)number;
    const unsigned bits = g_bit_storage(number);
    return (uint8_t)(EXACT_LEVELS + 2 * (bits - 6) + (number >> (bits - 2) & 1));
}

static uint8_t nearness_of(const Site *site) {
    return site->closeness ? (uint8_t)(LEVELS - 1 - level_of(UINT32_MAX - site->closeness)) : 0;
}

/* Once, twice, a few times or many. */
static uint8_t class_of(uint32_t count) {
    return count <= 2 ? (uint8_t)count : count < 16 ? 4 : 128;
}

static uint32_t touched_count(const Trace *trace) {
    return MIN(trace->touched_count, TRACE_SITES);
}

/* How many blocks ran and comparisons held, which rises as tests that stand apart come true. */
static uint32_t width_of(const Trace *trace) {
    uint32_t width = 0;
    for (uint32_t i = 0; i < touched_count(trace); i++)
        width += 1U + (trace->sites[trace->touched[i] % TRACE_SITES].closeness == UINT32_MAX);
    return width;
}

static Novelty compare_site(const Memory *memory, const Site *site) {
    const uint8_t level = level_of(site->count);
    if (nearness_of(site) > memory->nearness || (level > memory->level && level < EXACT_LEVELS))
        return NOVELTY_LEAD;
    return level > memory->level || !(memory->classes & class_of(site->count)) ? NOVELTY_COUNT
                                                                               : NOVELTY_NONE;
}

Novelty history_compare(const History *history, const Trace *trace) {
    Novelty most = width_of(trace) > history->widest ? NOVELTY_LEAD : NOVELTY_NONE;
    for (uint32_t i = 0; i < touched_count(trace) && most != NOVELTY_LEAD; i++) {
        const uint32_t index = trace->touched[i] % TRACE_SITES;
        const Novelty novelty = compare_site(&history->sites[index], &trace->sites[index]);
        most = MAX(most, novelty);
    }
    return most;
}

void history_add(History *history, const Trace *trace, size_t lead) {
    bool is_record = false;
    for (uint32_t i = 0; i < touched_count(trace); i++) {
        const uint32_t index = trace->touched[i] % TRACE_SITES;
        const Site *site = &trace->sites[index];
        Memory *memory = &history->sites[index];
        if (!memory->feature) {
            memory->feature = (uint16_t)(1 + history->site_count % (SITE_FEATURES - 1));
            history->seen[history->site_count++] = index;
        }
        if (compare_site(memory, site) == NOVELTY_LEAD)
            memory->lead = lead;
        memory->visits++;
        const uint8_t level = level_of(site->count), nearness = nearness_of(site);
        is_record |= level > memory->level || nearness > memory->nearness;
        memory->level = MAX(memory->level, level);
        memory->nearness = MAX(memory->nearness, nearness);
        memory->classes |= class_of(site->count);
        harness_features[memory->feature] = class_of(site->count);
    }
    const uint32_t width = width_of(trace);
    if (is_record || width > history->widest)
        harness_features[SITE_FEATURES + history->record_count++ % SITE_FEATURES] = 1;
    history->widest = MAX(history->widest, width);
}

size_t history_rare_lead(History *history) {
    const Memory *rarest = NULL;
    for (uint32_t i = 0; i < (history->site_count + 1) / 2; i++) {
        const uint32_t pick = random_below(&history->random, history->site_count);
        const Memory *memory = &history->sites[history->seen[pick]];
        if (!rarest || memory->visits < rarest->visits)
            rarest = memory;
    }
    return rarest ? rarest->lead : 0;
}
