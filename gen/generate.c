#include "gen/generate.h"

SizeRange generate_default_size(const Problem *problem, Tier tier) {
    const Bounds bounds = problem_bounds(problem, tier);
    const int32_t longest = tier == TIER_JUDGE ? MIN(bounds.max_side, 130) : 130;
    return (SizeRange){bounds.min_side, longest, bounds.min_side, longest};
}
