/*
 * Reads any bytes as a gzip file, and again as the DEFLATE data of one. A checksum is too hard to
 * guess, so nearly all are damaged: each must end in an error or a report that adds up.
 */
#include <stdlib.h>

#include "../support/trial.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void try_after(struct str start, struct str rest)
{
	struct arena arena = {0};
	struct buf file = {.arena = &arena};
	buf_add(&file, start);
	buf_add(&file, rest);
	struct trial *trial = trial_run(buf_str(&file), STR("events: Ir\nfn=f\n1 5\n"), "");
	if (trial->has_report == trial->diag.failed || (trial->has_report && !trial_adds_up(trial)))
		abort();
	trial_free(trial);
	arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const char header[10] = {0x1f, (char)0x8b, 8};
	if (size < sizeof header)
		return 0;
	struct str bytes = {(const char *)data, size};
	try_after((struct str){header, 2}, str_skip(bytes, 2));
	try_after((struct str){header, sizeof header}, str_skip(bytes, sizeof header));
	return 0;
}
