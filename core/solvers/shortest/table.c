#include "core/solvers/solvers.h"

const Solver *const shortest_solvers[] = {&shortest_reference, &shortest_reference, NULL};
