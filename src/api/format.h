/* The formats in which an answer can be printed. A route has one writer for each. */
#ifndef API_FORMAT_H
#define API_FORMAT_H

enum format { FORMAT_JSON, FORMAT_COUNT };

/* The value of the answer's Content-Type. */
const char *format_media_type(enum format format);

#endif
