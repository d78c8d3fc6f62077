/* The only path weaves across every border between words of bits, or lanes of a vector. */
#include "gen/carve/texture.h"
#include "gen/family.h"

typedef struct {
    Plot *plot;
    bool is_transposed; /* the borders are between rows */
    Point corner, at;   /* as if they were between columns */
} Pen;

static Point on_plot(const Pen *pen, Point at) {
    return pen->is_transposed ? (Point){at.y, at.x} : at;
}

static void draw_to(Pen *pen, int32_t x, int32_t y) {
    const Point to = {MIN(x, pen->corner.x), CLAMP(y, 0, pen->corner.y)};
    texture_line(&pen->plot->grid, on_plot(pen, pen->at), on_plot(pen, to));
    pen->at = to;
}

/* From one end of a border to the other, in the two columns before it and the two after. */
static void weave(Pen *pen, int32_t border) {
    Random *random = pen->plot->random;
    const int32_t step = pen->at.y == 0 ? 1 : -1, end = pen->corner.y - pen->at.y;
    for (bool is_before = true; pen->at.y != end; is_before = !is_before) {
        const int32_t further = random_percent(random, 25);
        draw_to(pen, is_before ? border - 1 - further : border + further, pen->at.y);
        const int32_t y = pen->at.y + step * random_between(random, 2, 5);
        draw_to(pen, pen->at.x, y + step == end ? end : y);
    }
}

static void carve(Plot *plot) {
    Pen pen = {.plot = plot, .is_transposed = random_percent(plot->random, 35)};
    pen.corner = on_plot(&pen, plot_corner(plot));
    int32_t pitch = 8 << random_below(plot->random, 4);
    while (pitch > 8 && pitch > pen.corner.x + 1)
        pitch /= 2;
    draw_to(&pen, 0, 0);
    for (int32_t border = pitch - plot->origin.x; border <= pen.corner.x + 1; border += pitch)
        weave(&pen, border);
    if (pen.corner.x + 1 < pitch - plot->origin.x) /* too narrow to have one */
        weave(&pen, MAX(pen.corner.x, 2));
    draw_to(&pen, pen.corner.x, pen.at.y);
    const Point ends[2] = {{0, 0}, on_plot(&pen, pen.at)};
    const uint32_t first = random_below(plot->random, 2);
    plot_set_ends(plot, ends[first], ends[1 - first]);
}

const Family word_borders_family = {
    .name = "word-borders",
    .description = "a corridor that weaves along columns or rows 63, 64, 65, 128 and the like",
    .kind = FAMILY_ADVERSARIAL,
    .carve = carve,
};
