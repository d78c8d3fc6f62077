/*
 * A query climbs from the start through the contracted nodes, noting its cost at each. Then A* from
 * the goals climbs likewise, and crosses the core, until no better meeting can be.
 */
#include "core/solvers/roadmap/roadmap.h"

#include "core/solvers/roadmap/graph.h"

/* What one query knows of a node. */
typedef struct {
    uint64_t to_start, from_goal;
    uint64_t estimate; /* of the way to the start, once `from_goal` is known */
} Label;

static const Label unknown = {COST_NONE, COST_NONE, 0};

typedef struct {
    Corners corners;
    Graph graph;
    Label *labels;
    Links links;
    Buckets queue;
    Arena *scratch;

    uint32_t *labelled; /* the nodes that this query knows of, at most twice each */
    size_t labelled_count;
    Point start;
    bool start_reaches_core;
    uint64_t start_landmarks[MOST_LANDMARKS];
    uint64_t best;
} Roadmap;

static void climb_to(Roadmap *map, uint32_t node, uint64_t cost) {
    Label *label = &map->labels[node];
    if (cost >= label->to_start)
        return;
    if (label->to_start == COST_NONE)
        map->labelled[map->labelled_count++] = node;
    label->to_start = cost;
    if (map->graph.nodes[node].is_contracted) {
        buckets_push(&map->queue, cost, node);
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
    ISA_NAME(corners_attach)(&map->corners, map->start, &map->links, map->scratch);
    for (size_t i = 0; i < map->links.count; i++)
        climb_to(map, map->links.items[i].to, map->links.items[i].cost);
    for (BucketEntry entry; buckets_take(&map->queue, COST_NONE, &entry);) {
        const uint32_t node = entry.item;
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
    int64_t most[LANDMARK_GROUP] = {0};
    const uint64_t *landmarks = graph_landmarks(&map->graph, node);
    for (size_t group = 0; group < map->graph.landmark_count; group += LANDMARK_GROUP)
        for (size_t i = 0; i < LANDMARK_GROUP; i++) {
            const int64_t gap =
                llabs((int64_t)(landmarks[group + i] - map->start_landmarks[group + i]));
            most[i] = MAX(most[i], gap);
        }
    const uint64_t by_landmarks = (uint64_t)MAX(MAX(most[0], most[1]), MAX(most[2], most[3]));
    const uint64_t straightest =
        metric_distance(map->corners.metric, map->graph.nodes[node].at, map->start);
    return MAX(by_landmarks, straightest);
}

static inline void relax(Roadmap *map, uint32_t node, uint64_t cost) {
    Label *label = &map->labels[node];
    if (cost >= label->from_goal)
        return;
    if (label->from_goal == COST_NONE) {
        label->estimate = estimate(map, node);
        map->labelled[map->labelled_count++] = node;
    }
    label->from_goal = cost;
    map->best = MIN(map->best, cost + label->to_start);
    if (cost + label->estimate >= map->best)
        return;
    const Link *links = graph_links(&map->graph, node);
    __builtin_prefetch(links);
    __builtin_prefetch(links + 4);
    buckets_push(&map->queue, cost + label->estimate, node);
}

/* Which links gain anything cannot be predicted, so they are picked out without a branch. */
static void relax_all(Roadmap *map, const Link *links, size_t count, uint64_t cost) {
    for (size_t first = 0; first < count; first += 64) {
        uint64_t gains = 0;
        for (size_t i = MIN(count, first + 64); i-- > first;)
            gains = 2 * gains + (cost + links[i].cost < map->labels[links[i].to].from_goal);
        for (uint64_t rest = gains; rest; rest &= rest - 1) {
            const uint32_t node = links[first + (size_t)__builtin_ctzll(rest)].to;
            __builtin_prefetch(&map->graph.nodes[node]);
            __builtin_prefetch(graph_landmarks(&map->graph, node));
            __builtin_prefetch(graph_landmarks(&map->graph, node) + 8);
        }
        for (; gains; gains &= gains - 1) {
            const Link *link = links + first + __builtin_ctzll(gains);
            relax(map, link->to, cost + link->cost);
        }
    }
}

static void enter_from(Roadmap *map, Point goal) {
    const uint64_t least = metric_distance(map->corners.metric, goal, map->start);
    if (least >= map->best)
        return;
    /* No link stands for a route that passes no corner. */
    if (grid_in_sight(&map->corners.floor.rows, goal, map->start)) {
        map->best = least;
        return;
    }
    ISA_NAME(corners_attach)(&map->corners, goal, &map->links, map->scratch);
    relax_all(map, map->links.items, map->links.count, 0);
}

static uint64_t least_cost(Roadmap *map, const Case *maze) {
    while (map->labelled_count)
        map->labels[map->labelled[--map->labelled_count]] = unknown;
    map->start = case_start(maze);
    map->best = COST_NONE / 2;
    buckets_empty(&map->queue);
    climb_from_start(map);
    buckets_empty(&map->queue);
    for (uint32_t goal = 1; goal < maze->marker_count; goal++)
        enter_from(map, maze->markers[goal]);
    for (BucketEntry entry; buckets_take(&map->queue, map->best, &entry);) {
        const uint32_t node = entry.item;
        const uint64_t cost = map->labels[node].from_goal;
        if (entry.key != cost + map->labels[node].estimate)
            continue;
        relax_all(map, graph_links(&map->graph, node), map->graph.nodes[node].degree, cost);
    }
    return map->best < COST_NONE / 2 ? map->best : COST_NONE;
}

/* Each costs a search of the whole core, and saves less than the one before. */
static uint32_t landmarks_for(size_t queries) {
    uint32_t count = 0;
    while (count < MOST_LANDMARKS && 5 * (count + 2) * (count + 4) <= queries)
        count += LANDMARK_GROUP;
    return count;
}

static bool prepare(Roadmap *map, const RoadmapPlan *plan, const Grid *grid, size_t queries) {
    /* With its links, labels and landmarks a node takes about 300 bytes. */
    enum { MOST_NODES = 1 << 21 };
    map->corners = ISA_NAME(corners_find)(grid, plan->metric, map->scratch);
    if (map->corners.count > MOST_NODES ||
        !ISA_NAME(corners_connect)(&map->corners, &map->graph, map->scratch))
        return false;
    graph_contract(&map->graph, map->scratch);
    if (map->graph.core_count > plan->most_core)
        return false;
    map->queue = buckets_new(plan->metric, map->scratch);
    graph_place_landmarks(&map->graph, landmarks_for(queries), &map->queue, map->scratch);
    map->labels = arena_array(map->scratch, Label, map->graph.node_count);
    for (uint32_t node = 0; node < map->graph.node_count; node++)
        map->labels[node] = unknown;
    map->labelled = arena_array(map->scratch, uint32_t, 2 * map->graph.node_count);
    map->links = links_new(map->scratch);
    return true;
}

bool ISA_NAME(roadmap_solve)(const RoadmapPlan *plan, const Case *cases, size_t count,
                             Answer *answers, Arena *scratch) {
    const ArenaMark mark = arena_mark(scratch);
    Roadmap map = {.scratch = scratch};
    const bool is_ready = prepare(&map, plan, &cases->grid, count);
    for (size_t i = 0; is_ready && i < count; i++)
        answers[i] = metric_answer(plan->metric, least_cost(&map, &cases[i]));
    arena_rewind(scratch, mark);
    return is_ready;
}
