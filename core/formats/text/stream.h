/*
 * Reads the judge's text piece by piece, in memory that does not grow with the file. Pieces are
 * taken in order, parsed on any thread, and accepted in order.
 */
#pragma once

#include "core/formats/format.h"

/* Stays near a core from reading to parsing, yet gives a solver many small cases at once. */
enum { TEXT_PIECE_BYTES = 512 << 10 };

typedef struct TextStream TextStream;
typedef struct TextPiece TextPiece;

/* Adds every case of a text in memory to the batch. */
bool text_parse_source(const Source *source, Batch *batch, GError **error);

/* The text is the source's bytes, then the rest of the `descriptor` that they came from, or -1. */
TextStream *text_stream_new(const Source *source, int descriptor, size_t piece_bytes);
void text_stream_free(TextStream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TextStream, text_stream_free)

/* Adds every case of a new stream to the batch. */
bool text_stream_load(TextStream *stream, Batch *batch, GError **error);

/* A piece can be used again once accepted. None may be freed while the stream is being read. */
TextPiece *text_piece_new(TextStream *stream);
void text_piece_free(TextPiece *piece);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TextPiece, text_piece_free)

/*
 * Takes the next piece, whose cases go to `batch`, and returns whether another follows. A piece of
 * a file is mostly not read yet. One of a pipe is read and parsed here.
 */
bool text_piece_take(TextPiece *piece, Batch *batch);

/* About how long a piece is that has just been taken. */
size_t text_piece_bytes(const TextPiece *piece);

/* Whether all is well so far. If not, text_piece_accept() says why. */
bool text_piece_parse(TextPiece *piece, Arena *scratch);

/* Checks the piece against the count of cases, and gives its cases their lines in the file. */
bool text_piece_accept(TextPiece *piece, GError **error);
