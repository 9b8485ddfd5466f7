/* What C lacks for arrays. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

/* The number of items in an array. Not for pointers. */
#define ARRAY_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
