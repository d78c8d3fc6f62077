#include "core/solvers/octile/methods.h"
#include "core/solvers/solvers.h"

const Solver *const octile_solvers[] = {&octile_reference, &octile_auto, &octile_astar, &octile_jps,
                                        NULL};
