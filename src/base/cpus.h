/* How many CPUs this process may really use. */
#ifndef BASE_CPUS_H
#define BASE_CPUS_H

#include <stdint.h>

/* The smaller of what the affinity mask and the cgroup's quota allow, and at least 1. */
int64_t cpus_allowed(void);

/* The quota in whole CPUs, rounded up, or INT64_MAX if there is none. Outside the tests, `mount` is
 * /sys/fs/cgroup and `membership` is /proc/self/cgroup. */
int64_t cpus_in_cgroup(const char *mount, const char *membership);

#endif
