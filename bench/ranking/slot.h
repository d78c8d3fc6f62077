/* The timing of one cell of an agenda. */
#pragma once

#include "bench/ranking/agenda.h"

/* Times the heat's contenders in about `seconds`, and adds a Row to it. At `last_call`, by the wall
 * clock, those who still wait for a huge cell are left out. */
bool slot_time(const Slot *slot, double seconds, double last_call, GError **error);

/* How many contenders, from number `first` on, have not failed. */
size_t heat_count_standing(const Heat *heat, guint first);
