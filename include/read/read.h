/* Internal. Inputs to profiles. The format is recognised from the content, and read in one pass. */
#ifndef CGDELTA_READ_READ_H
#define CGDELTA_READ_READ_H

#include "base/stream.h"
#include "profile/profile.h"

struct read_options {
	bool keep_callers; /* calling contexts, which can be most of a raw profile */
	bool keep_lines;
	bool expects_difference; /* read an excerpt with no header as a precomputed diff */
	const char *scratch;     /* a directory to leave out when a file in it is named; or NULL */
	void (*progress)(uint64_t bytes); /* told of what was read, from any thread; or NULL */
};

struct reader {
	struct arena *arena;
	struct diag *diag;
	struct read_options options;
	struct pair *pair;
};

void reader_start(struct reader *reader, struct arena *arena, struct diag *diag,
                  struct read_options options);

/* All but READ_OK leave an error in the diag. */
enum read_result {
	READ_OK,
	READ_BROKEN,
	READ_NO_PROFILE,
	READ_EMPTY,
	READ_COMPRESSED /* and we cannot unpack enough of it to see a profile */
};

/* An input that holds exactly one side. */
enum read_result read_side(struct reader *reader, const struct input *input, enum side side);

/* Where in a run a raw profile begins. */
struct origin {
	int64_t pid, dump, thread; /* or 0 */
	bool has_header, is_empty;
};

/* Reads only the first lines. What is wrong with the input is left for the full reading to say. */
struct origin read_origin(const struct input *input);

/* Adds the side that was just read to that side's runs. */
void reader_keep_run(struct reader *reader, enum side side);

/* An input that holds both sides, or a precomputed diff. */
enum read_result read_both(struct reader *reader, const struct input *input);

/*
 * Takes over a side that another reader has read, with its memory, error and warnings. Two readers
 * share nothing, so each can have a thread.
 */
void reader_adopt(struct reader *reader, struct reader *other, enum side side);

#endif
