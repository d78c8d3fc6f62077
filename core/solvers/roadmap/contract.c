/*
 * Takes out every node with one or two links, joining its two neighbours. No two neighbours go in
 * the same round, so even a perfect maze is only a few dozen rounds deep.
 */
#include "core/solvers/roadmap/graph.h"

static Link *find_link(const Graph *graph, uint32_t from, uint32_t to) {
    Link *links = graph_links(graph, from);
    for (uint32_t i = 0; i < graph->nodes[from].degree; i++)
        if (links[i].to == to)
            return &links[i];
    return NULL;
}

static void remove_link(Graph *graph, uint32_t from, uint32_t to) {
    Link *link = find_link(graph, from, to);
    *link = graph_links(graph, from)[--graph->nodes[from].degree];
}

/* There is room, since a link of the node has just been removed. */
static void add_shortcut(Graph *graph, Link shortcut) {
    Link *known = find_link(graph, shortcut.from, shortcut.to);
    if (known)
        known->cost = MIN(known->cost, shortcut.cost);
    else
        graph_links(graph, shortcut.from)[graph->nodes[shortcut.from].degree++] = shortcut;
}

static void contract(Graph *graph, uint32_t node, uint32_t *busy_in, uint32_t round) {
    const Link *links = graph_links(graph, node);
    const uint32_t degree = graph->nodes[node].degree;
    graph->nodes[node].is_contracted = true;
    for (uint32_t i = 0; i < degree; i++) {
        busy_in[links[i].to] = round;
        remove_link(graph, links[i].to, node);
        if (degree == 2)
            add_shortcut(graph,
                         (Link){links[0].cost + links[1].cost, links[i].to, links[1 - i].to});
    }
}

void graph_contract(Graph *graph, Arena *arena) {
    uint32_t *core = graph->core = arena_array(arena, uint32_t, graph->node_count);
    uint32_t *busy_in = arena_array(arena, uint32_t, graph->node_count);
    for (uint32_t node = 0; node < graph->node_count; node++) {
        core[node] = node;
        busy_in[node] = 0;
    }
    graph->core_count = graph->node_count;
    /* A round that takes out only a few nodes is the last, which keeps the whole linear. */
    for (uint32_t round = 1, before = UINT32_MAX; graph->core_count < before - before / 64;
         round++) {
        before = graph->core_count;
        graph->core_count = 0;
        for (uint32_t i = 0; i < before; i++) {
            if (graph->nodes[core[i]].degree <= 2 && busy_in[core[i]] != round)
                contract(graph, core[i], busy_in, round);
            else
                core[graph->core_count++] = core[i];
        }
    }
}
