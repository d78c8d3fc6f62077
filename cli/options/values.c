#include "cli/options/values.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *suffix;
    double scale;
} Unit;

static bool read_whole(const char *text, uint64_t least, uint64_t most, uint64_t *value) {
    return g_ascii_string_to_unsigned(text, 10, least, most, value, NULL);
}

/* Two whole numbers around a separator. */
static bool read_pair(const char *text, const char *separator, uint64_t least, int32_t *pair) {
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_auto(GStrv) parts = g_strsplit(lower, separator, 2);
    if (g_strv_length(parts) != 2)
        return false;
    for (size_t i = 0; i < 2; i++) {
        uint64_t value = 0;
        if (!read_whole(g_strstrip(parts[i]), least, INT32_MAX, &value))
            return false;
        pair[i] = (int32_t)value;
    }
    return true;
}

static bool read_measure(const char *text, const Unit *units, bool may_be_zero, double *value) {
    char *rest = NULL;
    const double number = g_ascii_strtod(text, &rest);
    if (rest == text || !(number >= 0 && number <= 1e9) || (number == 0 && !may_be_zero))
        return false;
    for (; units->suffix; units++) {
        if (g_ascii_strcasecmp(rest, units->suffix) == 0) {
            *value = number * units->scale;
            return true;
        }
    }
    return false;
}

static bool read_size(const char *text, SizeRange *size) {
    int32_t pair[2];
    uint64_t side = 0;
    if (read_pair(text, "x", 1, pair))
        *size = (SizeRange){pair[0], pair[0], pair[1], pair[1]};
    else if (read_pair(text, "..", 1, pair) && pair[0] <= pair[1])
        *size = (SizeRange){pair[0], pair[1], pair[0], pair[1]};
    else if (read_whole(text, 1, INT32_MAX, &side))
        *size = (SizeRange){(int32_t)side, (int32_t)side, (int32_t)side, (int32_t)side};
    else
        return false;
    return true;
}

/* Returns NULL, or what the text should have been. */
static const char *read_value(ValueKind kind, const char *text, void *value) {
    static const Unit times[] = {{"", 1}, {"s", 1}, {"ms", 1e-3}, {"m", 60}, {"h", 3600}, {0}};
    static const Unit sizes[] = {{"", 1},      {"m", 1},          {"mb", 1},          {"g", 1024},
                                 {"gb", 1024}, {"k", 1.0 / 1024}, {"kb", 1.0 / 1024}, {0}};
    static const Unit percents[] = {{"", 1}, {"%", 1}, {0}};
    int32_t pair[2];
    switch (kind) {
    case VALUE_WHOLE:
        return read_whole(text, 0, UINT64_MAX, value) ? NULL : "a whole number";
    case VALUE_POSITIVE:
        return read_whole(text, 1, INT64_MAX, value) ? NULL : "a whole number above 0";
    case VALUE_SECONDS:
        return read_measure(text, times, false, value) ? NULL
                                                       : "a time above 0, such as 2.5 or 10m";
    case VALUE_MEGABYTES:
        return read_measure(text, sizes, false, value) ? NULL : "megabytes above 0, such as 64";
    case VALUE_PERCENT:
        return read_measure(text, percents, true, value) ? NULL : "a percentage, such as 2.5";
    case VALUE_SIZE:
        return read_size(text, value) ? NULL : "N, WxH or A..B, from 1 up and with A at most B";
    case VALUE_POINT:
        if (!read_pair(text, ",", 0, pair))
            return "a column and a row, such as 3,0";
        *(Point *)value = (Point){pair[0], pair[1]};
        return NULL;
    case VALUE_SHARD:
        if (!read_pair(text, "/", 0, pair) || pair[0] >= pair[1])
            return "K/N with K from 0 to N-1";
        *(Shard *)value = (Shard){(uint32_t)pair[0], (uint32_t)pair[1]};
        return NULL;
    default:
        *(const char **)value = text;
        return kind == VALUE_FILE && !*text ? "a path" : NULL;
    }
}

bool value_parse(const Option *option, const char *text, Options *options, GError **error) {
    if (option->choices && !g_strv_contains(option->choices, text)) {
        error_unknown_name(error, option->name, text, option->choices);
        return false;
    }
    void *value = (char *)options + option->offset;
    const char *wanted = read_value(option->kind, text, value);
    if (wanted)
        return fail_input(error, "--%s takes %s, not '%s'", option->name, wanted, text);
    const SizeRange *size = value;
    if (option->kind == VALUE_SIZE && !grid_size_is_allowed(size->max_width, size->max_height))
        return fail_input(error, "--%s %s is past the limit of 65,535 a side and 2^28 squares",
                          option->name, text);
    return true;
}
