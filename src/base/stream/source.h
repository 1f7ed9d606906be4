/* The bytes of a file or a pipe, as they are stored. */
#ifndef CGDELTA_BASE_STREAM_SOURCE_H
#define CGDELTA_BASE_STREAM_SOURCE_H

#include "base/stream.h"

/*
 * Returns less than `size` only at the end, or after a failure, which goes to `diag`. It waits for
 * a pipe, so that how the bytes arrive never changes the result.
 */
size_t source_read(const struct input *input, void *into, size_t size, struct diag *diag);

#endif
