/* Transcendental functions that give the same bits on every processor and in WebAssembly, which
 * the C library's do not. They use only + - * / and exact operations, and are good to a few units
 * in the last place. Whatever reaches a frame or its sound uses these. */
#pragma once

#include <stdint.h>

#define MATHS_PI 3.14159265358979323846

double maths_sin(double x);
double maths_cos(double x);
double maths_tan(double x);
double maths_asin(double x);
double maths_acos(double x);
double maths_atan2(double y, double x);
double maths_exp(double x);
double maths_log(double x);
double maths_log2(double x);
double maths_log10(double x);
double maths_sinh(double x);
double maths_cosh(double x);
double maths_tanh(double x);

/* This one is nearly always the nearest number, so it is exact wherever that is possible. */
double maths_pow(double x, double y);

/* As floor(), which is a call on most processors. The result must fit. */
static inline int64_t maths_floor(double x) {
    int64_t whole = (int64_t)x;
    return whole - ((double)whole > x);
}
