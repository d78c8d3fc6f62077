#include "core/base/parallel.h"

#include <glib.h>
#include <sched.h>
#include <stdbool.h>

unsigned parallel_cores(void) {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return g_get_num_processors();
    return (unsigned)CPU_COUNT(&allowed);
}

typedef struct {
    void (*work)(void *context, unsigned job);
    void *context;
    unsigned number;
    bool started;
    pthread_t thread;
} Job;

static void *run_job(void *argument) {
    const Job *job = argument;
    job->work(job->context, job->number);
    return NULL;
}

void parallel_run(unsigned jobs, void (*work)(void *context, unsigned job), void *context) {
    g_autofree Job *all = g_new(Job, jobs);
    for (unsigned i = 0; i < jobs; i++) {
        all[i] = (Job){.work = work, .context = context, .number = i};
        all[i].started = i > 0 && pthread_create(&all[i].thread, NULL, run_job, &all[i]) == 0;
    }
    /* The first job runs here, as does any that the system had no thread for. */
    for (unsigned i = 0; i < jobs; i++) {
        if (all[i].started)
            pthread_join(all[i].thread, NULL);
        else
            run_job(&all[i]);
    }
}
