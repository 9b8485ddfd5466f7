#include "base/cpus.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct line {
    char text[64];
};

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

/* Version 2 has "quota period" in one file, and version 1 a file for each. */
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

/* Any of a group's ancestors may hold the limit, and in a container only the root is there. */
static int64_t least_quota_above(const char *mount, const char *controller, const char *group)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s%s%s/", mount, controller, group);
    int64_t least = INT64_MAX;
    for (char *slash; (slash = strrchr(folder + strlen(mount), '/'));) {
        *slash = '\0';
        int64_t quota = quota_in(folder);
        least = quota < least ? quota : least;
    }
    return least;
}

int64_t cpus_in_cgroup(const char *mount, const char *membership)
{
    int64_t least = INT64_MAX;
    FILE *file = fopen(membership, "re");
    if (!file)
        return least;
    char line[PATH_MAX / 2];
    while (fgets(line, sizeof line, file)) {
        line[strcspn(line, "\n")] = '\0';
        const char *group = strchr(line, '/');
        int version_1 = strstr(line, ":cpu:") || strstr(line, ":cpu,") || strstr(line, ",cpu:");
        if (group && (version_1 || strncmp(line, "0::", 3) == 0)) {
            int64_t quota = least_quota_above(mount, version_1 ? "/cpu" : "", group);
            least = quota < least ? quota : least;
        }
    }
    fclose(file);
    return least;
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
