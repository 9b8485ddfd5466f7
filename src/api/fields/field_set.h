/* Fields are declared in tables. This matches a request's members to the rows, refuses what is
 * unknown, repeated or missing, and has each row's type read its value into a struct. */
#ifndef API_FIELDS_FIELD_SET_H
#define API_FIELDS_FIELD_SET_H

#include "api/call.h"
#include "api/json/read.h"

struct field;

enum field_stage { BEFORE_BOARD, AFTER_BOARD };

struct field_type {
    bool (*read)(struct call *call, const struct field *field, const cJSON *value, void *slot);
    enum field_stage stage;
    bool is_list;   /* in a form, its key may repeat; the values then arrive as an array */
    bool json_only; /* a form cannot spell it */
    bool body_only;
};

struct field {
    const char *name;
    const struct field_type *type;
    size_t offset; /* of the slot that the type fills */
    const char *alias;
    const char *required;     /* if set, what to ask for when the field is missing */
    int64_t least, most;      /* for integers: below is invalid_field, above is too_large */
    const char *const *names; /* for choices: bit i stands for names[i] */
};

struct integer_slot {
    bool given;
    int64_t value;
};

struct bool_slot {
    bool given, value;
};

extern const struct field_type FIELD_INTEGER; /* struct integer_slot */
extern const struct field_type FIELD_BOOL;    /* struct bool_slot */
extern const struct field_type FIELD_CHOICES; /* unsigned, a bit for each of the field's names */
extern const struct field_type FIELD_STRING;  /* const char * */
extern const struct field_type FIELD_TEXT;    /* the same, but not from a query */
extern const struct field_type FIELD_OBJECT;  /* const cJSON *, for the route to read */
extern const struct field_type FIELD_ARRAY;   /* const cJSON *, for the route to read */

enum { MOST_FIELDS = 20 };

struct field_set {
    const char *route;
    size_t count;
    struct offered_field {
        const struct field *field;
        void *slot;
        const cJSON *value;
        cJSON *last_repeat; /* of a list that came from a form */
    } offered[MOST_FIELDS];
};

enum field_source { FROM_JSON, FROM_FORM, FROM_QUERY };

void fields_begin(struct field_set *set, const char *route);

/* Adds a table, which ends in a row of zeros, and the struct that it fills. */
void fields_offer(struct field_set *set, const struct field *table, void *target);

/* Matches each member of an object to its field. A request may bring several objects. */
bool fields_gather(struct call *call, struct field_set *set, const cJSON *object,
                   enum field_source source);

bool fields_read(struct call *call, const struct field_set *set, enum field_stage stage);

#endif
