#include "results/report/speed.h"

#include "results/excerpt.h"
#include "results/sql/speed.sql.h"
#include "results/store/filter.h"

enum { COLOURS = 12, POINTS_ON_THE_PAGE = 28000, FEWEST_POINTS = 12, MOST_POINTS = 150 };

static Statement open_part(const Speed *speed, const char *part) {
    return filter_open_on_series(speed->page->database, script_part(embedded_speed_sql, part),
                                 &(QueryFilter){.problem = speed->problem});
}

Panels panels_open(const Speed *speed, const char *part) {
    Panels panels = {.row = open_part(speed, part)};
    panels.has_row = statement_next(&panels.row);
    return panels;
}

void panels_close(Panels *panels, const Speed *speed) {
    if (panels->has_row)
        page_add(speed->page,
                 "<p class=\"note\">These are the first %d; <code>mazelab query</code> has the "
                 "rest.</p>\n",
                 SPEED_MOST_PANELS);
    statement_close(&panels->row);
}

bool panels_remain(const Panels *panels) {
    return panels->has_row && row_whole(&panels->row, "panel") <= SPEED_MOST_PANELS;
}

bool panels_next_row(Panels *panels) {
    const int64_t panel = row_whole(&panels->row, "panel");
    panels->has_row = statement_next(&panels->row);
    return panels->has_row && row_whole(&panels->row, "panel") == panel;
}

unsigned speed_solver(const Speed *speed, const Statement *row) {
    guint place = 0;
    g_ptr_array_find_with_equal_func(speed->solvers, row_text(row, "solver"), g_str_equal, &place);
    return place;
}

unsigned speed_colour(unsigned solver) {
    return solver % COLOURS;
}

const char *speed_size(const Speed *speed, const Statement *row) {
    return page_keep(speed->page,
                     g_strdup_printf("%.0f×%.0f", row_real(row, "width"), row_real(row, "height")));
}

const char *speed_with_machine(const Speed *speed, const Statement *row, const char *text) {
    Page *page = speed->page;
    return !speed->names_machines
               ? text
               : page_keep(page, g_strdup_printf("%s%son %s, %s", text, *text ? " " : "",
                                                 page_name(page, row, "host"),
                                                 page_name(page, row, "cpu")));
}

static void add_legend(const Speed *speed) {
    page_add(speed->page, "<div class=\"legend\">");
    for (guint i = 0; i < speed->solvers->len; i++) {
        g_autofree char *name = excerpt(speed->solvers->pdata[i], PAGE_LONGEST_NAME);
        page_add(speed->page, "<button class=\"key c%u\" aria-pressed=\"false\">%s</button>",
                 speed_colour(i), name);
    }
    page_add(speed->page, "</div>\n");
}

static void add_problem(Page *page, const Statement *problem) {
    g_autoptr(GPtrArray) solvers = g_ptr_array_new_with_free_func(g_free);
    const int64_t share = POINTS_ON_THE_PAGE / MAX(row_whole(problem, "series"), 1);
    const Speed speed = {page, row_text(problem, "problem"), solvers,
                         row_whole(problem, "machines") > 1,
                         (size_t)CLAMP(share, FEWEST_POINTS, MOST_POINTS)};
    g_auto(Statement) row = open_part(&speed, "solvers");
    while (statement_next(&row))
        g_ptr_array_add(solvers, g_strdup(row_text(&row, "solver")));
    if (solvers->len == 0)
        return;

    page_add(page, "<section class=\"problem\">\n<h2>%s</h2>\n",
             page_name(page, problem, "problem"));
    speed_add_fastest(&speed);
    add_legend(&speed);
    speed_add_scaling(&speed);
    speed_add_history(&speed);
    page_add(page, "</section>\n");
}

void page_add_speed(Page *page) {
    g_auto(Statement) problem =
        statement_open(page->database, embedded_speed_sql, "problems", NULL);
    const size_t length = page->html->len;
    while (statement_next(&problem))
        add_problem(page, &problem);
    if (page->html->len == length)
        page_add(page, "<h2>Speed</h2>\n<p class=\"note\">Nothing has been timed yet: "
                       "<code>mazelab bench</code> does that.</p>\n");
}
