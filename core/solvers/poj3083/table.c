#include "core/solvers/solvers.h"

const Solver *const poj3083_solvers[] = {&poj3083_reference, &poj3083_reference, NULL};
