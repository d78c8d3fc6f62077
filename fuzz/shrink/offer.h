/* Mazes that are proposed in place of one of the best's cases. Many are tried in one run. */
#pragma once

#include "fuzz/shrink/shrinker.h"

typedef struct {
    Shrinker *shrinker;
    size_t target; /* the case to replace */
    Batch proposals;
    size_t squares; /* of all of them */
} Offer;

void offer_clear(Offer *offer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Offer, offer_clear)

static inline const Case *offer_target(const Offer *offer) {
    return &offer->shrinker->best.cases[offer->target];
}

/* Orders Cases by their squares, then their floor, then the places of their markers. */
int case_compare_simplicity(const void *a, const void *b);

/* The least width and height that a proposal may have. */
Point offer_least_size(const Offer *offer);

/* Proposes a valid maze, if it is simpler than the target and new. `tag` is the caller's own. */
void offer_add(Offer *offer, const Case *maze, uint32_t tag);

/* Whether it holds enough for a run. */
bool offer_is_full(const Offer *offer);

/* Empties the offer, accepting the first proposal that fails. Its tag stays in `origin.line`. */
bool offer_make(Offer *offer, double deadline);

/* The same for the simplest one that fails. */
bool offer_make_simplest(Offer *offer, double deadline);
