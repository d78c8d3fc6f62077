/* Threads. These are POSIX threads and locks, which ThreadSanitizer understands and GLib's not. */
#pragma once

#include <pthread.h>
#include <stdint.h>

/* How many cores this process may run on. */
unsigned parallel_cores(void);

/* Calls work(context, job) for job = 0..jobs-1, each on its own thread, and waits for all. */
void parallel_run(unsigned jobs, void (*work)(void *context, unsigned job), void *context);
