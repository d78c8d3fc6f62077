#include "core/solvers/solvers.h"

const Solver *const hdu2364_solvers[] = {&hdu2364_reference, &hdu2364_reference, NULL};
