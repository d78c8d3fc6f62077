#include "core/solvers/solvers.h"

const Solver *const octile_solvers[] = {&octile_reference, &octile_reference, NULL};
