/* A family is one kind of maze. */
#pragma once

#include "core/problem.h"
#include "gen/random.h"

typedef enum { FAMILY_RANDOM, FAMILY_ADVERSARIAL } FamilyKind;

typedef struct {
    const char *name;
    const char *description;
    FamilyKind kind;
    /* Carves floor into a draft of solid wall, and may propose markers. The problem repairs it. */
    void (*carve)(Draft *draft, const Problem *problem, Random *random, Arena *scratch);
    const char *only_for; /* the one problem that it suits; NULL for all */
} Family;

/* Ending in NULL. */
extern const Family *const families[];

bool family_suits(const Family *family, const Problem *problem);

const Family *family_find(const Problem *problem, const char *name, GError **error);
