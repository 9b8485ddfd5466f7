/* Bytes that grow. A failure sticks, so a writer checks once, when it has finished. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include <string.h>

#include "knight/context.h"

struct buffer {
    const knight_context *context;
    char *bytes;
    size_t length, capacity;
    size_t limit;         /* on the length; 0 for none */
    knight_status status; /* OK, or the first failure; TOO_LARGE past the limit */
};

char *buffer_grow(struct buffer *buffer, size_t more);

/* Where the next `more` bytes go, or null after a failure. The caller then adds to `length`. */
static inline char *buffer_room(struct buffer *buffer, size_t more)
{
    if (buffer->status == KNIGHT_OK && more < buffer->capacity - buffer->length)
        return buffer->bytes + buffer->length;
    return buffer_grow(buffer, more);
}

static inline void buffer_add(struct buffer *buffer, const void *bytes, size_t count)
{
    char *room = count > 0 ? buffer_room(buffer, count) : NULL;
    if (room) {
        memcpy(room, bytes, count);
        buffer->length += count;
    }
}

static inline void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The bytes with a NUL after them, or null after a failure. */
char *buffer_text(struct buffer *buffer);

/* Goes back to an earlier length, and forgets any failure since. */
void buffer_rewind(struct buffer *buffer, size_t length);

/* Gives back the room that is not in use, if the allocator will take it. */
void buffer_shrink(struct buffer *buffer);

/* Frees the bytes. The buffer can then be used again. */
void buffer_clear(struct buffer *buffer);

#endif
