/* How much the log says, and in what format. They are declared here because both the settings,
 * which read them, and the log, which obeys them, need them. */
#ifndef BASE_LOG_OPTIONS_H
#define BASE_LOG_OPTIONS_H

enum log_level { LOG_ERROR, LOG_WARN, LOG_INFO, LOG_DEBUG };
enum log_format { LOG_TEXT, LOG_JSON };

/* Each list is in the order of its enum, and ends in null. */
extern const char *const log_level_names[];
extern const char *const log_format_names[];

#endif
