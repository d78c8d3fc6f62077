#include "core/base/pipeline.h"

#include "core/base/parallel.h"

enum { TASKS_PER_JOB = 8 };

typedef struct {
    const Stages *stages;
    void *first_task; /* taken before the threads start */

    pthread_mutex_t taking;
    uint64_t taken;
    bool has_more;

    pthread_mutex_t delivering;
    pthread_cond_t freed;
    GPtrArray *tasks, *idle;
    size_t most_tasks;
    void **finished; /* by number, modulo `most_tasks` */
    uint64_t delivered;
    GError *error;
} Pipeline;

static void *add_task(Pipeline *pipeline) {
    void *task = pipeline->stages->new_task(pipeline->stages->context);
    g_ptr_array_add(pipeline->tasks, task);
    return task;
}

/* The task freed last, which is still in the cache; NULL after a failure. Needs `delivering`. */
static void *wait_for_task(Pipeline *pipeline) {
    GPtrArray *idle = pipeline->idle;
    while (!pipeline->error && !idle->len && pipeline->tasks->len == pipeline->most_tasks)
        pthread_cond_wait(&pipeline->freed, &pipeline->delivering);
    if (pipeline->error)
        return NULL;
    return idle->len ? g_ptr_array_steal_index(idle, idle->len - 1) : add_task(pipeline);
}

/* Delivers all that is due. Needs `delivering`. */
static void deliver(Pipeline *pipeline) {
    const Stages *stages = pipeline->stages;
    while (!pipeline->error) {
        void *task =
            g_steal_pointer(&pipeline->finished[pipeline->delivered % pipeline->most_tasks]);
        if (!task)
            break;
        stages->deliver(stages->context, task, &pipeline->error);
        pipeline->delivered++;
        g_ptr_array_add(pipeline->idle, task);
    }
}

/* Hands in a finished task, if there is one, for a free one. */
static void *exchange(Pipeline *pipeline, void *finished, uint64_t number) {
    pthread_mutex_lock(&pipeline->delivering);
    if (finished) {
        pipeline->finished[number % pipeline->most_tasks] = finished;
        deliver(pipeline);
        pthread_cond_broadcast(&pipeline->freed);
    }
    void *task = wait_for_task(pipeline);
    pthread_mutex_unlock(&pipeline->delivering);
    return task;
}

static bool take(Pipeline *pipeline, void *task, uint64_t *number) {
    pthread_mutex_lock(&pipeline->taking);
    const bool has_work = pipeline->has_more;
    if (has_work) {
        *number = pipeline->taken++;
        pipeline->has_more = pipeline->stages->take(pipeline->stages->context, task);
    }
    pthread_mutex_unlock(&pipeline->taking);
    return has_work;
}

static void run_job(void *context, unsigned job) {
    Pipeline *pipeline = context;
    Arena scratch = {0};
    uint64_t number = 0;
    void *task = job == 0 ? pipeline->first_task : exchange(pipeline, NULL, 0);
    for (bool is_taken = job == 0; task && (is_taken || take(pipeline, task, &number));
         is_taken = false) {
        pipeline->stages->work(pipeline->stages->context, task, &scratch);
        task = exchange(pipeline, task, number);
    }
    arena_clear(&scratch);
}

bool pipeline_run(const Stages *stages, unsigned jobs, GError **error) {
    g_autoptr(GPtrArray) tasks = g_ptr_array_new_with_free_func(stages->free_task);
    g_autoptr(GPtrArray) idle = g_ptr_array_new();
    g_autofree void **finished = g_new0(void *, (size_t)TASKS_PER_JOB *jobs);
    Pipeline pipeline = {.stages = stages,
                         .taking = PTHREAD_MUTEX_INITIALIZER,
                         .has_more = true,
                         .delivering = PTHREAD_MUTEX_INITIALIZER,
                         .freed = PTHREAD_COND_INITIALIZER,
                         .tasks = tasks,
                         .idle = idle,
                         .most_tasks = (size_t)TASKS_PER_JOB * jobs,
                         .finished = finished};
    pipeline.first_task = add_task(&pipeline);
    take(&pipeline, pipeline.first_task, &(uint64_t){0});
    parallel_run(pipeline.has_more ? jobs : 1, run_job, &pipeline);
    if (!pipeline.error)
        return true;
    g_propagate_error(error, pipeline.error);
    return false;
}
