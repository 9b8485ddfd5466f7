/* What the running server uses, as the kernel counts it. */
#ifndef TESTS_HTTP_USAGE_H
#define TESTS_HTTP_USAGE_H

double usage_resident_mib(void);
double usage_peak_mib(void);
int usage_descriptors(void);

/* Over all its threads. Unlike the clock, this hardly changes on a busy machine. */
double usage_cpu_seconds(void);

#endif
