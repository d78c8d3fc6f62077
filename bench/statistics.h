/* The little statistics that timing needs. Functions that take values sort them. */
#pragma once

#include <stddef.h>

typedef struct {
    double middle, low, high;
} Interval;

/* The t such that Student's t lies outside -t..t with the chance `tails`. */
double student_critical(double tails, size_t degrees);

/* The median, between the quartiles. */
Interval statistics_quartiles(double *values, size_t count);

/*
 * The mean without the lowest and the highest fifth, and an interval that misses the true one with
 * the chance `risk` (Tukey and McLaughlin's t interval). It takes two values or more.
 */
Interval statistics_trimmed_mean(double *values, size_t count, double risk);
