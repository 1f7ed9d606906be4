/* One function's change, split among its callers, and among itself and its callees. */
#include "graph.h"

static int compare_shares(const void *left, const void *right)
{
	const struct share *a = left;
	const struct share *b = right;
	if (count_abs(a->delta) != count_abs(b->delta))
		return ORDER(count_abs(b->delta), count_abs(a->delta));
	int order = str_compare(a->function->name, b->function->name);
	return order != 0 ? order : str_compare(a->function->owner, b->function->owner);
}

enum selection {
	CALLERS,
	ALL_CALLEES,
	OUTER_CALLEES
};

static bool is_selected(const struct edge *edge, enum selection selection)
{
	bool is_loop = edge->caller == edge->callee;
	if (selection == CALLERS)
		return !is_loop && !edge->to_nested;
	return selection == ALL_CALLEES ? !is_loop
	                                : !edge->from_nested && (!is_loop || edge->to_nested);
}

/* Leaves in *rest what the shares do not account for. */
static share_list collect(struct arena *arena, const struct graph *graph, uint32_t node,
                          enum selection selection, int64_t *rest)
{
	const struct adjacency *index = selection == CALLERS ? &graph->in : &graph->out;
	struct tuples seen = {.arena = arena, .width = 1};
	share_list shares = {0};
	for (uint32_t i = index->first[node]; i < index->first[node + 1]; i++) {
		const struct edge *edge = &graph->edges.at[index->edges[i]];
		if (!is_selected(edge, selection))
			continue;
		uint32_t other = selection == CALLERS ? edge->caller : edge->callee;
		uint32_t at = tuples_add(&seen, &other);
		if (at == shares.len)
			VEC_PUSH(arena, shares,
			         (struct share){.function = &graph->matching->functions.at[other]});
		struct share *share = &shares.at[at];
		share->delta = count_add_clamped(share->delta, change(edge->cost));
		for (enum side side = BASE; side < SIDES; side++)
			share->calls[side] =
			        count_add_clamped(share->calls[side], edge->count[side]);
		*rest = count_minus(*rest, change(edge->cost));
	}
	sort(shares.at, shares.len, sizeof *shares.at, compare_shares);
	return shares;
}

struct explanation graph_explain(struct arena *arena, const struct graph *graph, uint32_t function)
{
	const struct node *node = &graph->nodes[function];
	struct explanation result = {.function = &graph->matching->functions.at[function],
	                             .delta = change(node->inclusive),
	                             .self = change(node->self)};
	result.callers_rest = result.delta;
	result.callers = collect(arena, graph, function, CALLERS, &result.callers_rest);
	result.callees_rest = count_minus(result.delta, result.self);
	result.callees = collect(arena, graph, function, ALL_CALLEES, &result.callees_rest);
	if (result.callees_rest == 0)
		return result;
	/* A callee leads back here, so inner activations are in its share already. */
	result.self = change(node->outer_self);
	result.callees_rest = count_minus(result.delta, result.self);
	result.callees = collect(arena, graph, function, OUTER_CALLEES, &result.callees_rest);
	return result;
}

/* From the best fit to the worst. */
enum fit {
	WHOLE_NAME,
	LAST_SEGMENTS,
	ANY_PART,
	NO_FIT
};

static enum fit fit(struct str name, const char *wanted)
{
	if (str_is(name, wanted))
		return WHOLE_NAME;
	struct str path = str_head(name, str_find_byte(name, '('));
	if (str_chop(&path, wanted) && (path.len == 0 || str_ends(path, "::")))
		return LAST_SEGMENTS;
	return str_has(name, wanted) ? ANY_PART : NO_FIT;
}

static struct str full_name(const struct function *function, struct buf *buffer)
{
	buf_set(buffer, function->name);
	if (function->owner.len > 0)
		buf_printf(buffer, " (%s)", function->owner.ptr);
	return buf_str(buffer);
}

static enum fit function_fit(const struct function *function, const char *wanted,
                             struct buf *buffer)
{
	const struct str names[] = {function->name, full_name(function, buffer), function->was};
	enum fit best = NO_FIT;
	for (size_t i = 0; i < LENGTH(names); i++) {
		enum fit this = names[i].len > 0 ? fit(names[i], wanted) : NO_FIT;
		best = this < best ? this : best;
	}
	return best;
}

struct candidate {
	int64_t size;
	uint32_t node;
};

static int compare_candidates(const void *left, const void *right)
{
	const struct candidate *a = left;
	const struct candidate *b = right;
	return a->size != b->size ? ORDER(b->size, a->size) : ORDER(a->node, b->node);
}

uint32_t graph_find(const struct graph *graph, const char *wanted, struct diag *diag)
{
	enum {
		LISTED = 8
	};
	const struct function *functions = graph->matching->functions.at;
	struct buf buffer = {.arena = diag->arena};
	VEC(struct candidate) found = {0};
	enum fit best = ANY_PART;
	for (uint32_t i = 0; i < graph->node_count; i++) {
		enum fit this = function_fit(&functions[i], wanted, &buffer);
		if (this < best)
			found.len = 0;
		best = this < best ? this : best;
		if (this == best)
			VEC_PUSH(diag->arena, found,
			         (struct candidate){count_abs(change(graph->nodes[i].inclusive)),
			                            i});
	}
	if (found.len == 1)
		return found.at[0].node;
	sort(found.at, found.len, sizeof *found.at, compare_candidates);
	struct buf names = {.arena = diag->arena};
	for (size_t i = 0; i < found.len && i < LISTED; i++) {
		struct str name = full_name(&functions[found.at[i].node], &buffer);
		buf_printf(&names, "%s'%.*s'", i > 0 ? ", " : "", STR_ARG(name));
	}
	if (found.len == 0)
		fail(diag, "--explain '%s': no function has that in its name", wanted);
	else
		fail(diag, "--explain '%s' fits %zu functions; say which: %s%s", wanted, found.len,
		     buf_terminated(&names), found.len > LISTED ? ", ..." : "");
	return NONE;
}
