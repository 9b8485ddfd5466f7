#include "base/cpus.h"

#include <ftw.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support/test.h"

#define NO_QUOTA INT64_MAX

struct file {
    const char *path, *text;
};

static void create(const char *root, struct file file)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", root, file.path);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, S_IRWXU);
    }
    FILE *out = fopen(path, "we");
    EXPECT(out, "cannot write %s", path);
    fputs(file.text, out);
    fclose(out);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static int64_t quota_with(const char *membership, const struct file *files)
{
    char root[] = P_tmpdir "/knightd-cgroup-XXXXXX", membership_path[PATH_MAX];
    EXPECT(mkdtemp(root), "cannot make a folder");
    create(root, (struct file){"membership", membership});
    for (; files->path; files++)
        create(root, *files);
    snprintf(membership_path, sizeof membership_path, "%s/membership", root);
    int64_t quota = cpus_in_cgroup(root, membership_path);
    nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return quota;
}

#define QUOTA(membership, ...) quota_with(membership, (const struct file[]){__VA_ARGS__, {0}})

TEST(a_quota_is_rounded_up)
{
    ck_assert_int_eq(QUOTA("0::/\n", {"cpu.max", "200000 100000\n"}), 2);
    ck_assert_int_eq(QUOTA("0::/\n", {"cpu.max", "200001 100000\n"}), 3);
    ck_assert_int_eq(QUOTA("0::/\n", {"cpu.max", "1000 100000\n"}), 1);
}

TEST(the_tightest_ancestor_decides)
{
    ck_assert_int_eq(QUOTA("0::/a/b/c\n", {"a/cpu.max", "800000 100000\n"},
                           {"a/b/cpu.max", "300000 100000\n"}, {"a/b/c/cpu.max", "max 100000\n"},
                           {"a/sibling/cpu.max", "100000 100000\n"}),
                     3);
}

TEST(a_container_sees_its_own_group_as_the_root)
{
    ck_assert_int_eq(QUOTA("0::/pods/one\n", {"cpu.max", "400000 100000\n"}), 4);
}

TEST(version_1_is_read_from_the_cpu_controller)
{
    const struct file files[] = {{"cpu/job/cpu.cfs_quota_us", "150000\n"},
                                 {"cpu/job/cpu.cfs_period_us", "100000\n"},
                                 {"cpu/cpu.cfs_quota_us", "-1\n"},
                                 {"cpu/cpu.cfs_period_us", "100000\n"},
                                 {0}};
    ck_assert_int_eq(quota_with("5:memory:/other\n4:cpu,cpuacct:/job\n0::/\n", files), 2);
    ck_assert_int_eq(quota_with("4:cpuacct,cpu:/job\n", files), 2);
    ck_assert_int_eq(quota_with("4:cpu:/job", files), 2);
    ck_assert_int_eq(quota_with("4:cpuset:/job\n3:cpu:/\n", files), NO_QUOTA);
}

TEST(what_cannot_be_read_is_no_quota)
{
    const char *const texts[] = {"max 100000\n", "", "nonsense\n", "100000 0\n", "100000\n"};
    for (size_t i = 0; i < COUNT(texts); i++)
        ck_assert_int_eq(QUOTA("0::/\n", {"cpu.max", texts[i]}), NO_QUOTA);
    ck_assert_int_eq(QUOTA("nonsense\n", {"cpu.max", "100000 100000\n"}), NO_QUOTA);
    ck_assert_int_eq(cpus_in_cgroup("/nonexistent", "/nonexistent"), NO_QUOTA);
}

TEST(affinity_limits_the_count)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
    ck_assert_int_eq(cpus_allowed(), 1);
}
