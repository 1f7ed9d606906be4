/* Carries the log that all processes of a run share, and keeps their lines whole. */
#ifndef CGDELTA_RECORD_MEASURE_CHANNEL_H
#define CGDELTA_RECORD_MEASURE_CHANNEL_H

#include "base/diag.h"

/* What one process has written of a line that it has not ended. */
struct unended_line {
	int64_t sender;
	struct buf text;
};

struct channel {
	struct arena *arena;
	/* A message, or a system call. The text lasts only for the call. */
	void (*take_line)(void *reader, struct str line);
	void *reader;
	int fd; /* our end; or -1 unless it is open */
	VEC(struct unended_line) unended;
};

/* The caller closes the other end, once a program has inherited it. */
bool channel_open(struct channel *channel, int *theirs, struct diag *diag);

/* Hands on what has arrived, without waiting. Returns whether there was any. */
bool channel_drain(struct channel *channel);

/* What that process has written since its last whole line. */
struct str channel_unended(const struct channel *channel, int64_t sender);

void channel_close(struct channel *channel);

#endif
