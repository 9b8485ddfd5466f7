/* A user's program, built against the installed library with pkg-config's flags alone. */
#include <knight/knight.h>
#include <stdio.h>

int main(void)
{
    knight_board board;
    knight_chance chance;
    if (knight_board_init(&board, 3, 3, KNIGHT_PIECE_KNIGHT) != KNIGHT_OK ||
        knight_probability(&chance, &board, (knight_square){0, 0}, 2, NULL) != KNIGHT_OK)
        return 1;
    printf("%s %g\n", KNIGHT_VERSION, chance.probability);
    knight_board_clear(&board);
    return 0;
}
