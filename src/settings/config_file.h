/* The config file: lines of `key = value`, and comments that start with # or ;. */
#ifndef SETTINGS_CONFIG_FILE_H
#define SETTINGS_CONFIG_FILE_H

#include "base/buffer.h"
#include "settings/settings.h"

bool config_file_read(struct settings *settings, const char *path, struct settings_error *error);

/* The same for text in memory, which may be changed. `name` is for messages. */
bool config_file_parse(struct settings *settings, struct buffer *text, const char *name,
                       struct settings_error *error);

#endif
