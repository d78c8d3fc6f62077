/* Threads. These are POSIX threads and locks, which ThreadSanitizer understands and GLib's not. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

/* How many cores this process may run on. */
unsigned parallel_cores(void);

/* Calls work(context, job) for job = 0..jobs-1, each on its own thread, and waits for all. */
void parallel_run(unsigned jobs, void (*work)(void *context, unsigned job), void *context);

/* Lets threads that hold numbered pieces of work pass one at a time, in order, from 0. */
typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t moved;
    uint64_t next;
    bool closed;
} Turnstile;

#define TURNSTILE_INIT                                                                             \
    { .lock = PTHREAD_MUTEX_INITIALIZER, .moved = PTHREAD_COND_INITIALIZER }

/* Waits for the turn of `ticket`. False when the turnstile has been closed. */
bool turnstile_enter(Turnstile *turnstile, uint64_t ticket);

/* Ends a turn. With `close`, no later ticket gets one. */
void turnstile_leave(Turnstile *turnstile, bool close);
