/*
 * Internal. Recording in steps, for a driver that measures more trees than the two sides. Each such
 * tree is a probe. One that does not build or run is an answer, and not an error.
 */
#ifndef CGDELTA_RECORD_PROBE_H
#define CGDELTA_RECORD_PROBE_H

#include "record/record.h"

/* record_make() is these four in turn. The third reports a side that could not be measured. */
bool record_begin(const struct record_options *options, struct diag *diag,
                  struct recordings *recordings);
void record_measure(struct recorder *recorder, bool may_lack_base);
bool record_check(struct recorder *recorder);
bool record_end(struct recorder *recorder);

struct probed_benchmark {
	struct str name;
	text_list runs;  /* its recordings; none if the tree lacks it */
	uint64_t output; /* a hash of what it printed */
	size_t faults;   /* processes that died of one */
};

enum probe_outcome {
	PROBE_MEASURED,
	PROBE_DOES_NOT_BUILD,
	PROBE_DOES_NOT_RUN
};

struct probe {
	enum probe_outcome outcome;
	VEC(struct probed_benchmark) benchmarks; /* the same ones in every probe */
	const struct diag *diag;                 /* why it failed, and its warnings */
	struct str build_output;                 /* the start of it, if the build failed */
	struct trial *trial;
};

enum {
	MOST_PROBES = 2 /* at once, as there are two trees */
};

/* After record_measure(). */
struct probe *probe_of_side(struct recorder *recorder, enum side side);

/* These are still to be measured. `owner` is for messages, as in "9f3c2e1's". */
struct probe *probe_of_commit(struct recorder *recorder, const char *commit, const char *owner);
struct probe *probe_without(struct recorder *recorder, const struct patch *patch, edit_list edits,
                            const char *owner);

bool probes_have_same_files(const struct probe *one, const struct probe *other);
void probes_measure(struct recorder *recorder, struct probe *const *probes, size_t count);

/* Before record_check(): has a commit's probe stand for the base from here on. */
struct probe *probe_make_base(struct recorder *recorder, const struct probe *probe);

/* The patch lives in the diag's arena. */
bool probes_diff(struct recorder *recorder, const struct probe *from, const struct probe *to,
                 struct diag *diag, struct patch *patch);

/* One state on the way from the base to the candidate. */
struct step {
	const char *commit; /* or NULL for the uncommitted work */
	const char *tree;
	struct str subject;
	bool is_base_only; /* it is older than the base, and is where the first parents begin */
};

typedef VEC(struct step) step_list;

/* The base, and then each state along the candidate's first parents. */
bool steps_list(struct recorder *recorder, step_list *steps);

/* For each step but the first, its diff of those files, with no context. Empty if git fails. */
struct str *steps_diff(struct recorder *recorder, step_list steps, str_list files,
                       struct arena *arena);

#endif
