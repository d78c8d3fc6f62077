/* The timing of one cell of a plan. */
#pragma once

#include "bench/ranking/plan.h"

/* Times the heat's entrants in about `seconds`, and adds a Row to it. */
bool slot_time(const Slot *slot, double seconds, GError **error);

/* How many entrants, from number `first` on, have not failed. */
size_t heat_count_standing(const Heat *heat, guint first);
