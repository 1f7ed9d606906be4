/* Internal. Opens files by name for a reader. "-" is standard input. */
#ifndef CGDELTA_READ_FILES_H
#define CGDELTA_READ_FILES_H

#include "read/read.h"

/* Each side's runs: files, or directories. An input that holds both sides is the base's. */
struct operands {
	text_list sides[SIDES];
	bool has_runs;           /* as with --vs */
	bool may_have_lone_runs; /* a benchmark of a suite may be in the first run only */
};

/* Each side must have a file. */
bool read_operands(struct reader *reader, const struct operands *operands);

/* The bytes of two large files. For anything else, 0. */
uint64_t operands_size(const struct operands *operands);

enum read_result read_file(struct reader *reader, const char *path, enum side side);

/* Several raw files of one run, as one side. */
enum read_result read_files_sum(struct reader *reader, const text_list *paths, enum side side);

bool input_open(struct input *input, const char *path, const struct read_options *options,
                struct diag *diag);
void input_close(const struct input *input, const char *path);

#endif
