#include "gen/write.h"

#include "core/base/console.h"
#include "core/base/parallel.h"
#include "core/base/stop.h"
#include "core/candidates/referee.h"
#include "core/formats/text.h"

#include <inttypes.h>

/* Enough that threads seldom meet at the lock, and few enough to stay in the cache. */
#define CHUNK_SQUARES (1 << 19)
#define SPARE_SQUARES                                                                              \
    (1 << 26) /* in chunks that are made, and wait for a slower one before them                    \
               */
#define MOST_ATTEMPTS 2000

typedef struct {
    GString *text;
    GError *error;
    bool is_whole, is_ready;
} Chunk;

typedef struct {
    const Recipe *recipe;
    const Referee *referee; /* NULL without a validator */
    Shard shard;
    uint64_t cases, cases_per_chunk, chunks; /* of this shard */
    Chunk *ring;
    size_t ring_size;

    pthread_mutex_t lock; /* for the rest, and for is_ready */
    pthread_cond_t moved;
    uint64_t begun, written;
    bool has_failed;
    GError *error;
} Writing;

typedef struct {
    Draft draft;
    Arena scratch;
    Runner *runner;
} Writer;

static bool make_case(const Writing *writing, Writer *writer, uint64_t index, GError **error) {
    Recipe recipe = *writing->recipe;
    Random seeds = random_stream(recipe.seed, index);
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++, recipe.seed = random_next(&seeds)) {
        generate_case(&recipe, index, &writer->draft, &writer->scratch);
        const char *fault = NULL;
        if (writing->referee &&
            !referee_examine(writing->referee, writer->runner, &writer->draft.maze, &fault, error))
            return false;
        if (stop_signal())
            return false;
        if (!fault)
            return true;
    }
    return fail_input(error,
                      "the validator %s refused %d grids in a row; try another --family or --size",
                      recipe.problem->validator_path, MOST_ATTEMPTS);
}

static bool make_chunk(const Writing *writing, Writer *writer, uint64_t number, Chunk *chunk) {
    const Problem *problem = writing->recipe->problem;
    const uint64_t first = number * writing->cases_per_chunk;
    chunk->text = chunk->text ? g_string_truncate(chunk->text, 0) : g_string_new(NULL);
    if (first == 0 && problem->layout.counted)
        g_string_printf(chunk->text, "%" PRIu64 "\n", writing->cases);
    for (uint64_t i = first; i < MIN(first + writing->cases_per_chunk, writing->cases); i++) {
        const uint64_t index = i * writing->shard.count + writing->shard.index;
        if (!make_case(writing, writer, index, &chunk->error))
            return false;
        text_print_case(problem, &writer->draft.maze, chunk->text);
    }
    return true;
}

/* Writes the chunks that are next in order and ready, letting go of the lock for each. */
static void drain(Writing *writing) {
    for (;;) {
        Chunk *chunk = &writing->ring[writing->written % writing->ring_size];
        if (writing->has_failed || !chunk->is_ready)
            return;
        chunk->is_ready = false;
        pthread_mutex_unlock(&writing->lock);
        const bool is_written =
            chunk->is_whole && console_write(chunk->text->str, chunk->text->len);
        pthread_mutex_lock(&writing->lock);
        writing->has_failed = !is_written;
        writing->error = g_steal_pointer(&chunk->error);
        writing->written++;
        pthread_cond_broadcast(&writing->moved);
    }
}

static void write_chunks(void *context, G_GNUC_UNUSED unsigned job) {
    Writing *writing = context;
    Writer writer = {.runner = writing->referee ? runner_new() : NULL};
    pthread_mutex_lock(&writing->lock);
    while (!writing->has_failed && writing->begun < writing->chunks) {
        if (writing->begun == writing->written + writing->ring_size) {
            pthread_cond_wait(&writing->moved, &writing->lock);
            continue;
        }
        const uint64_t number = writing->begun++;
        Chunk *chunk = &writing->ring[number % writing->ring_size];
        pthread_mutex_unlock(&writing->lock);
        chunk->is_whole = make_chunk(writing, &writer, number, chunk);
        pthread_mutex_lock(&writing->lock);
        chunk->is_ready = true;
        drain(writing);
    }
    pthread_mutex_unlock(&writing->lock);
    g_clear_pointer(&writer.runner, runner_free);
    arena_clear(&writer.scratch);
    draft_clear(&writer.draft);
}

static void write_all(Writing *writing, unsigned jobs) {
    const SizeRange *size = &writing->recipe->size;
    const uint64_t usual_squares = 64 + (uint64_t)(size->min_width + size->max_width) *
                                            (uint64_t)(size->min_height + size->max_height) / 4;
    writing->cases_per_chunk = writing->referee ? 1 : 1 + CHUNK_SQUARES / usual_squares;
    writing->chunks = (MAX(writing->cases, 1) - 1) / writing->cases_per_chunk + 1;
    /* The largest grids take hundreds of megabytes each, so few are made at once. */
    jobs = (unsigned)MIN(MIN(jobs, writing->chunks), 1 + 2 * GRID_MAX_SQUARES / usual_squares);
    writing->ring_size = jobs + MIN(6 * (jobs - 1), SPARE_SQUARES / usual_squares);
    writing->ring = g_new0(Chunk, writing->ring_size);
    parallel_run(jobs, write_chunks, writing);
    for (Chunk *chunk = writing->ring; chunk < writing->ring + writing->ring_size; chunk++) {
        if (chunk->text)
            g_string_free(chunk->text, true);
        g_clear_error(&chunk->error);
    }
    g_free(writing->ring);
}

bool generate_write(const Recipe *recipe, uint64_t count, Shard shard, unsigned jobs,
                    GError **error) {
    const Problem *problem = recipe->problem;
    Writing writing = {
        .recipe = recipe,
        .shard = shard,
        .cases = count / shard.count + (shard.index < count % shard.count),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .moved = PTHREAD_COND_INITIALIZER,
    };
    if (!problem->layout.counted && writing.cases > 1)
        return fail_input(error,
                          "a file of %s holds one case (counted = no); for more, vary --seed",
                          problem->name);
    g_autoptr(Referee) referee = NULL;
    if (problem->validator_path) {
        stop_catch_signals(); /* so that no validator is left running */
        writing.referee = referee = referee_open(problem, recipe->tier, error);
        if (!referee)
            return false;
    }
    write_all(&writing, jobs);
    if (!writing.error)
        return true;
    g_propagate_error(error, writing.error);
    return false;
}
