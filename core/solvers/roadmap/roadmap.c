/*
 * A query climbs from the start through the contracted nodes, noting its cost at each. Then A* from
 * the goals climbs likewise, and crosses the core, until no better meeting can be.
 */
#include "core/solvers/roadmap/roadmap.h"

#include "core/solvers/roadmap/graph.h"

/* What one query knows of a node. */
typedef struct {
    uint64_t query;
    uint64_t to_start, from_goal;
    uint64_t estimate; /* of the way to the start, once `from_goal` is known */
} Label;

typedef struct {
    Corners corners;
    Graph graph;
    Label *labels;
    Links links;
    Heap heap;
    Arena *scratch;

    uint64_t query;
    Point start;
    bool start_reaches_core;
    uint64_t start_landmarks[MOST_LANDMARKS];
    uint64_t best;
} Roadmap;

static inline Label *label_of(Roadmap *map, uint32_t node) {
    Label *label = &map->labels[node];
    if (label->query != map->query)
        *label = (Label){map->query, COST_NONE, COST_NONE, 0};
    return label;
}

static void climb_to(Roadmap *map, uint32_t node, uint64_t cost) {
    Label *label = label_of(map, node);
    if (cost >= label->to_start)
        return;
    label->to_start = cost;
    if (map->graph.nodes[node].is_contracted) {
        heap_push(&map->heap, cost, node);
        return;
    }
    map->start_reaches_core = true;
    const uint64_t *landmarks = graph_landmarks(&map->graph, node);
    for (uint32_t i = 0; i < map->graph.landmark_count; i++)
        map->start_landmarks[i] = MIN(map->start_landmarks[i], cost + landmarks[i]);
}

static void climb_from_start(Roadmap *map) {
    map->start_reaches_core = false;
    for (uint32_t i = 0; i < map->graph.landmark_count; i++)
        map->start_landmarks[i] = COST_NONE;
    corners_attach(&map->corners, map->start, &map->links, map->scratch);
    for (size_t i = 0; i < map->links.count; i++)
        climb_to(map, map->links.items[i].to, map->links.items[i].cost);
    while (map->heap.count) {
        const HeapEntry entry = heap_pop(&map->heap);
        const uint32_t node = (uint32_t)entry.item;
        const Link *links = graph_links(&map->graph, node);
        for (uint32_t i = 0; i < map->graph.nodes[node].degree; i++)
            climb_to(map, links[i].to, entry.key + links[i].cost);
    }
}

/* It is at least COST_NONE / 2 where the start is known to be out of reach. */
static inline uint64_t estimate(const Roadmap *map, uint32_t node) {
    if (map->graph.nodes[node].is_contracted)
        return 0;
    if (!map->start_reaches_core)
        return COST_NONE;
    int64_t most =
        (int64_t)metric_distance(map->corners.metric, map->graph.nodes[node].at, map->start);
    const uint64_t *landmarks = graph_landmarks(&map->graph, node);
    for (uint32_t i = 0; i < map->graph.landmark_count; i++) {
        const int64_t gap = llabs((int64_t)(landmarks[i] - map->start_landmarks[i]));
        most = MAX(most, gap);
    }
    return (uint64_t)most;
}

static inline void relax(Roadmap *map, uint32_t node, uint64_t cost) {
    Label *label = label_of(map, node);
    if (cost >= label->from_goal)
        return;
    if (label->from_goal == COST_NONE)
        label->estimate = estimate(map, node);
    label->from_goal = cost;
    map->best = MIN(map->best, cost + label->to_start);
    /* The high bits of the estimate break ties towards the start. */
    const uint64_t nearness = label->estimate
                                  << __builtin_clzll(map->corners.metric.straight << 28) &
                              ~(uint64_t)UINT32_MAX;
    if (cost + label->estimate >= map->best)
        return;
    const Link *links = graph_links(&map->graph, node);
    __builtin_prefetch(links);
    __builtin_prefetch(links + 4);
    heap_push(&map->heap, cost + label->estimate, nearness | node);
}

static void enter_from(Roadmap *map, Point goal) {
    const uint64_t least = metric_distance(map->corners.metric, goal, map->start);
    if (least >= map->best)
        return;
    /* No link stands for a route that passes no corner. */
    if (lines_in_sight(&map->corners.floor, goal, map->start)) {
        map->best = least;
        return;
    }
    corners_attach(&map->corners, goal, &map->links, map->scratch);
    for (size_t i = 0; i < map->links.count; i++)
        relax(map, map->links.items[i].to, map->links.items[i].cost);
}

static uint64_t least_cost(Roadmap *map, const Case *maze) {
    map->query++;
    map->start = case_start(maze);
    map->best = COST_NONE / 2;
    map->heap.count = 0;
    climb_from_start(map);
    for (uint32_t goal = 1; goal < maze->marker_count; goal++)
        enter_from(map, maze->markers[goal]);
    while (map->heap.count && map->heap.entries[0].key < map->best) {
        const HeapEntry entry = heap_pop(&map->heap);
        const uint32_t node = (uint32_t)entry.item;
        const uint64_t cost = map->labels[node].from_goal;
        if (entry.key != cost + map->labels[node].estimate)
            continue;
        const Link *link = graph_links(&map->graph, node);
        for (const Link *end = link + map->graph.nodes[node].degree; link < end; link++)
            relax(map, link->to, cost + link->cost);
    }
    return map->best < COST_NONE / 2 ? map->best : COST_NONE;
}

/* Each costs a search of the whole core, and saves less than the one before. */
static uint32_t landmarks_for(size_t queries) {
    uint32_t count = 0;
    while (count < MOST_LANDMARKS && 12 * (count + 1) * (count + 2) <= queries)
        count++;
    return count;
}

static bool prepare(Roadmap *map, const RoadmapPlan *plan, const Grid *grid, size_t queries) {
    /* With its links, labels and landmarks a node takes about 300 bytes. */
    enum { MOST_NODES = 1 << 21 };
    map->corners = corners_find(grid, plan->metric, map->scratch);
    if (map->corners.count > MOST_NODES ||
        !corners_connect(&map->corners, &map->graph, map->scratch))
        return false;
    graph_contract(&map->graph, map->scratch);
    if (map->graph.core_count > plan->most_core)
        return false;
    graph_place_landmarks(&map->graph, landmarks_for(queries), map->scratch);
    const size_t bytes = map->graph.node_count * sizeof(Label);
    map->labels = memset(arena_take(map->scratch, bytes), 0, bytes);
    map->links = links_new(map->scratch);
    map->heap = heap_new(map->scratch);
    return true;
}

bool roadmap_solve(const RoadmapPlan *plan, const Case *cases, size_t count, Answer *answers,
                   Arena *scratch) {
    const ArenaMark mark = arena_mark(scratch);
    Roadmap map = {.scratch = scratch};
    const bool is_ready = prepare(&map, plan, &cases->grid, count);
    for (size_t i = 0; is_ready && i < count; i++)
        answers[i] = metric_answer(plan->metric, least_cost(&map, &cases[i]));
    arena_rewind(scratch, mark);
    return is_ready;
}
