/* The state that all stages share, and how they refuse a text. */
#ifndef NOTATION_PASTED_READER_H
#define NOTATION_PASTED_READER_H

#include "base/text.h"
#include "notation/pasted/record.h"

/* Control characters that unwrap.c writes, so that rows and lines can differ. The first ends a row
 * within a line, as \n in a string does. The second is a line's end within a row of HTML. */
#define ROW_END "\036"
#define HIDDEN_LINE_END "\037"

struct reader {
    const char *text;
    const struct pasted_options *options;
    knight_board plane;                 /* has the piece's moves */
    struct buffer records;              /* struct record */
    struct buffer *values;              /* int32_t: what the records hold, in their order */
    knight_square last_name, last_pair; /* of the last step that was written in both ways */
    struct paste *out;
    struct pool *pool;
    struct notation_error *error;
    const knight_context *context;
    size_t work; /* since the context was last asked whether to stop */
    bool stopped;
};

static inline struct record *first_record(const struct reader *reader)
{
    return (struct record *)(void *)reader->records.bytes;
}

static inline struct record *end_of_records(const struct reader *reader)
{
    return (struct record *)(void *)(reader->records.bytes + reader->records.length);
}

static inline int32_t *values_of(const struct reader *reader, const struct record *record)
{
    return (int32_t *)(void *)reader->values->bytes + record->start;
}

/* Counts work, in bytes or values. False once the reader has been told to stop. */
static inline bool may_go_on(struct reader *reader, size_t work)
{
    enum { WORK_BETWEEN_PAUSES = 16384 };
    reader->work += work;
    if (reader->work >= WORK_BETWEEN_PAUSES) {
        reader->work = 0;
        reader->stopped = reader->stopped || knight_should_stop(reader->context);
    }
    return !reader->stopped;
}

/* Loops over anything that has a `first` and an `end` record, until the reader is told to stop. */
#define EACH_RECORD(reader, name, span)         \
    for (struct record * (name) = (span).first; \
         (name) < (span).end && may_go_on(reader, (name)->count + 1); (name)++)

/* Zeroed memory that lives as long as the tours do. Null, with the error set, if there is none. */
void *take_memory(struct reader *reader, size_t count, size_t size);

/* Fails if a paste may not hold so many tours. */
bool check_tour_count(struct reader *reader, size_t count);

/* Notes that the record's line was passed over. */
void skip_line(struct reader *reader, const struct record *record);

/* These fail with a message that names the record's line. The second begins by quoting the record,
 * or the token that breaks it. */
bool unreadable(struct reader *reader, const struct record *record, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool unreadable_record(struct reader *reader, const struct record *record, const char *cause);

#endif
