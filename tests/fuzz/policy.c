/*
 * Reads any text as a limits file, and as text to accept, and judges a pair by it. A line that a
 * failing report proposes must then accept that failure.
 */
#include <stdlib.h>
#include <unistd.h>

#include "cli/cli.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct input input_of(struct str text)
{
	int ends[2];
	if (pipe(ends) != 0 || write(ends[1], text.ptr, text.len) != (ssize_t)text.len)
		abort();
	close(ends[1]);
	return (struct input){.fd = ends[0], .path = "cand.out"};
}

static bool read_into(struct policy *policy, struct str text,
                      bool (*read)(struct policy *, const struct input *, struct diag *),
                      struct diag *diag)
{
	struct input input = input_of(text);
	bool is_read = read(policy, &input, diag);
	close(input.fd);
	if (is_read == diag->failed)
		abort();
	return is_read;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const char *const profiles[SIDES] = {"events: Ir Dr\nfn=f\n1 1000 7\nfn=g\n1 30 0\n",
	                                            "events: Ir Dr\nfn=f\n1 1333 9\nfn=h\n1 5 1\n"};
	struct str text = {size > 0 ? (const char *)data : "", size};
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	struct options options;
	options_parse(&options, 4, (char *[]){"cgdelta", "a", "b", "--fail-above=1%", NULL}, &diag);
	struct reader reader;
	reader_start(&reader, &arena, &diag, options.read);
	for (enum side side = BASE; side < SIDES; side++) {
		struct input input = input_of(str_from(profiles[side]));
		read_side(&reader, &input, side);
		close(input.fd);
	}
	struct policy *policy = &options.gate.policy;
	struct comparison comparison = {&options};
	struct analysis analysis;
	const struct report *report = &analysis.report;
	if (read_into(policy, text, size % 2 == 0 ? policy_read_limits : policy_read_acceptances,
	              &diag) &&
	    analyse(&comparison, reader.pair, STR(""), &diag, &analysis)) {
		options.format->write_pair(&(struct buf){.arena = &arena}, &analysis);
		for (size_t i = 0; i < report->verdict.accept_lines.len; i++)
			read_into(policy, report->verdict.accept_lines.at[i],
			          policy_read_acceptances, &diag);
		if (!analyse(&comparison, reader.pair, STR(""), &diag, &analysis) ||
		    report->verdict.violations.len > 0)
			abort();
	}
	options_free(&options);
	arena_free(&arena);
	return 0;
}
