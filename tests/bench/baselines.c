#include "bench/baselines.h"

#include <stdlib.h>

static const int DOWN[8] = {1, 2, 2, 1, -1, -2, -2, -1}, ACROSS[8] = {2, 1, -1, -2, -2, -1, 1, 2};

double textbook_probability(int n, int k, int row, int column)
{
    double *now = calloc(n * n, sizeof *now), *next = calloc(n * n, sizeof *next);
    for (int i = 0; i < n * n; i++)
        now[i] = 1;
    for (int move = 0; move < k; move++) {
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) {
                double sum = 0;
                for (int i = 0; i < 8; i++) {
                    int to_row = r + DOWN[i], to_column = c + ACROSS[i];
                    if (to_row >= 0 && to_row < n && to_column >= 0 && to_column < n)
                        sum += now[to_row * n + to_column];
                }
                next[r * n + c] = sum / 8;
            }
        }
        double *swap = now;
        now = next;
        next = swap;
    }
    double probability = now[row * n + column];
    free(now);
    free(next);
    return probability;
}
