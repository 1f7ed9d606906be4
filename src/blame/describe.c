/*
 * What is said about a cause: where it is, the parts that its blame is made of, and the path that
 * leads to it. The graph knows only functions, so files and lines come from the profiles' entries.
 */
#include "split.h"

enum {
	MAX_CALLEES = 3
};

/* A callee or an inlined file is named if it holds this share of the blame, in either direction. */
static const double least_of_blame = 0.15;

/* Climbs by the callers that carry most of the change, never visiting one twice. */
static void trace_path(struct arena *arena, const struct graph *graph, uint32_t node,
                       struct cause *cause)
{
	bool *visited = NEW(arena, bool, graph->node_count);
	double direction = cause->blame < 0 ? -1 : 1;
	while (node != NONE) {
		visited[node] = true;
		VEC_PUSH(arena, cause->path, &graph->matching->functions.at[node]);
		const struct edge *best = NULL;
		FOR_EDGES (graph->in, node, i) {
			const struct edge *edge = &graph->edges.at[graph->in.edges[i]];
			if (!visited[edge->caller] && !edge->to_nested &&
			    (best == NULL || direction * (double)change(edge->cost) >
			                             direction * (double)change(best->cost)))
				best = edge;
		}
		if (best != NULL && cause->path.len == 1)
			cause->has_other_paths = direction * (double)change(best->cost) <
			                         direction * (double)cause->blame / 2;
		node = best != NULL ? best->caller : NONE;
	}
	arena_release(arena, visited);
	for (size_t i = 0; i < cause->path.len / 2; i++) {
		size_t j = cause->path.len - 1 - i;
		const struct function *step = cause->path.at[i];
		cause->path.at[i] = cause->path.at[j];
		cause->path.at[j] = step;
	}
}

/* The cause in hand. */
struct subject {
	struct arena *arena, *scratch;
	const struct graph *graph;
	const struct blame *blame;
	uint32_t node;
	VEC(name_id) files; /* every one that either side has */
};

static struct str path_of(const struct subject *subject, name_id file)
{
	return names_text(subject->graph->matching->pair->names, file);
}

static void list_files(struct subject *subject)
{
	const struct matching *matching = subject->graph->matching;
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
	return str_equal(str_tail(path, ending.len), ending) &&
	       (path.len == ending.len || path.ptr[path.len - ending.len - 1] == '/');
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

/* Rust names a module after its file: wire::msgs::Hello::read is in msgs.rs. */
static bool is_named_after(struct str name, struct str path, struct arena *scratch)
{
	struct str file = str_basename(path);
	if (!str_chop(&file, ".rs"))
		return false;
	struct buf module = {.arena = scratch};
	buf_printf(&module, "::%.*s::", STR_ARG(file));
	return str_has(name, buf_terminated(&module));
}

/*
 * Calls arrive at a function's first instruction, which in Rust is often a library's, inlined. The
 * first line in the program's own file then says more. Of clones and pieces, the dearest is taken.
 */
static struct source_location locate_function(const struct subject *subject, enum side side)
{
	enum {
		IS_HOME = 1,
		HAS_ITS_NAME = 2,
		HAS_LINE = 4,
		IS_PROGRAMS = 8
	};
	const struct matching *matching = subject->graph->matching;
	const struct function *function = &matching->functions.at[subject->node];
	const struct profile *profile = &matching->pair->profiles[side];
	const int64_t *costs = subject->graph->metric->events[side]->costs;
	uint32_t best = NONE;
	int best_rank = -1;
	for (uint32_t i = 0; i < profile->entries.len; i++) {
		const struct matched_entry *matched = &matching->entries[side][i];
		const struct entry *entry = &profile->entries.at[i];
		if (matched->function != subject->node || matched->file == NAME_UNKNOWN)
			continue;
		struct str written = path_of(subject, entry->place.file);
		int rank = (path_is_library(written) ? 0 : IS_PROGRAMS) +
		           (entry->first_line > 0 ? HAS_LINE : 0) +
		           (is_named_after(function->name, written, subject->scratch) ? HAS_ITS_NAME
		                                                                      : 0) +
		           (entry->place.home == entry->place.file ? IS_HOME : 0);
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

/* Where the dearest calls along the edge are made. */
static struct source_location locate_calls(const struct subject *subject, const struct edge *edge)
{
	const struct matching *matching = subject->graph->matching;
	enum side side = edge->count[CAND] != 0 || edge->cost[CAND] != 0 ? CAND : BASE;
	const struct profile *profile = &matching->pair->profiles[side];
	const struct matched_entry *matched = matching->entries[side];
	const int64_t *costs = subject->graph->metric->events[side]->call_costs;
	const struct call *best = NULL;
	bool has_other_lines = false;
	for (size_t i = 0; i < profile->calls.len; i++) {
		const struct call *call = &profile->calls.at[i];
		if (matched[call->caller].function != edge->caller ||
		    matched[call->callee].function != edge->callee)
			continue;
		has_other_lines |= call->has_other_lines ||
		                   (best != NULL &&
		                    (best->line != call->line ||
		                     matched[best->caller].file != matched[call->caller].file));
		if (best == NULL || costs[i] > costs[best - profile->calls.at])
			best = call;
	}
	if (best == NULL || best->line == 0)
		return (struct source_location){0};
	struct source_location location =
	        locate(subject, matched[best->caller].file, best->line, side);
	location.has_other_lines = has_other_lines;
	return location;
}

/* The file that holds most of the change in own cost, unless it is or was the function's own. */
static struct source_location locate_own_change(const struct subject *subject,
                                                const struct cause *cause)
{
	const struct matching *matching = subject->graph->matching;
	double *changes = NEW(subject->scratch, double, matching->pair->names->texts.len);
	for (enum side side = BASE; side < SIDES; side++)
		for (size_t i = 0; i < matching->pair->profiles[side].entries.len; i++)
			if (matching->entries[side][i].function == subject->node)
				changes[matching->entries[side][i].file] +=
				        ((side == CAND) == (cause->self > 0) ? 1 : -1) *
				        (double)subject->graph->metric->events[side]->costs[i];
	name_id best = NAME_UNKNOWN;
	for (size_t i = 0; i < subject->files.len; i++)
		best = changes[subject->files.at[i]] > changes[best] ? subject->files.at[i] : best;
	double size = magnitude((double)cause->self);
	if (changes[best] <= size / 2 || size < least_of_blame * magnitude((double)cause->blame) ||
	    str_equal(path_of(subject, best), cause->location.file) ||
	    str_equal(path_of(subject, best), locate_function(subject, BASE).file))
		return (struct source_location){0};
	return locate(subject, best, 0, CAND);
}

/* Keeps the parts in order of size. */
static void add_part(struct arena *arena, struct cause *cause, struct part part)
{
	if (part.amount == 0)
		return;
	VEC_PUSH(arena, cause->parts, part);
	struct part *parts = cause->parts.at;
	size_t at = cause->parts.len - 1;
	for (; at > 0 && part.kind != PART_OTHER &&
	       count_abs(parts[at - 1].amount) < count_abs(part.amount);
	     at--)
		parts[at] = parts[at - 1];
	parts[at] = part;
}

static void add_callees(const struct subject *subject, struct cause *cause)
{
	const struct graph *graph = subject->graph;
	const double *on_callee = subject->blame->on_callee;
	bool *is_named = NEW(subject->scratch, bool, graph->node_count);
	for (size_t named = 0; named < MAX_CALLEES; named++) {
		uint32_t best = NONE;
		double largest = least_of_blame * magnitude((double)cause->blame);
		FOR_EDGES (graph->out, subject->node, i) {
			uint32_t id = graph->out.edges[i];
			const struct edge *edge = &graph->edges.at[id];
			if (magnitude(on_callee[id]) > largest && !is_named[edge->callee] &&
			    !edge->to_nested) {
				largest = magnitude(on_callee[id]);
				best = id;
			}
		}
		if (best == NONE)
			return;
		const struct edge *edge = &graph->edges.at[best];
		is_named[edge->callee] = true;
		add_part(subject->arena, cause,
		         (struct part){.kind = PART_CALLEE,
		                       .amount = count_round(on_callee[best]),
		                       .callee = &graph->matching->functions.at[edge->callee],
		                       .calls = {edge->count[BASE], edge->count[CAND]},
		                       .location = locate_calls(subject, edge)});
	}
}

/*
 * Blame is the change in own cost, plus what the function keeps of its calls' change, less what its
 * callers keep of theirs. That last part is told only if a change in its calls is the reason.
 */
static void add_callers(const struct subject *subject, struct cause *cause)
{
	const struct graph *graph = subject->graph;
	const int64_t *calls = graph->nodes[subject->node].calls;
	double amount = subject->blame->amount[subject->node] - (double)cause->self;
	FOR_EDGES (graph->out, subject->node, i)
		amount -= subject->blame->on_callee[graph->out.edges[i]];
	if (amount * (double)change(calls) < 0 || !is_on_both_sides(graph, subject->node))
		add_part(subject->arena, cause,
		         (struct part){.kind = PART_CALLERS,
		                       .amount = count_round(amount),
		                       .calls = {calls[BASE], calls[CAND]}});
}

struct cause cause_describe(struct arena *arena, const struct graph *graph,
                            const struct blame *blame, uint32_t node)
{
	struct arena scratch = {0};
	struct subject subject = {
	        .arena = arena, .scratch = &scratch, .graph = graph, .blame = blame, .node = node};
	list_files(&subject);
	const struct function *function = &graph->matching->functions.at[node];
	struct cause cause = {
	        .function = function,
	        .location = locate_function(&subject, function->is_listed[CAND] ? CAND : BASE),
	        .blame = count_round(blame->amount[node]),
	        .delta = change(graph->nodes[node].inclusive),
	        .self = change(graph->nodes[node].self)};
	add_part(arena, &cause,
	         (struct part){.kind = PART_OWN,
	                       .amount = cause.self,
	                       .location = locate_own_change(&subject, &cause)});
	add_callees(&subject, &cause);
	add_callers(&subject, &cause);
	int64_t rest = cause.blame;
	for (size_t i = 0; i < cause.parts.len; i++)
		rest = count_minus(rest, cause.parts.at[i].amount);
	add_part(arena, &cause, (struct part){.kind = PART_OTHER, .amount = rest});
	trace_path(arena, graph, node, &cause);
	arena_free(&scratch);
	return cause;
}
