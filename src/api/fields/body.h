/* Tells what a body is from its first characters. Content-Type plays no part: curl calls JSON a
 * form, and fetch calls it text. */
#ifndef API_FIELDS_BODY_H
#define API_FIELDS_BODY_H

#include "api/fields/field_set.h"

/* Gathers its fields. A body that is neither JSON nor a form is the value of `bare_field`, on a
 * route that has one. */
bool body_gather(struct call *call, struct field_set *fields, struct buffer *body,
                 const char *bare_field);

bool query_gather(struct call *call, struct field_set *fields, const char *query);

#endif
