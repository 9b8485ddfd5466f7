/* The state that all stages of the reader share, and how they refuse a text. In order:
 *
 *   1. unwrap.c and pgn.c make plain text, whose lines keep their numbers.
 *   2. lists/ reads the lists of squares, by the repetition of the gaps between their values.
 *   3. grids/ reads the rest as rows of cells, and accounts for the numbers that are left over.
 *   4. stages.c puts the tours in order, and refuses those that may be something else.
 *   5. assignments.c holds them to what the text assigns, such as n = 5.
 *
 * A puzzle's clues are one grid, so they need no second stage, and grids/clues.c shortens the
 * third.
 *
 * A refusal does not end the reading, so that the other tours still get their verdicts. A limit, a
 * lack of memory or a stop does. A function returns false for any of them. */
#ifndef NOTATION_PASTED_READER_H
#define NOTATION_PASTED_READER_H

#include "base/text.h"
#include "notation/pasted/pasted.h"

/* Control characters that the first stage writes. */
#define ROW_END "\036"         /* ends a row within a line, as \n in a string does */
#define HIDDEN_LINE_END "\037" /* a line's end within a row of HTML */
#define GAME_START "\035"      /* the moves of a game in PGN follow */
#define PICTURE_ROW "\034"     /* a row of /tour?format=text follows, without its label */

/* In the caption of our own text, between the piece and the size. */
#define PICTURE_CAPTION "'s tour of the "

/* The smallest rectangle that a knight can tour, 3x4, has this many squares. Fewer could fill a
 * rectangle, or pass for a tour in some other way, by chance. */
enum { SMALLEST_TOUR = 12 };

/* As many numbers as may stand beside a tour: say a count, a size and a start square. */
enum { A_FEW_NUMBERS = 6 };

enum { MAX_ROWS = 6000000, MAX_VALUES = 3 * MAX_SQUARES_IN_LIST };

/* All that most printed grids hold. With under 16 bytes in the set, strspn() is much quicker. */
#define BARE_SIGNS "0123456789 ,[]\n"

struct reader {
    const char *text;
    size_t length;
    bool is_bare; /* it has only BARE_SIGNS, which spares a large grid many searches */
    const struct pasted_options *options;
    struct buffer *values;    /* int32_t: what the lists hold, and then the records */
    struct buffer records;    /* struct record */
    struct buffer candidates; /* struct candidate */
    struct buffer tours;      /* struct pasted_tour */
    struct paste *out;
    bool has_decimal_commas;
    bool has_backward_arrow; /* in the text that has been lexed so far */
    bool took_last_refusal;  /* since none was about an earlier line */
    struct pool *pool;
    struct notation_error *error;
    const knight_context *context;
    size_t work; /* since the context was last asked whether to stop */
};

/* Counts work, in bytes or values. False once the reading has to end. */
static inline bool may_go_on(struct reader *reader, size_t work)
{
    enum { WORK_BETWEEN_PAUSES = 16384 };
    reader->work += work;
    if (reader->work >= WORK_BETWEEN_PAUSES) {
        reader->work = 0;
        if (knight_should_stop(reader->context))
            notation_check_status(reader->error, KNIGHT_STOPPED);
    }
    return reader->error->status == KNIGHT_OK || reader->error->status == KNIGHT_INVALID;
}

static inline int32_t *values_from(const struct reader *reader, size_t index)
{
    return (int32_t *)(void *)reader->values->bytes + index;
}

static inline uint32_t count_values(const struct reader *reader)
{
    return (uint32_t)(reader->values->length / sizeof(int32_t));
}

static inline struct pasted_tour *first_tour(const struct reader *reader)
{
    return (struct pasted_tour *)(void *)reader->tours.bytes;
}

static inline size_t count_tours(const struct reader *reader)
{
    return reader->tours.length / sizeof(struct pasted_tour);
}

/* A square as it was written: a name has its rank for a row. */
static inline knight_square square_at(const int32_t *values)
{
    return (knight_square){values[0], values[1]};
}

/* Reverses the squares of a list or of indexes, where each has `width` values. */
void reverse_tour(const struct pasted_tour *tour, size_t width);

/* Whether the text before the first row is "grid = [[", as a judge shows it. */
bool is_named_grid(const struct reader *reader, const struct pasted_tour *tour);

/* Whether the step is a mirror image of one of the piece's leaps. */
bool has_shape_of_leap(const knight_board *plane, knight_square from, knight_square to);

/* The evidence for a list. Until that has been read, it is not known which number is the row, or
 * whether the moves run backwards; and ranks count upwards. So a mirror image of a leap will do. */
static inline bool is_leap(const struct reader *reader, knight_square from, knight_square to)
{
    const knight_board *plane = &reader->options->plane;
    return plane->is_symmetric ? knight_board_is_leap(plane, from, to)
                               : has_shape_of_leap(plane, from, to);
}

/* Numbers that merely count make the moves of a king, as they may those of any list of leaps. So do
 * a grid's columns, and every second square of a tour. Legal moves then prove less. */
static inline bool moves_may_be_chance(const struct reader *reader)
{
    return !knight_board_has_leaper(&reader->options->plane);
}

/* Whether `moves` is more than half of the moves that join so many `squares`. */
static inline bool is_most(size_t moves, size_t squares)
{
    return 2 * moves >= squares && moves > 0;
}

/* Zeroed memory that lives as long as the tours do. Null, with the error set, if there is none. */
void *take_memory(struct reader *reader, size_t count, size_t size);

/* Fails if the buffer has. If it is full, the message says that `limit` of `what` are allowed. */
bool check_room(struct reader *reader, const struct buffer *buffer, int limit, const char *what);

/* The later stages read the buffer's text, unless it has failed. */
void replace_text(struct reader *reader, struct buffer *text);

bool add_tour(struct reader *reader, const struct pasted_tour *tour);

/* Notes that a line was passed over. */
void skip_line(struct reader *reader, size_t line);

/* These refuse the text, unless an earlier line has been, and return false. The second begins by
 * quoting up to `length` bytes. */
bool unreadable(struct reader *reader, uint32_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool unreadable_text(struct reader *reader, uint32_t line, const char *text, size_t length,
                     const char *cause);

/* Ends the refusal that was just made with a cure, and returns false. */
bool advise(struct reader *reader, enum cure cure);

uint32_t count_line_ends(const char *start, const char *end);

/* The stages. The first two write their text to `out` if they change anything. */
void unwrap_text(struct reader *reader, struct buffer *out);
void unwrap_games(struct reader *reader, struct buffer *out);
void find_lists(struct reader *reader);
void read_records(struct reader *reader);
void cut_into_candidates(struct reader *reader);
void read_grids(struct reader *reader);
void read_clues(struct reader *reader);
void check_assignments(struct reader *reader);

/* indexes.c: how well a tour's values do as square indexes, on the board that suits them best. */
enum index_fit {
    FITS_NO_BOARD,
    FITS_PARTLY, /* most moves are legal, or the numbers fill a board */
    FITS_WHOLLY  /* every move is legal, and there are enough for that to be no chance */
};

enum index_fit fit_as_indexes(struct reader *reader, const struct pasted_tour *tour);
bool read_indexes(struct reader *reader, struct pasted_tour *tour);

#endif
