/* Internal. What every format feeds: it merges repeats, checks sums and enforces capacities. */
#ifndef CGDELTA_PROFILE_BUILDER_H
#define CGDELTA_PROFILE_BUILDER_H

#include "base/diag.h"
#include "profile/context.h"
#include "profile/profile.h"

struct builder {
	struct arena *arena;
	struct diag *diag;
	struct names *names;
	struct profile profile;
	bool may_name_callers;     /* otherwise an apostrophe is part of a name, as in Haskell */
	bool has_no_contexts;      /* not even a depth of recursion, as in fib'2 */
	uint64_t line;             /* where the parser is, for errors */
	VEC(uint32_t) first_entry; /* by function name */
	struct tuples later_places;
	VEC(uint32_t) later_entries;
	struct tuples call_index;
	struct tuples site_index;
	/* Only for calls that are made from several lines: by call and line, what they cost. */
	struct tuples call_lines;
	VEC(int64_t) call_line_costs;
};

#define BUILDER_FAIL(builder, ...)                                                                 \
	fail_at((builder)->diag, (builder)->profile.path, (builder)->line, __VA_ARGS__)

void builder_start(struct builder *builder, struct arena *arena, struct diag *diag,
                   struct names *names, const char *path);

/* Each finds or adds, and returns NONE after an error. */
name_id builder_name(struct builder *builder, struct str text);
uint32_t builder_event(struct builder *builder, struct str name);
uint32_t builder_entry(struct builder *builder, struct place place);
uint32_t builder_call(struct builder *builder, uint32_t caller, uint32_t callee);
uint32_t builder_site(struct builder *builder, const struct site *site); /* with no calls yet */

/* Adds `cost` at one of several call sites of a call. `before` is what the call cost until now. */
void builder_note_other_line(struct builder *builder, uint32_t call, uint32_t line, int64_t before,
                             int64_t cost);

bool builder_add_cost(struct builder *builder, uint32_t entry, uint32_t event, int64_t cost);

/* Given cg_diff's "old/x.out; new/x.out", the file name that both paths have; or empty. */
struct str title_of_both(struct str paths);

void builder_note_creator(struct builder *builder, struct str creator);

/* Takes note of a header line such as "D1 cache: 32768 B", given its label and its value. */
void builder_note_cache(struct builder *builder, struct str label, struct str value);

struct profile builder_finish(struct builder *builder);

#endif
