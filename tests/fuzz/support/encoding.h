/* Encodings by way of iconv, which shares no code with the readers under test. */
#ifndef TESTS_FUZZ_SUPPORT_ENCODING_H
#define TESTS_FUZZ_SUPPORT_ENCODING_H

#include "base/buffer.h"

bool is_utf8(const char *text);

/* Appends text as Windows saves it: UTF-16, with a byte-order mark. False if it is not UTF-8. */
bool add_as_utf16(struct buffer *out, const char *text);

#endif
