/* Quotes text so that it stays text. Answers and the log both use it. */
#ifndef BASE_QUOTE_H
#define BASE_QUOTE_H

#include "base/buffer.h"

/* The most bytes that one byte of text can become, as in \u000a. */
enum { QUOTE_MAX_GROWTH = 6 };

/* Appends the text as a JSON string. Any bytes at all come out as valid UTF-8 on one line, and
 * broken UTF-8 becomes U+FFFD. */
void quote_as_json(struct buffer *out, const char *text);

#endif
