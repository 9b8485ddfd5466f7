/* What a user would write instead. Compiled with -O3 -march=native. */
#ifndef TESTS_BENCH_BASELINES_H
#define TESTS_BENCH_BASELINES_H

/* Two arrays of double, eight bounds-checked neighbours, int indices. */
double textbook_probability(int n, int k, int row, int column);

#endif
