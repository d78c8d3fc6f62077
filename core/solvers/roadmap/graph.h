/* The parts of a roadmap. */
#pragma once

#include "core/solvers/search/buckets.h"
#include "core/solvers/search/lines.h"
#include "core/solvers/search/metric.h"

typedef struct {
    uint64_t cost;
    uint32_t from, to;
} Link;

typedef struct {
    Link *items;
    size_t count, capacity;
} Links;

/* The floor squares that touch a wall diagonally, with floor on both sides of that diagonal. */
typedef struct {
    Lines floor;
    Lines plain;      /* the floor that is no corner */
    uint32_t *before; /* for each word of the rows, the corners in earlier ones */
    uint32_t count;
    Metric metric;
} Corners;

typedef struct {
    Point at;
    uint32_t first_link;
    uint32_t degree : 31;
    /* A contracted node keeps only its links to nodes contracted later, or never. */
    uint32_t is_contracted : 1;
} Node;

typedef struct {
    Node *nodes; /* the corners, in reading order */
    Link *links;
    uint32_t node_count;
    uint32_t *core; /* the nodes that are not contracted */
    uint32_t core_count;
    uint64_t *landmarks; /* per node of the core, its distance from each */
    uint32_t landmark_count;
} Graph;

/* They come in groups, which fill a vector. */
enum { LANDMARK_GROUP = 4, MOST_LANDMARKS = 16 };

typedef Corners CornersFind(const Grid *grid, Metric metric, Arena *arena);
ISA_DECLARE(CornersFind, corners_find);

/* Replaces `links` with those from any floor square to the corners that it reaches directly. */
typedef void CornersAttach(const Corners *corners, Point at, Links *links, Arena *arena);
ISA_DECLARE(CornersAttach, corners_attach);

/* False if that would take more than a few steps for each square of the grid. */
typedef bool CornersConnect(const Corners *corners, Graph *graph, Arena *arena);
ISA_DECLARE(CornersConnect, corners_connect);

void graph_contract(Graph *graph, Arena *arena);

void graph_place_landmarks(Graph *graph, uint32_t count, Buckets *queue, Arena *arena);

static inline Links links_new(Arena *arena) {
    enum { FIRST_CAPACITY = 256 };
    return (Links){arena_array(arena, Link, FIRST_CAPACITY), 0, FIRST_CAPACITY};
}

static inline Link *graph_links(const Graph *graph, uint32_t node) {
    return graph->links + graph->nodes[node].first_link;
}

static inline uint64_t *graph_landmarks(const Graph *graph, uint32_t node) {
    return graph->landmarks + (size_t)node * graph->landmark_count;
}
