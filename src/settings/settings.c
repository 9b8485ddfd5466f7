#include "settings/settings.h"

#include <inttypes.h>
#include <stdarg.h>
#include <strings.h>

#include "base/cpus.h"
#include "base/number_read.h"
#include "base/text.h"

/* A reader that fails says what it wanted instead. */
struct setting_type {
    bool (*read)(const struct setting *setting, const char *value, void *slot,
                 struct settings_error *wanted);
    size_t list_size; /* of the slot, for lists, which are read an item at a time */
};

bool settings_fail(struct settings_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return false;
}

static bool read_name(const struct setting *setting, const char *value, void *slot,
                      struct settings_error *wanted)
{
    (void)setting;
    if (!*value || strlen(value) >= LONGEST_NAME)
        return settings_fail(wanted, "an address or a host name");
    memcpy(slot, value, strlen(value) + 1);
    return true;
}

static bool read_integer(const struct setting *setting, const char *value, void *slot,
                         struct settings_error *wanted)
{
    /* Digits only: 10.000 is ten to some people and ten thousand to others. */
    struct number number = number_read(value);
    if (!*value || value[strspn(value, "0123456789")] || number.kind != NUMBER_INTEGER ||
        number.value < setting->least || number.value > setting->most)
        return settings_fail(wanted, "a whole number from %" PRId64 " to %" PRId64, setting->least,
                             setting->most);
    *(int64_t *)slot = number.value;
    return true;
}

static bool read_cpu_count(const struct setting *setting, const char *value, void *slot,
                           struct settings_error *wanted)
{
    struct settings_error number;
    if (strcasecmp(value, "auto") != 0)
        return read_integer(setting, value, slot, &number) ||
               settings_fail(wanted, "auto or %s", number.text);
    *(int64_t *)slot = cpus_allowed();
    return true;
}

static bool read_choice(const struct setting *setting, const char *value, void *slot,
                        struct settings_error *wanted)
{
    for (int64_t i = 0; setting->choices[i]; i++) {
        if (strcasecmp(value, setting->choices[i]) == 0) {
            *(int64_t *)slot = i;
            return true;
        }
    }
    return settings_fail(wanted, "one of %s", setting->placeholder);
}

/* A browser sends scheme://host[:port] and no more, so anything else would never match. */
static bool read_origin(const struct setting *setting, const char *value, void *slot,
                        struct settings_error *wanted)
{
    struct origins *origins = slot;
    if (strcmp(value, "*") == 0) {
        origins->any = true;
        return true;
    }
    const char *host = strstr(value, "://");
    size_t length = host ? strcspn(host + 3, "/*?#\"'") : 0;
    const char *end = host ? host + 3 + length : value;
    if (length == 0 || host == value || (*end && strcmp(end, "/") != 0) ||
        origins->count == MOST_ORIGINS)
        return settings_fail(wanted, "*, none, or up to %d origins such as https://app.example",
                             MOST_ORIGINS);
    char *name = origins->names[origins->count++];
    read_name(setting, value, name, wanted);
    name[end - value] = '\0';
    return true;
}

static bool read_range(const struct setting *setting, const char *value, void *slot,
                       struct settings_error *wanted)
{
    (void)setting;
    struct address_ranges *list = slot;
    return (list->count < MOST_RANGES &&
            address_read_range(&list->ranges[list->count++], value, strlen(value))) ||
           settings_fail(wanted, "none, or up to %d addresses or ranges such as 10.0.0.0/8",
                         MOST_RANGES);
}

static const struct setting_type NAME = {read_name, 0}, INTEGER = {read_integer, 0},
                                 CPU_COUNT = {read_cpu_count, 0}, CHOICE = {read_choice, 0},
                                 ORIGINS = {read_origin, sizeof(struct origins)},
                                 RANGES = {read_range, sizeof(struct address_ranges)};

#define SLOT(member) .offset = offsetof(struct settings, member)

const struct setting setting_table[] = {
    {"host", "ADDRESS", "127.0.0.1", "address to listen on; 0.0.0.0 or :: for all", &NAME,
     SLOT(host)},
    {"port", "N", "8080", "port to listen on; 0 for any free one", &INTEGER, SLOT(port),
     .most = 65535},
    {"workers", "N", "auto", "threads for costly work; auto is one for each allowed CPU",
     &CPU_COUNT, SLOT(workers), .least = 1, .most = 1024},
    {"queue", "N", "256", "costly jobs that may wait; more get 503", &INTEGER, SLOT(queue),
     .most = 1000000},
    {"cache-mb", "MIB", "64", "size of the answer cache; 0 turns it off", &INTEGER, SLOT(cache_mb),
     .most = 1 << 20},
    {"memory-mb", "MIB", "1024", "memory for all requests together", &INTEGER, SLOT(memory_mb),
     .least = 1, .most = 1 << 20},
    {"max-body-mb", "MIB", "40", "largest request body", &INTEGER, SLOT(max_body_mb), .least = 1,
     .most = 1024},
    {"timeout-ms", "MS", "10000", "time for one question, queueing included", &INTEGER,
     SLOT(timeout_ms), .least = 1, .most = 86400000},
    {"idle-timeout-s", "S", "75", "how long a client may be silent or slow", &INTEGER,
     SLOT(idle_timeout_s), .least = 1, .most = 86400},
    {"drain-s", "S", "25", "time to finish accepted work after SIGTERM", &INTEGER, SLOT(drain_s),
     .most = 86400},
    {"cors-origin", "LIST", "*", "origins whose pages may call the API: *, none or a list",
     &ORIGINS, SLOT(cors_origins)},
    {"trusted-proxy", "LIST", "none", "address ranges whose X-Forwarded-For is believed", &RANGES,
     SLOT(trusted_proxies)},
    {"log-level", "error|warn|info|debug", "info", "info logs a line for each request", &CHOICE,
     SLOT(log_level), .choices = log_level_names},
    {"log-format", "text|json", "text", "format of the log, on standard error", &CHOICE,
     SLOT(log_format), .choices = log_format_names},
    {0},
};

_Static_assert(sizeof setting_table / sizeof *setting_table <= MOST_SETTINGS,
               "raise MOST_SETTINGS");

bool setting_is_list(const struct setting *setting)
{
    return setting->type->list_size > 0;
}

static bool read_list(const struct setting *setting, const char *value, void *slot,
                      struct settings_error *wanted)
{
    const char *const separators = ", \t";
    if (strcasecmp(value, "none") == 0)
        return true;
    value += strspn(value, separators);
    do {
        char item[LONGEST_NAME] = "";
        size_t length = strcspn(value, separators);
        if (length < sizeof item) /* else it stays empty, which no reader takes */
            memcpy(item, value, length);
        if (!setting->type->read(setting, item, slot, wanted))
            return false;
        value += length + strspn(value + length, separators);
    } while (*value);
    return true;
}

bool settings_set(struct settings *settings, const struct setting *setting, const char *value,
                  bool again, const char *origin, struct settings_error *error)
{
    void *slot = (char *)settings + setting->offset;
    size_t list_size = setting->type->list_size;
    if (again && list_size == 0)
        return settings_fail(error, "%s: %s is set twice", origin, setting->name);
    if (!again)
        memset(slot, 0, list_size);
    struct settings_error wanted;
    return (list_size > 0 ? read_list : setting->type->read)(setting, value, slot, &wanted) ||
           settings_fail(error, "%s: %s must be %s, not \"%s\"", origin, setting->name, wanted.text,
                         text_excerpt(value, strlen(value)).text);
}

void settings_set_defaults(struct settings *settings)
{
    struct settings_error unused;
    for (const struct setting *setting = setting_table; setting->name; setting++)
        settings_set(settings, setting, setting->fallback, false, "default", &unused);
}

void settings_print_help(FILE *out)
{
    fputs("Usage: knightd [OPTION]...\n"
          "Answers questions about a knight on a board, as JSON over HTTP.\n\n"
          "Settings:\n",
          out);
    for (const struct setting *setting = setting_table; setting->name; setting++)
        fprintf(out, "  --%s %s\n      %s (default: %s)\n", setting->name, setting->placeholder,
                setting->help, setting->fallback);
    fputs("\nEach is also a variable (KNIGHTD_CACHE_MB=128) and a key in the config file\n"
          "(cache-mb = 128). Flags win, then variables. PORT is read too, below KNIGHTD_PORT.\n\n"
          "Other options:\n"
          "  --config FILE    read settings from FILE (also KNIGHTD_CONFIG)\n"
          "  --health-check   exit 0 if a knightd with these settings is answering\n"
          "  --help           print this and exit\n"
          "  --version        print the version and exit\n",
          out);
}
