/* The values that each setting takes, wherever they come from. */
#include "settings/settings.h"

#include "base/buffer.h"
#include "base/cpus.h"
#include "support/test.h"

static struct settings settings;
static struct settings_error error;

static bool set(const char *name, const char *value)
{
    const struct setting *setting = setting_table;
    while (strcmp(setting->name, name) != 0)
        setting++;
    return settings_set(&settings, setting, value, false, "here", &error);
}

TEST(every_default_is_a_valid_value)
{
    for (const struct setting *setting = setting_table; setting->name; setting++)
        EXPECT(set(setting->name, setting->default_value), "%s", error.text);
}

TEST(the_defaults_are_the_documented_ones)
{
    settings_set_defaults(&settings);
    ck_assert_str_eq(settings.host, "127.0.0.1");
    ck_assert(settings.port == 8080 && settings.queue == 256);
    ck_assert_int_eq(settings.workers, cpus_allowed());
    ck_assert(settings.cache_mb == 64 && settings.memory_mb == 1024 && settings.max_body_mb == 40);
    ck_assert(settings.timeout_ms == 10000 && settings.idle_timeout_s == 75);
    ck_assert_int_eq(settings.drain_s, 25);
    ck_assert(settings.worker_nice == 3 && settings.work_limit == 1);
    ck_assert(settings.cors_origins.any && settings.trusted_proxies.count == 0);
    ck_assert(settings.log_level == LOG_INFO && settings.log_format == LOG_TEXT);
}

TEST(a_bad_value_is_refused_with_what_would_be_right)
{
    const struct {
        const char *name, *wanted, *values[13];
    } cases[] = {
        {"port",
         "a whole number from 0 to 65535",
         {"", "65536", "-1", "80x", "8 0", "0x50", "8e1", "8.000", "8,000",
          "18446744073709551696"}},
        {"workers", "auto or a whole number from 1", {"0", "many"}},
        {"worker-nice", "a whole number from 0 to 19", {"-1", "20"}},
        {"work-limit",
         "a number from 0.000001 to 1000",
         {"", "0", "-1", "1001", "1e-7", "0,5", "1.2.3", "nan", "inf", "0x1", " 1", "2x"}},
        {"memory-mb", "a whole number from 1", {"0", "1G"}},
        {"host", "an address or a host name", {""}},
        {"log-level", "one of error|warn|info|debug", {"", "inf", "verbose"}},
        {"cors-origin",
         "such as https://app.example",
         {"", "app.example", "https://", "https://*.example", "https://app.example/page"}},
        {"trusted-proxy", "such as 10.0.0.0/8", {"", "*", "10.0.0.0/33", "10.0.0.1,proxy"}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        for (const char *const *value = cases[i].values; *value; value++) {
            EXPECT(!set(cases[i].name, *value), "%s took \"%s\"", cases[i].name, *value);
            EXPECT(strstr(error.text, cases[i].name) && strstr(error.text, cases[i].wanted) &&
                       strstr(error.text, *value),
                   "%s", error.text);
        }
    }
}

TEST(numbers_reach_their_limits_and_are_decimal)
{
    ck_assert(set("port", "65535") && settings.port == 65535);
    ck_assert(set("port", "0") && settings.port == 0);
    ck_assert(set("queue", "010") && settings.queue == 10);
}

TEST(a_factor_may_be_a_fraction)
{
    ck_assert(set("work-limit", "0.001") && settings.work_limit == 0.001);
    ck_assert(set("work-limit", "1e-6") && settings.work_limit == 0.000001);
    ck_assert(set("work-limit", "1000") && settings.work_limit == 1000);
}

TEST(an_origin_loses_only_the_default_port_of_its_scheme)
{
    const char *const cases[][2] = {
        {"https://a.example:443", "https://a.example"},
        {"HTTP://a.example:80/", "HTTP://a.example"},
        {"http://[::1]:80", "http://[::1]"},
        {"https://a.example:80", "https://a.example:80"},
        {"http://a.example:443", "http://a.example:443"},
        {"https://a.example:8443", "https://a.example:8443"},
        {"app://a:80", "app://a:80"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        ck_assert(set("cors-origin", cases[i][0]));
        ck_assert_str_eq(settings.cors_origins.names[0], cases[i][1]);
    }
}

TEST(words_are_read_in_any_case)
{
    ck_assert(set("log-format", "JSON") && settings.log_format == LOG_JSON);
    ck_assert(set("workers", "Auto") && settings.workers == cpus_allowed());
    ck_assert(set("cors-origin", "NONE") && !settings.cors_origins.any);
}

TEST(lists_take_commas_and_spaces)
{
    ck_assert(set("cors-origin", " https://a.example/, http://localhost:3000\thttps://c.example,"));
    ck_assert_uint_eq(settings.cors_origins.count, 3);
    ck_assert_str_eq(settings.cors_origins.names[0], "https://a.example");
    ck_assert_str_eq(settings.cors_origins.names[1], "http://localhost:3000");
}

static bool set_repeating(const char *name, const char *part, int times)
{
    struct buffer value = {0};
    for (int i = 0; i < times; i++)
        buffer_add_text(&value, part);
    bool taken = set(name, buffer_text(&value));
    buffer_clear(&value);
    return taken;
}

TEST(what_is_too_long_is_refused_and_not_cut)
{
    ck_assert(set_repeating("host", "a", NAME_SIZE - 1));
    ck_assert(!set_repeating("host", "a", NAME_SIZE));
    ck_assert(set_repeating("cors-origin", "https://a.example,", MAX_ORIGINS));
    ck_assert(!set_repeating("cors-origin", "https://a.example,", MAX_ORIGINS + 1));
    ck_assert(set_repeating("trusted-proxy", "10.0.0.1,", MAX_RANGES));
    ck_assert(!set_repeating("trusted-proxy", "10.0.0.1,", MAX_RANGES + 1));
    ck_assert(!set_repeating("trusted-proxy", "1", 10 * NAME_SIZE));
}
