/*
 * Internal. What a team has written down for its gate: a limits file, which gives options to
 * benchmarks by name, and the regressions that commit messages accept.
 */
#ifndef CGDELTA_GATE_POLICY_H
#define CGDELTA_GATE_POLICY_H

#include <stdatomic.h>

#include "base/pattern.h"
#include "base/stream.h"
#include "gate/limit.h"

struct gate_limit {
	struct limit limit;
	bool is_per_function;
	const char *source; /* FILE:LINE, or NULL for the command line */
};

typedef VEC(struct gate_limit) limit_list;

/* One line of a limits file. */
struct rule {
	const char *pattern, *source;
	bool is_report_only;
	limit_list limits;
	pattern_list ignore, only;
	atomic_bool is_used; /* benchmarks are matched on several threads */
};

/* One Cgdelta-Accept line. */
struct acceptance {
	struct str benchmark;
	bool is_removal;
	struct gate_limit up_to; /* a limit on the total; a removal has only its source */
	atomic_bool is_used;
};

struct policy {
	const char *limits_path; /* or NULL */
	VEC(struct rule) rules;
	bool reads_acceptances; /* --accept was given */
	VEC(struct acceptance) acceptances;
};

/* A line of a limits file, or one that accepts, may name a benchmark in either way. */
struct benchmark_name {
	struct str file;
	struct str printed; /* what the report on a lone pair calls it; or empty */
	bool has_title;     /* the inputs themselves give that name, so it is the one to propose */
};

/* What the command line and the matching rules ask of one benchmark. */
struct benchmark_rules {
	struct benchmark_name name;
	VEC(const struct gate_limit *) limits;
	pattern_list ignore, only; /* the command line's come first */
	bool is_report_only;
};

/* rules.c. These use the diag's arena. */
bool policy_read_limits(struct policy *policy, const struct input *input, struct diag *diag);
void policy_warn_of_unused_lines(const struct policy *policy, struct diag *diag); /* at the end */
void policy_free(struct policy *policy);

/* False at the end, or after an error. `bytes` counts what was read, so that an endless text ends.
 */
bool policy_next_line(struct stream *stream, uint64_t *bytes, struct str *line);

/* accept.c */
bool policy_read_acceptances(struct policy *policy, const struct input *input, struct diag *diag);
bool acceptance_is_for(const struct acceptance *acceptance, struct benchmark_name name);
bool policy_accepts_removal(const struct policy *policy, struct benchmark_name name);

/* The line that accepts `size`, which is a limit or "removed". */
struct str acceptance_line(struct arena *arena, struct str benchmark, struct str size);

#endif
