#include "core/formats/lines.h"
#include "core/formats/picture/picture.h"

#include <png.h>
#include <string.h>

/* All that must outlive libpng's longjmp. */
typedef struct {
    const Source *source;
    GError **error;
    size_t position;
    png_structp png;
    png_infop info;
    uint8_t *pixels; /* one row */
    bool is_indexed;
    bool is_light[256]; /* by index or grey level */
    uint32_t scale;
    Grid grid;
    GArray *markers;
} Reader;

static bool recognize(const char *head, size_t length) {
    return length >= 4 && png_sig_cmp((png_const_bytep)head, 0, 4) == 0;
}

static void take_bytes(png_structp png, png_bytep bytes, size_t count) {
    Reader *reader = png_get_io_ptr(png);
    if (count > reader->source->length - reader->position)
        png_error(png, "the file ends too early");
    memcpy(bytes, reader->source->bytes + reader->position, count);
    reader->position += count;
    /* libpng would take a chunk's length on trust, and ask for that much memory. */
    if (png_get_io_state(png) & PNG_IO_CHUNK_HDR &&
        png_get_uint_32(bytes) > reader->source->length - reader->position)
        png_error(png, "the file ends too early");
}

static void on_error(png_structp png, png_const_charp message) {
    const Reader *reader = png_get_error_ptr(png);
    source_error(reader->error, reader->source, 0, "the PNG is damaged: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED png_const_charp message) {
}

/* Whether a colour is lighter than mid-grey, seen on white paper. */
static bool is_light(unsigned red, unsigned green, unsigned blue, unsigned alpha) {
    const unsigned darkness = 255000 - (299 * red + 587 * green + 114 * blue);
    return darkness * alpha < 127500 * 255;
}

/* Up to 8 bits a pixel are looked up in a table; everything else becomes RGBA. */
static void choose_pixel_form(Reader *reader) {
    png_structp png = reader->png;
    const int type = png_get_color_type(png, reader->info);
    const int depth = png_get_bit_depth(png, reader->info);
    reader->is_indexed =
        type == PNG_COLOR_TYPE_PALETTE || (type == PNG_COLOR_TYPE_GRAY && depth <= 8);
    if (!reader->is_indexed) {
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
        return;
    }
    png_set_packing(png);
    png_set_check_for_invalid_index(png, 0); /* the table covers them all */
    png_colorp palette = NULL;
    png_bytep alphas = NULL;
    png_color_16p clear = NULL;
    int colours = 0, alpha_count = 0;
    png_get_PLTE(png, reader->info, &palette, &colours);
    png_get_tRNS(png, reader->info, &alphas, &alpha_count, &clear);
    for (int i = 0; i < 1 << depth; i++) {
        if (type == PNG_COLOR_TYPE_GRAY)
            reader->is_light[i] = i >= 1 << (depth - 1) || (clear && clear->gray == i);
        else if (i < colours)
            reader->is_light[i] = is_light(palette[i].red, palette[i].green, palette[i].blue,
                                           i < alpha_count ? alphas[i] : 255);
    }
}

/* A note that no longer fits the picture, as after cropping, is passed over. */
static void read_note(Reader *reader, Slice note, int64_t width, int64_t height) {
    int32_t columns = 0, rows = 0, scale = 0;
    if (!slice_to_whole(slice_take_first(&note), &columns) ||
        !slice_to_whole(slice_take_first(&note), &rows) ||
        !slice_to_whole(slice_take_first(&note), &scale) || (int64_t)columns * scale != width ||
        (int64_t)rows * scale != height)
        return;
    reader->scale = (uint32_t)scale;
    for (Point at; slice_to_whole(slice_take_first(&note), &at.x) &&
                   slice_to_whole(slice_take_first(&note), &at.y);)
        g_array_append_val(reader->markers, at);
}

static void read_pass(Reader *reader, int pass, bool is_interlaced) {
    const uint32_t scale = reader->scale;
    const uint32_t width = (uint32_t)reader->grid.width * scale;
    const uint32_t height = (uint32_t)reader->grid.height * scale;
    const uint32_t first_x = is_interlaced ? (uint32_t)PNG_PASS_START_COL(pass) : 0;
    const uint32_t first_y = is_interlaced ? (uint32_t)PNG_PASS_START_ROW(pass) : 0;
    const uint32_t step_x = is_interlaced ? 1U << PNG_PASS_COL_SHIFT(pass) : 1;
    const uint32_t step_y = is_interlaced ? 1U << PNG_PASS_ROW_SHIFT(pass) : 1;
    for (uint32_t y = first_y; y < height && first_x < width; y += step_y) {
        png_read_row(reader->png, reader->pixels, NULL);
        if (y % scale)
            continue;
        uint64_t *row = grid_row(&reader->grid, (int32_t)(y / scale));
        const uint8_t *pixel = reader->pixels;
        for (uint32_t x = first_x; x < width; x += step_x, pixel += reader->is_indexed ? 1 : 4) {
            if (scale > 1 && x % scale)
                continue;
            const uint32_t column = scale > 1 ? x / scale : x;
            const bool light = reader->is_indexed
                                   ? reader->is_light[*pixel]
                                   : is_light(pixel[0], pixel[1], pixel[2], pixel[3]);
            row[column / 64] |= (uint64_t)light << column % 64;
        }
    }
}

static bool read_grid(Reader *reader, Batch *batch) {
    enum { DEFLATE_BEST_RATIO = 1032, MOST_CHUNKS = 64 };
    png_structp png = reader->png;
    png_set_read_fn(png, reader, take_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_chunk_cache_max(png, MOST_CHUNKS);
    png_read_info(png, reader->info);
    const int64_t width = png_get_image_width(png, reader->info);
    const int64_t height = png_get_image_height(png, reader->info);
    if (!source_check_size(reader->source, 0, width, height, reader->error))
        return false;
    if (png_get_rowbytes(png, reader->info) * (size_t)height / DEFLATE_BEST_RATIO >
        reader->source->length)
        png_error(png, "its header promises more pixels than the file holds");

    png_textp texts = NULL;
    for (int i = png_get_text(png, reader->info, &texts, NULL); i-- > 0;)
        if (strcmp(texts[i].key, PICTURE_NOTE) == 0)
            read_note(reader, (Slice){texts[i].text, texts[i].text_length}, width, height);
    choose_pixel_form(reader);
    png_read_update_info(png, reader->info);
    reader->pixels = g_malloc(png_get_rowbytes(png, reader->info));
    reader->grid =
        source_new_grid(batch, (int32_t)(width / reader->scale), (int32_t)(height / reader->scale));
    const bool is_interlaced = png_get_interlace_type(png, reader->info) == PNG_INTERLACE_ADAM7;
    for (int pass = 0; pass < (is_interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); pass++)
        read_pass(reader, pass, is_interlaced);
    return true;
}

static bool read_guarded(Reader *reader, Batch *batch) {
    if (setjmp(png_jmpbuf(reader->png)))
        return false;
    return read_grid(reader, batch);
}

/* Finds the first square of a row's gap, if it has just one. */
static bool find_gap(const Grid *grid, int32_t y, Point *gap) {
    int gaps = 0;
    for (Point at = {0, y}; at.x < grid->width; at.x++) {
        if (grid_is_floor(grid, at) && !grid_is_floor(grid, point_step(at, WEST))) {
            *gap = at;
            gaps++;
        }
    }
    return gaps == 1;
}

static bool note_has_markers(const Reader *reader) {
    for (guint i = 0; i < reader->markers->len; i++) {
        const Point at = g_array_index(reader->markers, Point, i);
        if (!grid_contains(&reader->grid, at) || !grid_is_floor(&reader->grid, at))
            return false;
    }
    return reader->markers->len > 0;
}

static bool add_case(const Reader *reader, Batch *batch, GError **error) {
    const Grid *grid = &reader->grid;
    Point top, bottom;
    Markers markers = {.why_none = "the top and the bottom row need a single gap each"};
    if (note_has_markers(reader)) {
        markers.start = &g_array_index(reader->markers, Point, 0);
        markers.goals = markers.start + 1;
        markers.goal_count = reader->markers->len - 1;
    } else if (grid->height > 1) {
        markers.start = find_gap(grid, 0, &top) ? &top : NULL;
        markers.goals = &bottom;
        markers.goal_count = find_gap(grid, grid->height - 1, &bottom);
    }
    return source_add_case(reader->source, *grid, &markers, batch, error);
}

static bool parse(const Source *source, Batch *batch, GError **error) {
    g_autoptr(GArray) markers = g_array_new(FALSE, FALSE, sizeof(Point));
    Reader reader = {.source = source, .error = error, .scale = 1, .markers = markers};
    reader.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
    reader.info = png_create_info_struct(reader.png);
    const bool is_read = reader.info ? read_guarded(&reader, batch)
                                     : fail_surroundings(error, "libpng could not start");
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    g_free(reader.pixels);
    return is_read && add_case(&reader, batch, error);
}

const Format picture_format = {recognize, parse, "shortest", .lacks_markers = false};
