/* The settings. One table gives each its flag, variable, key in the file, default and help. */
#ifndef SETTINGS_SETTINGS_H
#define SETTINGS_SETTINGS_H

#include <stdio.h>

#include "http/address.h"
#include "observe/log.h"

enum { MOST_ORIGINS = 64, LONGEST_NAME = 256 };

struct origins {
    bool any;
    size_t count;
    char names[MOST_ORIGINS][LONGEST_NAME];
};

struct settings {
    char host[LONGEST_NAME];
    int64_t port, workers, queue, cache_mb, memory_mb, max_body_mb;
    int64_t timeout_ms, idle_timeout_s, drain_s;
    struct origins cors_origins;
    struct address_ranges trusted_proxies;
    int64_t log_level, log_format;
};

struct setting {
    const char *name, *placeholder, *fallback, *help;
    const struct setting_type *type;
    size_t offset;
    int64_t least, most;
    const char *const *choices;
};

/* Ends in a row of zeros. */
extern const struct setting setting_table[];
enum { MOST_SETTINGS = 32 };

struct settings_error {
    char text[1024];
};

bool settings_fail(struct settings_error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

bool setting_is_list(const struct setting *setting);

void settings_set_defaults(struct settings *settings);

/* Reads one value. `origin` says where it came from, for the message. With `again`, the same
 * source has set it before: a list grows, and anything else is refused. */
bool settings_set(struct settings *settings, const struct setting *setting, const char *value,
                  bool again, const char *origin, struct settings_error *error);

void settings_print_help(FILE *out);

#endif
