#include "gen/write.h"

#include "core/base/console.h"
#include "core/base/parallel.h"
#include "core/base/stop.h"
#include "core/candidates/referee.h"
#include "core/formats/text.h"

#include <inttypes.h>
#include <stdatomic.h>

/* Enough that threads seldom wait for their turn, and few enough to stay in the cache. */
#define CHUNK_SQUARES (1 << 19)
#define MOST_ATTEMPTS 2000

typedef struct {
    const Recipe *recipe;
    const Referee *referee; /* NULL without a validator */
    Shard shard;
    uint64_t cases, cases_per_chunk; /* of this shard */
    atomic_uint_fast64_t next_chunk;
    Turnstile output;
    GError *error; /* set in a turn at the output */
} Writing;

typedef struct {
    Draft draft;
    Arena scratch;
    Runner *runner;
    GString *text;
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

static bool make_chunk(const Writing *writing, Writer *writer, uint64_t first, GError **error) {
    const Problem *problem = writing->recipe->problem;
    g_string_truncate(writer->text, 0);
    if (first == 0 && problem->layout.counted)
        g_string_printf(writer->text, "%" PRIu64 "\n", writing->cases);
    for (uint64_t i = first; i < MIN(first + writing->cases_per_chunk, writing->cases); i++) {
        if (!make_case(writing, writer, i * writing->shard.count + writing->shard.index, error))
            return false;
        text_print_case(problem, &writer->draft.maze, writer->text);
    }
    return true;
}

static void write_chunks(void *context, G_GNUC_UNUSED unsigned job) {
    Writing *writing = context;
    Writer writer = {.runner = writing->referee ? runner_new() : NULL, .text = g_string_new(NULL)};
    for (bool goes_on = true; goes_on;) {
        const uint64_t chunk = atomic_fetch_add(&writing->next_chunk, 1);
        const uint64_t first = chunk * writing->cases_per_chunk;
        if (first >= writing->cases && chunk > 0)
            break;
        g_autoptr(GError) error = NULL;
        goes_on = make_chunk(writing, &writer, first, &error);
        if (!turnstile_enter(&writing->output, chunk))
            break;
        writing->error = g_steal_pointer(&error);
        goes_on = goes_on && console_write(writer.text->str, writer.text->len);
        turnstile_leave(&writing->output, !goes_on);
    }
    g_clear_pointer(&writer.runner, runner_free);
    g_string_free(writer.text, true);
    arena_clear(&writer.scratch);
    draft_clear(&writer.draft);
}

static uint64_t cases_per_chunk(const Recipe *recipe) {
    const SizeRange *size = &recipe->size;
    const uint64_t usual_squares = (uint64_t)(size->min_width + size->max_width) *
                                   (uint64_t)(size->min_height + size->max_height) / 4;
    return recipe->problem->validator_path ? 1 : 1 + CHUNK_SQUARES / (usual_squares + 64);
}

bool generate_write(const Recipe *recipe, uint64_t count, Shard shard, unsigned jobs,
                    GError **error) {
    const Problem *problem = recipe->problem;
    Writing writing = {
        .recipe = recipe,
        .shard = shard,
        .cases = count / shard.count + (shard.index < count % shard.count),
        .cases_per_chunk = cases_per_chunk(recipe),
        .output = TURNSTILE_INIT,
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
    const uint64_t chunks = writing.cases / writing.cases_per_chunk + 1;
    parallel_run((unsigned)MIN(jobs, chunks), write_chunks, &writing);
    if (!writing.error)
        return true;
    g_propagate_error(error, writing.error);
    return false;
}
