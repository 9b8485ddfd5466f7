#include "notation/advice.h"

#include <stdio.h>
#include <string.h>

#define AS_ROW(name, code, sentence) {code, sentence},
static const struct {
    const char *code, *sentence;
} cures[] = {CURES(AS_ROW)};

void advice_add(struct advice *advice, char *message, size_t size, enum cure cure)
{
    size_t length = strlen(message);
    if (!advice->cures)
        advice->cause_length = length;
    advice->cures |= 1U << cure;
    snprintf(message + length, size - length, " %s", cures[cure].sentence);
}

const char *cure_code(enum cure cure)
{
    return cures[cure].code;
}
