/*
 * Landmarks (Goldberg and Harrelson): two nodes are at least as far apart as their distances from
 * a third differ. Each landmark is the node farthest from those before it.
 */
#include "core/solvers/roadmap/graph.h"

/* Sets the distance of each node of the core. Returns how many can be reached. */
static uint32_t measure(const Graph *graph, uint32_t source, uint64_t *distances, Buckets *queue) {
    for (uint32_t i = 0; i < graph->core_count; i++)
        distances[graph->core[i]] = COST_NONE;
    uint32_t reached = 0;
    distances[source] = 0;
    buckets_empty(queue);
    buckets_push(queue, 0, source);
    for (BucketEntry entry; buckets_take(queue, COST_NONE, &entry);) {
        const uint32_t node = entry.item;
        if (entry.key != distances[node])
            continue;
        reached++;
        const Link *link = graph_links(graph, node);
        for (const Link *end = link + graph->nodes[node].degree; link < end; link++)
            if (entry.key + link->cost < distances[link->to]) {
                distances[link->to] = entry.key + link->cost;
                __builtin_prefetch(graph_links(graph, link->to));
                buckets_push(queue, distances[link->to], link->to);
            }
    }
    return reached;
}

static uint32_t farthest(const Graph *graph, const uint64_t *distances) {
    uint32_t best = 0;
    uint64_t most = 0;
    for (uint32_t i = 0; i < graph->core_count; i++) {
        const uint64_t distance = distances[graph->core[i]];
        if (distance >= most && distance != COST_NONE) {
            most = distance;
            best = graph->core[i];
        }
    }
    return best;
}

/* Measures from a node in a large part of the core, if one of a few tries finds it. */
static void measure_main_part(const Graph *graph, uint64_t *distances, Buckets *queue) {
    enum { TRIES = 7 };
    for (uint64_t try = 0; try < TRIES; try++) {
        const uint64_t place = (TRIES / 2 + 2 * try) % TRIES * graph->core_count / TRIES;
        if (measure(graph, graph->core[place], distances, queue) > graph->core_count / 4)
            return;
    }
}

void graph_place_landmarks(Graph *graph, uint32_t count, Buckets *queue, Arena *arena) {
    graph->landmark_count = graph->core_count ? count : 0;
    graph->landmarks =
        arena_array(arena, uint64_t, (size_t)graph->node_count * graph->landmark_count);
    if (!graph->landmark_count)
        return;
    uint64_t *distances = arena_array(arena, uint64_t, graph->node_count);
    uint64_t *nearest = arena_array(arena, uint64_t, graph->node_count);
    measure_main_part(graph, nearest, queue);
    for (uint32_t landmark = 0; landmark < count; landmark++) {
        measure(graph, farthest(graph, nearest), distances, queue);
        for (uint32_t i = 0; i < graph->core_count; i++) {
            const uint32_t node = graph->core[i];
            graph_landmarks(graph, node)[landmark] = distances[node];
            nearest[node] = landmark ? MIN(nearest[node], distances[node]) : distances[node];
        }
    }
}
