/* A whole text: how it opens, where it is cut into pieces, and how many cases it holds. */
#include "core/formats/text.h"
#include "core/formats/text/parser.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

TextStream *text_stream_new(const Source *source, int descriptor, size_t piece_bytes) {
    const Layout *layout = &source->problem->layout;
    TextStream *stream = g_new(TextStream, 1);
    *stream = (TextStream){.source = *source,
                           .letter_count = (uint32_t)strlen(layout->markers),
                           .piece_bytes = piece_bytes,
                           .head = {source->bytes, source->length},
                           .descriptor = descriptor,
                           .count = layout->counted ? NO_COUNT : 1};
    /* Lower case stands for upper case, unless the layout has a use of its own for it. */
    for (uint32_t i = 0; i < stream->letter_count; i++)
        stream->marker_of[(uint8_t)g_ascii_tolower(layout->markers[i])] = (uint8_t)(i + 1);
    for (uint32_t i = 0; i < stream->letter_count; i++)
        stream->marker_of[(uint8_t)layout->markers[i]] = (uint8_t)(i + 1);
    stream->marker_of[(uint8_t)layout->wall] = stream->marker_of[(uint8_t)layout->floor] = 0;
    return stream;
}

void text_stream_free(TextStream *stream) {
    g_free(stream);
}

TextPiece *text_piece_new(TextStream *stream) {
    TextPiece *piece = g_new(TextPiece, 1);
    *piece = (TextPiece){
        .stream = stream,
        .buffer = memory_take(stream->piece_bytes + TEXT_PADDING),
        .ending = {GUINT64_TO_LE('\n'), GUINT64_TO_LE(0xff), 1},
        .markers = g_array_new(false, false, sizeof(Point)),
    };
    return piece;
}

void text_piece_free(TextPiece *piece) {
    free(piece->buffer);
    g_array_unref(piece->markers);
    g_free(piece->fault);
    g_free(piece);
}

static bool check_encoding(TextPiece *piece) {
    const char *text = piece->buffer;
    if (piece->filled >= 2 &&
        (!memcmp(text, "\xff\xfe", 2) || !memcmp(text, "\xfe\xff", 2) || !text[0] != !text[1]))
        return fail_piece(piece, 1, "the file is UTF-16, or not text; save it as UTF-8");
    if (piece->lines.rest.length)
        piece->lines = lines_open(text, piece->lines.rest.length);
    return true;
}

/*
 * Takes the number that the text opens with as its count. Where a size line is one number too,
 * it is the count only if no row follows; if one does, the first case is parsed.
 */
static void take_count(TextPiece *piece, int64_t number) {
    TextStream *stream = piece->stream;
    Slice line;
    piece_next_line(piece, &line);
    const uint32_t number_line = piece->lines.number;
    const bool has_more = piece_peek_line(piece, &line);
    const bool is_row_next =
        has_more && is_square(stream, *line.start) && !is_size_line(stream, line);
    if (is_row_next && stream->source.problem->layout.header == HEADER_SIDE) {
        piece_parse_grid(piece, number, number, number_line);
        return;
    }
    stream->count = number;
    stream->count_line = number_line;
    /* Where digits are squares, the number itself could be a row. */
    if (is_row_next && number == 1 && !is_square(stream, '1'))
        piece_parse_bare_grid(piece, line.length);
}

static void parse_opening(TextPiece *piece) {
    const TextStream *stream = piece->stream;
    Slice line;
    int64_t number = 0;
    if (!check_encoding(piece))
        return;
    if (!piece_peek_line(piece, &line))
        piece_set_fault(piece, 1, "the file is empty");
    else if (stream->source.problem->layout.counted && line_read_numbers(line, 1, &number))
        take_count(piece, number);
    else if (is_square(stream, *line.start) && !is_size_line(stream, line))
        piece_parse_bare_grid(piece, line.length);
}

/* The start of the buffer's last size line, other than its first line, or NULL. */
static const char *find_cut(const TextPiece *piece) {
    const Slice rest = piece->lines.rest;
    if (piece->stream->source.problem->layout.header == HEADER_SIDE)
        return NULL; /* a row of digits would pass for one */
    /* The line before is most likely a row of the same length. A size line may be missed. */
    size_t length = 0;
    for (const char *end = rest.start + rest.length; end > rest.start;) {
        const size_t room = (size_t)(end - 1 - rest.start);
        const char *before = length && length <= room && *(end - 1 - length) == '\n'
                                 ? end - 1 - length
                                 : memrchr(rest.start, '\n', room);
        if (!before)
            break;
        length = (size_t)(end - before - 1);
        const bool may_be_size = g_ascii_isdigit(before[1]) || g_ascii_isspace(before[1]);
        if (may_be_size && is_size_line(piece->stream, slice_trim((Slice){before + 1, length})))
            return before + 1;
        end = before + 1;
    }
    return NULL;
}

/* Parses while it reads, up to the first size line after the buffer that it started with. */
static void parse_reading_on(TextPiece *piece) {
    Slice line;
    while (piece_peek_line(piece, &line)) {
        if (piece->has_read_on && is_size_line(piece->stream, line))
            return;
        if (!piece_next_line(piece, &line) || !piece_parse_case(piece, line))
            return;
    }
}

bool text_piece_take(TextPiece *piece, Batch *batch) {
    TextStream *stream = piece->stream;
    piece->batch = batch;
    piece->first_case = batch->count;
    piece->lines.number = 0;
    piece_fill(piece, stream->carried);
    if (!stream->has_begun)
        parse_opening(piece);
    stream->has_begun = true;
    piece->has_read_on = false;

    piece->is_last = !piece->reads_on;
    if (!piece->is_last && !piece->fault) {
        const char *cut = find_cut(piece);
        if (!cut) {
            parse_reading_on(piece);
            cut = piece->lines.rest.start;
        }
        stream->carried = (Slice){cut, (size_t)(piece->buffer + piece->filled - cut)};
        piece->is_last = stream->has_ended && !stream->carried.length;
        piece->lines.rest.length = (size_t)(cut - piece->lines.rest.start);
        piece->reads_on = false;
    }
    return !piece->is_last && !piece->fault;
}

bool text_piece_parse(TextPiece *piece) {
    for (Slice line; !piece->fault && piece_next_line(piece, &line);)
        piece_parse_case(piece, line);
    return !piece->fault;
}

static void check_count(TextPiece *piece) {
    const TextStream *stream = piece->stream;
    const uint64_t count = (uint64_t)stream->count;
    const uint64_t found = stream->cases_accepted + piece->batch->count - piece->first_case;
    if (found > count) {
        const Case *extra =
            &piece->batch->cases[piece->first_case + count - stream->cases_accepted];
        g_clear_pointer(&piece->fault, g_free); /* which lies further on */
        if (stream->count_line)
            piece_set_fault(piece, extra->origin.line, "more cases than the count of %" PRIu64,
                            count);
        else
            piece_set_fault(piece, extra->origin.line, "a second case, but a file of %s holds one",
                            stream->source.problem->name);
    } else if (found < count && piece->is_last) {
        piece_set_fault(piece, piece->lines.number,
                        "fewer cases than the count of %" PRIu64 ": the file ends after %" PRIu64,
                        count, found);
    }
}

bool text_piece_accept(TextPiece *piece, GError **error) {
    TextStream *stream = piece->stream;
    if (stream->count != NO_COUNT)
        check_count(piece);
    if (piece->fault)
        return fail_input(error, "%s:%" PRIu64 ": %s", stream->source.path,
                          stream->lines_accepted + piece->fault_line, piece->fault);
    for (size_t i = piece->first_case; i < piece->batch->count; i++) {
        uint32_t *line = &piece->batch->cases[i].origin.line;
        *line = (uint32_t)MIN(stream->lines_accepted + *line, UINT32_MAX);
    }
    stream->cases_accepted += piece->batch->count - piece->first_case;
    stream->lines_accepted += piece->lines.number;
    return true;
}

bool text_stream_load(TextStream *stream, Batch *batch, GError **error) {
    g_autoptr(TextPiece) piece = text_piece_new(stream);
    for (bool has_more = true; has_more;) {
        has_more = text_piece_take(piece, batch);
        text_piece_parse(piece);
        if (!text_piece_accept(piece, error))
            return false;
    }
    return true;
}

bool text_parse_source(const Source *source, Batch *batch, GError **error) {
    g_autoptr(TextStream) stream =
        text_stream_new(source, -1, MIN(source->length + 1, TEXT_PIECE_BYTES));
    return text_stream_load(stream, batch, error);
}

bool text_parse(const Problem *problem, const char *name, const char *bytes, size_t length,
                Batch *batch, GError **error) {
    const Source source = {problem, name, bytes, length, &(InputSettings){0}};
    return text_parse_source(&source, batch, error);
}
