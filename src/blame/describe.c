/*
 * What is said about a cause: where it is, the parts that its blame is made of, and the path that
 * leads to it. The graph knows only functions, so files and lines come from the profiles' entries.
 */
#include "split.h"

enum {
	MAX_CALLEES = 3
};

/* An inlined file is named if it holds this share of the blame, in either direction. */
static const double least_of_blame = 0.15;

/* Climbs by the callers that carry most of the change, never visiting one twice. */
static void trace_path(struct arena *arena, const struct graph *graph, uint32_t node,
                       struct finding *cause)
{
	bool *visited = NEW(arena, bool, graph->node_count);
	double direction = cause->amount < 0 ? -1 : 1;
	while (node != NONE) {
		visited[node] = true;
		VEC_PUSH(arena, cause->path, &graph->matching->functions.at[node]);
		const struct edge *best = NULL;
		FOR_EDGES (graph, in, node, edge)
			if (!visited[edge->caller] && !edge->to_nested &&
			    (best == NULL || direction * (double)change(edge->cost) >
			                             direction * (double)change(best->cost)))
				best = edge;
		if (best != NULL && cause->path.len == 1)
			cause->has_other_paths = direction * (double)change(best->cost) <
			                         direction * (double)cause->amount / 2;
		node = best != NULL ? best->caller : NONE;
	}
	arena_release(arena, visited);
}

/* The cause in hand. */
struct subject {
	struct arena *arena, *scratch;
	const struct matching *matching;
	const struct metric *metric;
	uint32_t node;
	VEC(name_id) files; /* every one that either side has */
};

static struct str path_of(const struct subject *subject, name_id file)
{
	return names_text(subject->matching->pair->names, file);
}

static void list_files(struct subject *subject)
{
	const struct matching *matching = subject->matching;
	bool *is_listed = NEW(subject->scratch, bool, matching->pair->names->texts.len);
	for (enum side side = BASE; side < SIDES; side++) {
		for (size_t i = 0; i < matching->pair->profiles[side].entries.len; i++) {
			name_id file = matching->entries[side][i].file;
			if (!is_listed[file])
				VEC_PUSH(subject->scratch, subject->files, file);
			is_listed[file] = true;
		}
	}
}

static bool ends_with_path(struct str path, struct str ending)
{
	return str_common_ending(path, ending).len == ending.len;
}

static struct source_location locate(const struct subject *subject, name_id file, uint32_t line,
                                     enum side side)
{
	if (file == NAME_UNKNOWN)
		return (struct source_location){0};
	struct str path = path_of(subject, file);
	struct str ending = str_basename(path);
	for (size_t i = 0; i < subject->files.len; i++) {
		name_id other = subject->files.at[i];
		while (other != file && ending.len < path.len &&
		       ends_with_path(path_of(subject, other), ending)) {
			struct str directory =
			        str_basename(str_head(path, path.len - ending.len - 1));
			ending = str_tail(path, directory.len + 1 + ending.len);
		}
	}
	return (struct source_location){
	        .file = path, .short_file = ending, .line = line, .is_in_base = side == BASE};
}

/*
 * Calls arrive at a function's first instruction, which in Rust is often a library's, inlined. The
 * first line in the program's own file then says more. Of clones and pieces, the costliest is
 * taken.
 */
static struct source_location locate_function(const struct subject *subject, enum side side)
{
	enum {
		IS_DEFINING_FILE = 1,
		HAS_LINE = 2,
		IS_PROGRAMS = 4
	};
	const struct matching *matching = subject->matching;
	const struct profile *profile = &matching->pair->profiles[side];
	const int64_t *costs = subject->metric->events[side]->costs;
	uint32_t best = NONE;
	int best_rank = -1;
	for (uint32_t i = 0; i < profile->entries.len; i++) {
		const struct matched_entry *matched = &matching->entries[side][i];
		const struct entry *entry = &profile->entries.at[i];
		if (matched->function != subject->node || matched->file == NAME_UNKNOWN)
			continue;
		int rank = (matching_is_own_code(matching, side, i) ? IS_PROGRAMS : 0) +
		           (entry->first_line > 0 ? HAS_LINE : 0) +
		           (entry->place.defining_file == entry->place.file ? IS_DEFINING_FILE : 0);
		if (rank > best_rank || (rank == best_rank && costs[i] > costs[best])) {
			best = i;
			best_rank = rank;
		}
	}
	if (best == NONE)
		return (struct source_location){0};
	return locate(subject, matching->entries[side][best].file,
	              profile->entries.at[best].first_line, side);
}

/* Where the costliest calls to the callee are made. */
static struct source_location locate_calls(const struct subject *subject, uint32_t callee,
                                           enum side side)
{
	const struct matching *matching = subject->matching;
	const struct profile *profile = &matching->pair->profiles[side];
	const struct matched_entry *matched = matching->entries[side];
	const int64_t *costs = subject->metric->events[side]->call_costs;
	const struct call *best = NULL;
	bool has_other_lines = false;
	for (size_t i = 0; i < profile->calls.len; i++) {
		const struct call *call = &profile->calls.at[i];
		if (matched[call->caller].function != subject->node ||
		    matched[call->callee].function != callee)
			continue;
		has_other_lines |= call->has_other_lines ||
		                   (best != NULL &&
		                    (best->line != call->line ||
		                     matched[best->caller].file != matched[call->caller].file));
		if (best == NULL || costs[i] > costs[best - profile->calls.at])
			best = call;
	}
	if (best == NULL)
		return (struct source_location){0};
	/* A line of a library that was inlined is nothing that the user can change. */
	bool is_own = best->line != 0 && matching_is_own_code(matching, side, best->caller);
	if (!is_own && best->inlined_at_line == 0)
		return (struct source_location){0};
	struct source_location location =
	        locate(subject, matched[is_own ? best->caller : best->inlined_at].file,
	               is_own ? best->line : best->inlined_at_line, side);
	location.is_guess = !is_own;
	location.has_other_lines = has_other_lines;
	return location;
}

/* The file that holds most of the change in self cost, unless it is or was the function's own. */
static struct source_location locate_self_change(const struct subject *subject,
                                                 const struct finding *cause)
{
	const struct matching *matching = subject->matching;
	double *changes = NEW(subject->scratch, double, matching->pair->names->texts.len);
	for (enum side side = BASE; side < SIDES; side++)
		for (size_t i = 0; i < matching->pair->profiles[side].entries.len; i++)
			if (matching->entries[side][i].function == subject->node)
				changes[matching->entries[side][i].file] +=
				        ((side == CAND) == (cause->self > 0) ? 1 : -1) *
				        (double)subject->metric->events[side]->costs[i];
	name_id best = NAME_UNKNOWN;
	for (size_t i = 0; i < subject->files.len; i++)
		best = changes[subject->files.at[i]] > changes[best] ? subject->files.at[i] : best;
	double size = magnitude((double)cause->self);
	if (changes[best] <= size / 2 || size < least_of_blame * magnitude((double)cause->amount) ||
	    str_equal(path_of(subject, best), cause->location.file) ||
	    str_equal(path_of(subject, best), locate_function(subject, BASE).file))
		return (struct source_location){0};
	return locate(subject, best, 0, CAND);
}

/* The function merged into the cause that has most of this change in self cost; or NULL. */
static const struct function *find_merged_change(const struct subject *subject,
                                                 const struct split *split, int64_t self)
{
	const struct function *functions = subject->matching->functions.at, *found = NULL;
	double *shares = NEW(subject->scratch, double, split->function_count), most = 0.5;
	FOR_SITES (split, in_function, subject->node, site)
		if (site->callee == NONE && site->merged_from != NULL && self != 0)
			shares[site->merged_from - functions] +=
			        (double)change(site->cost) / (double)self;
	for (size_t n = 0; n < split->function_count; n++) {
		if (shares[n] > most) {
			most = shares[n];
			found = &functions[n];
		}
	}
	return found;
}

/*
 * A cause's own part is its change as recorded, which the reader can find in the table. What its
 * callers hold of that is a part of its own, if a change in their calls is the reason.
 */
static void add_parts(const struct subject *subject, const struct split *split,
                      struct finding *cause)
{
	const struct function *functions = subject->matching->functions.at;
	static const int64_t no_calls[SIDES];
	const int64_t *calls =
	        split->graph != NULL ? split->graph->nodes[subject->node].calls : no_calls;
	/* A function that was merged into this one counts as its own code on both sides. */
	int64_t self = 0;
	FOR_SITES (split, in_function, subject->node, site)
		self = count_plus(self, site->callee == NONE ? change(site->cost) : 0);
	if (split->graph == NULL)
		cause->delta = cause->self = self;
	else if (!is_on_both_sides(subject->matching, subject->node))
		self = cause->self;
	int64_t rest = count_minus(cause->amount, self);
	struct part own = {.kind = PART_SELF, .amount = self};
	if (self == cause->self)
		own.location = locate_self_change(subject, cause);
	else
		own.merged_from = find_merged_change(subject, split, self);
	VEC_PUSH(subject->arena, cause->parts, own);
	FOR_SITES (split, in_function, subject->node, site) {
		if (site->callee == NONE)
			continue;
		VEC_PUSH(subject->arena, cause->parts,
		         (struct part){PART_CALLEE,
		                       count_round(site->blame),
		                       &functions[site->callee],
		                       {site->calls[BASE], site->calls[CAND]}});
		rest = count_minus(rest, count_round(site->blame));
	}
	if ((double)rest * (double)change(calls) < 0 ||
	    !is_on_both_sides(subject->matching, subject->node))
		VEC_PUSH(subject->arena, cause->parts,
		         (struct part){PART_CALLERS, rest, .calls = {calls[BASE], calls[CAND]}});
	parts_settle(subject->arena, cause, MAX_CALLEES);
	for (struct part *part = cause->parts.at; part != VEC_END(cause->parts); part++)
		if (part->kind == PART_CALLEE)
			part->location = locate_calls(
			        subject, (uint32_t)(part->function - functions),
			        part->calls[CAND] > 0 || part->amount > 0 ? CAND : BASE);
}

struct finding cause_describe(struct arena *arena, const struct split *split, uint32_t node,
                              double amount)
{
	const struct graph *graph = split->graph;
	struct arena scratch = {0};
	struct subject subject = {.arena = arena,
	                          .scratch = &scratch,
	                          .matching = &split->diff->matching,
	                          .metric = &split->diff->compared->metric,
	                          .node = node};
	list_files(&subject);
	const struct function *function = &subject.matching->functions.at[node];
	struct finding cause = {
	        .amount = count_round(amount),
	        .function = function,
	        .location = locate_function(&subject, function->is_listed[CAND] ? CAND : BASE)};
	if (graph != NULL) {
		cause.delta = change(graph->nodes[node].inclusive);
		cause.self = change(graph->nodes[node].self);
		trace_path(arena, graph, node, &cause);
	}
	add_parts(&subject, split, &cause);
	cause.is_exact = cause.amount == cause.self;
	arena_free(&scratch);
	return cause;
}
