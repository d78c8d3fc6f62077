#include "cli/command.h"
#include "cli/setup/setup.h"
#include "core/formats/input_file.h"
#include "core/formats/output.h"

#include <string.h>

static bool convert(const Options *options, GError **error) {
    if (options->operand_count == 0 || !options->output)
        return fail_input(error,
                          "name the file to read and the one to write: convert FILE -o FILE");
    const char *path = options->operands[0].text;
    const Problem *given = options->problem ? problem_find(options->problem, error) : NULL;
    InputSettings settings = setup_input_settings(options);
    settings.markers_optional = true;
    g_auto(Batch) batch = {0};
    g_auto(InputFile) input = {0};
    if ((options->problem && !given) ||
        !input_open(&input, given, path, &settings, &batch, error) ||
        (input.text && !text_stream_load(input.text, &batch, error)))
        return false;

    const uint64_t number = options->case_number;
    if (batch.count == 0 || number > batch.count)
        return fail_input(error, "%s has only %zu cases", path, batch.count);
    const char *output = strcmp(options->output, "-") == 0 ? "/dev/stdout" : options->output;
    return output_write(input.problem, &batch.cases[number ? number - 1 : 0],
                        number ? 1 : batch.count, output, error);
}

static Status run(const Options *options, GError **error) {
    return convert(options, error) ? STATUS_OK : STATUS_BAD_INPUT;
}

const Command convert_command = {
    .name = "convert",
    .usage = "FILE [-p PROBLEM] -o FILE",
    .summary = "write a maze file in another format, or as a picture",
    .details = "The file to read is known by its content, and the one to write by its extension: "
               ".txt or .in for the judge's text, .map or .scen for a Moving AI map with its "
               "scenario, and .png or .svg for a picture with the routes drawn. The problem is "
               "octile for Moving AI files and otherwise shortest, unless -p names one.",
    .example = "mazelab convert maze.txt -p poj3083 -o maze.svg",
    .options = {OPTION_PROBLEM, OPTION_OUTPUT, OPTION_CASE, OPTIONS_FOR_INPUTS},
    .max_words = 1,
    .run = run,
};
