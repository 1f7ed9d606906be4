/* Unpacks a gzip file (RFC 1952) as it is read. */
#ifndef CGDELTA_BASE_STREAM_GZIP_H
#define CGDELTA_BASE_STREAM_GZIP_H

#include "base/stream.h"

#define GZIP_MAGIC "\x1f\x8b"

/* `start` is the input's first chunk, which has been read already. */
struct gzip *gzip_open(struct arena *arena, const struct input *input, struct str start,
                       struct diag *diag);

/* Returns less than `size` only at the end. Damage looks like the end. */
size_t gzip_read(struct gzip *gzip, char *into, size_t size);

/* Reads on to verify the checksums. False if it gave up, as what is left is absurdly large. */
bool gzip_skip_rest(struct gzip *gzip);

/* What is wrong with the file, or NULL. */
const char *gzip_damage(const struct gzip *gzip);

#endif
