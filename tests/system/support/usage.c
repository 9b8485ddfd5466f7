#include "system/support/usage.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "system/support/server.h"

static double status_mib(const char *label)
{
    char status[8192] = "";
    FILE *file = fopen(format("/proc/%d/status", server.pid), "re");
    EXPECT(file && fread(status, 1, sizeof status - 1, file) > 0, "the server has no status");
    fclose(file);
    const char *line = strstr(status, label);
    EXPECT(line, "there is no %s in:\n%.2000s", label, status);
    return strtod(line + strlen(label), NULL) / 1024;
}

double usage_resident_mib(void)
{
    return status_mib("VmRSS:");
}

double usage_peak_mib(void)
{
    return status_mib("VmHWM:");
}

int usage_descriptors(void)
{
    glob_t found;
    EXPECT(glob(format("/proc/%d/fd/*", server.pid), GLOB_NOSORT, NULL, &found) == 0,
           "cannot list the server's descriptors");
    int count = (int)found.gl_pathc;
    globfree(&found);
    return count;
}

double usage_cpu_seconds(void)
{
    clockid_t clock;
    struct timespec used = {0};
    EXPECT(clock_getcpuclockid(server.pid, &clock) == 0 && clock_gettime(clock, &used) == 0,
           "cannot read the server's clock");
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

/* A line reads "sl: address:port address:port state tx_queue:rx_queue ...", in hexadecimal. */
long usage_unsent_bytes(void)
{
    enum { LOCAL_PORT = 2, TX_QUEUE = 6 };
    FILE *table = fopen("/proc/net/tcp", "re");
    EXPECT(table, "cannot read the table of sockets");
    long total = 0;
    for (char line[512]; fgets(line, sizeof line, table);) {
        long columns[TX_QUEUE + 1];
        char *at = line;
        for (size_t i = 0; i < COUNT(columns); i++)
            columns[i] = strtol(at + (*at == ':'), &at, 16);
        if (columns[LOCAL_PORT] == server.port)
            total += columns[TX_QUEUE];
    }
    fclose(table);
    return total;
}
