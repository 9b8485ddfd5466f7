#include "solver/pacer.h"

#include <string.h>

/* What kn_fill() sets between polls: a guess at a millisecond's worth of fresh pages. */
enum { FILL_CHUNK_BYTES = 2 << 20 };

knight_status kn_fill(void *block, int byte, size_t size, const knight_context *context)
{
    for (size_t done = 0; done < size; done += FILL_CHUNK_BYTES) {
        if (done > 0 && knight_should_stop(context))
            return KNIGHT_STOPPED;
        size_t left = size - done;
        memset((char *)block + done, byte, left < FILL_CHUNK_BYTES ? left : FILL_CHUNK_BYTES);
    }
    return KNIGHT_OK;
}
