/*
 * The slowdowns that earlier nights confirmed, so that a noisy night cannot pass one. Each is a
 * file of its own beside the baseline's pointer, which lets shards raise and clear them at the same
 * time.
 */
#pragma once

#include "bench/nightly/night.h"

/* Tells the watch's Duels of the alarms beyond `threshold`, and adds a Duel for any that has none.
 */
void alarms_recall(const Watch *watch, double threshold, GArray *duels);

/* Raises the alarm of a cell that is newly confirmed as slower, or clears it if it is slower no
 * more. */
bool alarm_update(const Watch *watch, const Comparison *comparison, GError **error);

void alarms_clear(const Watch *watch);
