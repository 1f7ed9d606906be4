/*
 * Unpacks DEFLATE data (RFC 1951) a piece at a time, and lets gzip.c read the bytes round it.
 */
#ifndef CGDELTA_BASE_STREAM_INFLATE_H
#define CGDELTA_BASE_STREAM_INFLATE_H

#include "base/stream.h"

struct inflater;

/* `start` is the input's first chunk, which has been read already. */
struct inflater *inflate_open(struct arena *arena, const struct input *input, struct str start,
                              struct diag *diag);

/* DEFLATE data begins at the next byte. */
void inflate_begin(struct inflater *inflater);

/* The next piece, which lasts until the next call. It is empty at the end, and after damage. */
struct str inflate_next(struct inflater *inflater);

/* What is wrong with the data, or NULL. */
const char *inflate_damage(const struct inflater *inflater);

/* A byte from before or after the data, or -1 at the end of the input. */
int inflate_plain_byte(struct inflater *inflater);

uint64_t inflate_bytes_read(const struct inflater *inflater);

#endif
