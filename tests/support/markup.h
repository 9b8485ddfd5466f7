/* Checks the bytes of a picture. Each function gives null if they are sound, or else the fault. */
#ifndef TESTS_SUPPORT_MARKUP_H
#define TESTS_SUPPORT_MARKUP_H

/* Lines that each end in a line feed, with no other control character. */
const char *fault_in_lines(const char *text);

/* Also well-formed XML, with one root, only harmless elements, and numbers that are finite. */
const char *fault_in_svg(const char *text);

#endif
