/* What the running server uses, as the kernel counts it. */
#ifndef TESTS_HTTP_USAGE_H
#define TESTS_HTTP_USAGE_H

double usage_resident_mib(void);
double usage_peak_mib(void);
int usage_descriptors(void);

/* What its sockets have been given to send, and their clients have not taken. */
long usage_unsent_bytes(void);

/* Over all its threads. Unlike the clock, this hardly changes on a busy machine. */
double usage_cpu_seconds(void);

#endif
