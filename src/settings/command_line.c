#include "settings/command_line.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>

#include "settings/config_file.h"

/* getopt's value for setting i is FIRST_SETTING + i. */
enum { OPTION_CONFIG = 256, OPTION_HEALTH_CHECK, FIRST_SETTING };

struct flags {
    struct option options[MOST_SETTINGS + 4];
    enum command command;
    const char *config;
    bool given[MOST_SETTINGS];
};

static void list_options(struct option *option)
{
    *option++ = (struct option){"help", no_argument, NULL, 'h'};
    *option++ = (struct option){"version", no_argument, NULL, 'V'};
    *option++ = (struct option){"config", required_argument, NULL, OPTION_CONFIG};
    *option++ = (struct option){"health-check", no_argument, NULL, OPTION_HEALTH_CHECK};
    for (int i = 0; setting_table[i].name; i++)
        *option++ =
            (struct option){setting_table[i].name, required_argument, NULL, FIRST_SETTING + i};
}

/* A flag given twice takes its last value, as is usual, but lists add up. */
static bool read_flags(struct flags *flags, struct settings *settings, int argc, char **argv,
                       struct settings_error *error)
{
    memset(flags->given, 0, sizeof flags->given);
    optind = 0;
    for (int option; (option = getopt_long(argc, argv, "+:hV", flags->options, NULL)) != -1;) {
        if (option >= FIRST_SETTING) {
            const struct setting *setting = &setting_table[option - FIRST_SETTING];
            bool *given = &flags->given[option - FIRST_SETTING];
            char origin[64];
            snprintf(origin, sizeof origin, "--%s", setting->name);
            if (!settings_set(settings, setting, optarg, *given && setting_is_list(setting), origin,
                              error))
                return false;
            *given = true;
        } else if (option == OPTION_CONFIG) {
            flags->config = optarg;
        } else if (option == OPTION_HEALTH_CHECK) {
            flags->command = COMMAND_HEALTH_CHECK;
        } else if (option == 'h' || option == 'V') {
            flags->command = option == 'h' ? COMMAND_HELP : COMMAND_VERSION;
        } else if (option == '?' && optopt < OPTION_CONFIG && !strchr("hV", optopt)) {
            return settings_fail(error, "there is no option -%c", optopt);
        } else {
            return settings_fail(error,
                                 option == ':' ? "%s needs a value" : "there is no option %s",
                                 argv[optind - 1]);
        }
    }
    return optind == argc || settings_fail(error, "unexpected argument \"%s\"", argv[optind]);
}

/* Null for one that is unset or empty, or that Kubernetes made: for a Service named knightd it
 * sets KNIGHTD_PORT=tcp://10.0.0.1:80 in every pod. */
static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value && strncmp(value, "tcp://", strlen("tcp://")) != 0 ? value : NULL;
}

static bool read_variable(struct settings *settings, const struct setting *setting,
                          struct settings_error *error)
{
    char full[64];
    snprintf(full, sizeof full, "KNIGHTD_%s", setting->name);
    for (char *c = full; *c; c++)
        *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
    const char *name = !variable(full) && strcmp(setting->name, "port") == 0 ? "PORT" : full;
    const char *value = variable(name);
    return !value || settings_set(settings, setting, value, false, name, error);
}

enum command command_line_read(struct settings *settings, int argc, char **argv,
                               struct settings_error *error)
{
    struct flags flags = {.config = variable("KNIGHTD_CONFIG")};
    list_options(flags.options);
    settings_set_defaults(settings);

    /* The flags are read twice: first to find the file, and last because they win. */
    if (!read_flags(&flags, settings, argc, argv, error))
        return COMMAND_INVALID;
    if (flags.command == COMMAND_HELP || flags.command == COMMAND_VERSION)
        return flags.command;
    if (flags.config && !config_file_read(settings, flags.config, error))
        return COMMAND_INVALID;
    for (size_t i = 0; setting_table[i].name; i++)
        if (!flags.given[i] && !read_variable(settings, &setting_table[i], error))
            return COMMAND_INVALID;
    return read_flags(&flags, settings, argc, argv, error) ? flags.command : COMMAND_INVALID;
}
