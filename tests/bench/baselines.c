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

int plain_search(const char *map, int side)
{
    enum { WALL = -2, UNSEEN = -1 };
    int stride = side + 4, start = 2 * stride + 2, goal = (side + 1) * stride + side + 1;
    int *distance = malloc(stride * stride * sizeof *distance),
        *queue = malloc(side * side * sizeof *queue);
    for (int i = 0; i < stride * stride; i++)
        distance[i] = WALL;
    for (int r = 0; r < side; r++)
        for (int c = 0; c < side; c++)
            distance[start + r * stride + c] = map[r * side + c] == '#' ? WALL : UNSEEN;
    distance[queue[0] = start] = 0;
    for (int head = 0, tail = 1; head < tail && queue[head] != goal; head++) {
        for (int i = 0; i < 8; i++) {
            int next = queue[head] + DOWN[i] * stride + ACROSS[i];
            if (distance[next] == UNSEEN)
                distance[queue[tail++] = next] = distance[queue[head]] + 1;
        }
    }
    int found = distance[goal];
    free(distance);
    free(queue);
    return found;
}

int warnsdorff_pass(int side)
{
    int stride = side + 4, at = 2 * stride + 2, visited = 0, steps[8];
    int *numbers = malloc(stride * stride * sizeof *numbers);
    for (int i = 0; i < stride * stride; i++)
        numbers[i] = 1;
    for (int r = 0; r < side; r++)
        for (int c = 0; c < side; c++)
            numbers[at + r * stride + c] = 0;
    for (int i = 0; i < 8; i++)
        steps[i] = DOWN[i] * stride + ACROSS[i];
    while (at >= 0) {
        numbers[at] = ++visited;
        int best = -1, fewest = 9;
        for (int i = 0; i < 8; i++) {
            int next = at + steps[i], exits = 0;
            if (numbers[next] != 0)
                continue;
            for (int j = 0; j < 8; j++)
                exits += numbers[next + steps[j]] == 0;
            if (exits < fewest) {
                best = next;
                fewest = exits;
            }
        }
        at = best;
    }
    free(numbers);
    return visited;
}
