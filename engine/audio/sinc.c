#include "audio/sinc.h"

#include "base/maths.h"

static const double CUTOFF = 0.45; /* of the sample rate */
static const double KAISER_BETA = 7;

/* The Bessel function I0, by its series, from the square of its argument. */
static double bessel(double square) {
    enum { TERMS = 20 };
    double sum = 1, term = 1;
    for (int k = 1; k < TERMS; k++) {
        term *= square / (4 * k * k);
        sum += term;
    }
    return sum;
}

static double weight_at(double distance) {
    double angle = 2 * MATHS_PI * CUTOFF * distance, way = 2 * distance / SINC_TAPS;
    double window = bessel(KAISER_BETA * KAISER_BETA * (1 - way * way));
    return angle == 0 ? window : window * maths_sin(angle) / angle;
}

/* Each row adds up to 1, so that a steady level stays as it is. */
void sinc_table_fill(SincTable *table) {
    for (int row = 0; row <= SINC_ROWS; row++) {
        double weights[SINC_TAPS], sum = 0;
        for (int i = 0; i < SINC_TAPS; i++) {
            weights[i] = weight_at(i - SINC_BEHIND - (double)row / SINC_ROWS);
            sum += weights[i];
        }
        for (int i = 0; i < SINC_TAPS; i++) table->rows[row][i] = (float)(weights[i] / sum);
    }
}
