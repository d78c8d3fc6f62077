/*
 * Work that is taken in order, done on all cores, and delivered in order. No thread waits for a
 * slower one: it leaves its task to be delivered, and takes another.
 */
#pragma once

#include "core/base/error.h"
#include "core/base/memory.h"

/* Tasks are used over and over, so that there are never more than a few for each thread. */
typedef struct {
    void *context;
    void *(*new_task)(void *context);
    void (*free_task)(void *task);
    /* One thread at a time. Returns whether more work follows this. */
    bool (*take)(void *context, void *task);
    void (*work)(void *context, void *task, Arena *scratch);
    /* One thread at a time. A failure ends the whole. */
    bool (*deliver)(void *context, void *task, GError **error);
} Stages;

/* Starts no thread for a single task. */
bool pipeline_run(const Stages *stages, unsigned jobs, GError **error);
