#include "base/cpus.h"

#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct line {
    char text[64];
};

/* Empty if the file cannot be read. */
static struct line first_line(const char *folder, const char *name)
{
    struct line line = {""};
    char path[PATH_MAX];
    int length = snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = length < (int)sizeof path ? fopen(path, "re") : NULL;
    if (!file)
        return line;
    if (!fgets(line.text, sizeof line.text, file))
        line.text[0] = '\0';
    fclose(file);
    return line;
}

/* A group may use `quota` microseconds of CPU time in each `period`. Version 2 of cgroups keeps
 * both numbers in one file, and version 1 has a file for each. */
static int64_t quota_in(const char *folder)
{
    struct line both = first_line(folder, "cpu.max");
    char *rest;
    int64_t quota = strtoll(both.text, &rest, 10), period = strtoll(rest, NULL, 10);
    if (!both.text[0]) {
        quota = strtoll(first_line(folder, "cpu.cfs_quota_us").text, NULL, 10);
        period = strtoll(first_line(folder, "cpu.cfs_period_us").text, NULL, 10);
    }
    return quota > 0 && period > 0 ? (quota - 1) / period + 1 : INT64_MAX;
}

/* The limit may be set on the group or on any of its ancestors. Inside a container the group's own
 * folder is not there at all, and its limit shows at the root. */
static int64_t min_quota_up_to_root(const char *mount, const char *controller, const char *group)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s%s%s/", mount, controller, group);
    int64_t smallest = INT64_MAX;
    for (char *slash; (slash = strrchr(folder + strlen(mount), '/'));) {
        *slash = '\0';
        int64_t quota = quota_in(folder);
        smallest = quota < smallest ? quota : smallest;
    }
    return smallest;
}

int64_t cpus_in_cgroup(const char *mount, const char *membership)
{
    int64_t smallest = INT64_MAX;
    FILE *file = fopen(membership, "re");
    if (!file)
        return smallest;

    /* A line is "id:controllers:/group". Version 2 has one line, with id 0 and no controllers. */
    char line[PATH_MAX / 2];
    while (fgets(line, sizeof line, file)) {
        line[strcspn(line, "\n")] = '\0';
        const char *group = strchr(line, '/');
        bool version_1 = strstr(line, ":cpu:") || strstr(line, ":cpu,") || strstr(line, ",cpu:");
        if (group && (version_1 || strncmp(line, "0::", 3) == 0)) {
            int64_t quota = min_quota_up_to_root(mount, version_1 ? "/cpu" : "", group);
            smallest = quota < smallest ? quota : smallest;
        }
    }
    fclose(file);
    return smallest;
}

int64_t cpus_allowed(void)
{
    cpu_set_t mask;
    int64_t cpus = sched_getaffinity(0, sizeof mask, &mask) == 0 ? CPU_COUNT(&mask)
                                                                 : sysconf(_SC_NPROCESSORS_ONLN);
    int64_t quota = cpus_in_cgroup("/sys/fs/cgroup", "/proc/self/cgroup");
    cpus = quota < cpus ? quota : cpus;
    return cpus > 1 ? cpus : 1;
}
