/* What went wrong with a request, and its RFC 9457 document. */
#ifndef API_PROBLEM_H
#define API_PROBLEM_H

#include "base/buffer.h"
#include "base/text.h"
#include "notation/error.h"

/* One list gives each problem its enum, code, status and title. */
#define PROBLEMS(X)                                                                \
    X(MALFORMED_JSON, "malformed_json", 400, "Malformed JSON")                     \
    X(MALFORMED_REQUEST, "malformed_request", 400, "Malformed request")            \
    X(MALFORMED_MULTIPART, "malformed_multipart", 400, "Malformed multipart body") \
    X(UNKNOWN_FIELD, "unknown_field", 400, "Unknown field")                        \
    X(MISSING_FIELD, "missing_field", 400, "Missing field")                        \
    X(DUPLICATE_FIELD, "duplicate_field", 400, "Duplicate field")                  \
    X(INVALID_FIELD, "invalid_field", 400, "Invalid field")                        \
    X(UNREADABLE_TOUR, "unreadable_tour", 400, "Unreadable tour")                  \
    X(UNREADABLE_PATH, "unreadable_path", 400, "Unreadable path")                  \
    X(NOT_FOUND, "not_found", 404, "Not found")                                    \
    X(METHOD_NOT_ALLOWED, "method_not_allowed", 405, "Method not allowed")         \
    X(BODY_TOO_LARGE, "body_too_large", 413, "Body too large")                     \
    X(TARGET_TOO_LONG, "target_too_long", 414, "Target too long")                  \
    X(UNSUPPORTED_ENCODING, "unsupported_encoding", 415, "Unsupported encoding")   \
    X(TOO_LARGE, "too_large", 422, "Question too large")                           \
    X(HEADERS_TOO_LARGE, "headers_too_large", 431, "Headers too large")            \
    X(OVERLOADED, "overloaded", 503, "Overloaded")                                 \
    X(DEADLINE_EXCEEDED, "deadline_exceeded", 504, "Deadline exceeded")

enum problem_code {
    PROBLEM_NONE,
#define AS_ENUM(name, code, status, title) PROBLEM_##name,
    PROBLEMS(AS_ENUM)
#undef AS_ENUM
};

struct problem {
    enum problem_code code;
    struct excerpt field; /* empty where no field is at fault */
    char detail[MESSAGE_SIZE];
    size_t line; /* of a pasted text, from 1; 0 for none */
    struct advice advice;

    /* Null, or a JSON array of verdicts, which only a route's `solve` may give. It lives in the
     * call's pool, so the problem must be written before call_clear(), which resets this. Set it
     * after refuse(), which does too. */
    const char *tours;
};

/* Records a problem and returns false, so that a check can end in `return refuse(...)`. */
bool refuse(struct problem *problem, enum problem_code code, const char *field, const char *format,
            ...) __attribute__((format(printf, 4, 5)));

/* The same, for a fault in a pasted text. */
bool refuse_at_line(struct problem *problem, enum problem_code code, const char *field, size_t line,
                    const char *detail);

/* Ends the problem that was just recorded with a cure, and returns false. */
bool problem_advise(struct problem *problem, enum cure cure);

/* True for KNIGHT_OK; otherwise records the problem that the status stands for. */
bool check_status(struct problem *problem, knight_status status);

/* For a loop that reads many small items: call it when `count` more have been read, of which the
 * first had that number. Now and then it asks the context whether to stop, and if so it records
 * that problem and returns false. */
static inline bool check_not_stopped_after(struct problem *problem, const knight_context *context,
                                           size_t first_number, size_t count)
{
    enum { ITEMS_BETWEEN_POLLS = 4096 };
    bool is_due = first_number % ITEMS_BETWEEN_POLLS + count >= ITEMS_BETWEEN_POLLS;
    return !is_due || !knight_should_stop(context) || check_status(problem, KNIGHT_STOPPED);
}

/* The same for one item. */
static inline bool check_not_stopped(struct problem *problem, const knight_context *context,
                                     size_t item_number)
{
    return check_not_stopped_after(problem, context, item_number, 1);
}

bool refuse_no_memory(struct problem *problem);

/* Records why the text in `field` could not be read. `code` is for a fault in the text itself, as
 * opposed to a limit, a lack of memory or a stop. Returns false. */
bool refuse_notation(struct problem *problem, enum problem_code code, const char *field,
                     const struct notation_error *error);

/* The HTTP status: 200 where there is no problem. */
unsigned problem_status(const struct problem *problem);

/* Writes a message under `key`, and then the member "advice" if it ends in some. */
void message_write_json(struct buffer *out, const char *key, const char *message,
                        struct advice advice);

/* Appends the JSON document of a problem that has been recorded. */
void problem_write(const struct problem *problem, struct buffer *out);

#endif
