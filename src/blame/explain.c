/*
 * --explain: finds the function that the user means, and splits its change among its callers, and
 * among itself and its callees. These figures are sums of recorded costs; nothing is inferred.
 */
#include "blame.h"

static int compare_shares(const void *left, const void *right)
{
	const struct share *a = left;
	const struct share *b = right;
	if (count_abs(a->delta) != count_abs(b->delta))
		return ORDER(count_abs(b->delta), count_abs(a->delta));
	int order = str_compare(a->function->name, b->function->name);
	return order != 0 ? order : str_compare(a->function->owner, b->function->owner);
}

/* Leaves in *rest what the shares do not account for. */
static share_list collect(struct arena *arena, const struct graph *graph, uint32_t node,
                          bool of_callers, int64_t *rest)
{
	const struct adjacency *index = of_callers ? &graph->in : &graph->out;
	struct tuples seen = {.arena = arena, .width = 1};
	share_list shares = {0};
	FOR_EDGES (*index, node, i) {
		const struct edge *edge = &graph->edges.at[index->edges[i]];
		if (edge->caller == edge->callee || (of_callers && edge->to_nested))
			continue;
		uint32_t other = of_callers ? edge->caller : edge->callee;
		uint32_t at = tuples_add(&seen, &other);
		if (at >= shares.len)
			VEC_PUSH(arena, shares,
			         (struct share){.function = &graph->matching->functions.at[other]});
		struct share *share = &shares.at[at];
		share->delta = count_add_clamped(share->delta, change(edge->cost));
		for (enum side side = BASE; side < SIDES; side++)
			share->calls[side] =
			        count_add_clamped(share->calls[side], edge->count[side]);
		*rest = count_minus(*rest, change(edge->cost));
	}
	return shares;
}

/*
 * In f -> g -> f, the call to g includes the inner f, whose cost is also in f's own. If only one
 * callee leads back like that, the overlap is taken out of it.
 */
static void remove_overlap(const struct graph *graph, uint32_t node, struct explanation *result)
{
	struct share *way_back = NULL;
	for (size_t i = 0; i < result->callees.len; i++) {
		struct share *share = &result->callees.at[i];
		if (graph->nodes[share->function - graph->matching->functions.at].component !=
		    graph->nodes[node].component)
			continue;
		if (way_back != NULL)
			return; /* nothing says how much went by which */
		way_back = share;
	}
	if (way_back != NULL) {
		way_back->delta = count_plus(way_back->delta, result->callees_rest);
		result->callees_rest = 0;
	}
}

struct explanation explain_function(struct arena *arena, const struct graph *graph,
                                    uint32_t function)
{
	const struct node *node = &graph->nodes[function];
	struct explanation result = {.function = &graph->matching->functions.at[function],
	                             .delta = change(node->inclusive),
	                             .self = change(node->self)};
	result.callers_rest = result.delta;
	result.callers = collect(arena, graph, function, true, &result.callers_rest);
	result.callees_rest = count_minus(result.delta, result.self);
	result.callees = collect(arena, graph, function, false, &result.callees_rest);
	remove_overlap(graph, function, &result);
	sort(result.callers.at, result.callers.len, sizeof(struct share), compare_shares);
	sort(result.callees.at, result.callees.len, sizeof(struct share), compare_shares);
	return result;
}

/* From the best fit to the worst. */
enum fit {
	WHOLE_NAME,
	PART,
	NO_FIT
};

/* A name that was copied from a narrow table has ".." where it lost something. */
static enum fit fit(struct str name, const char *wanted, struct buf *piece)
{
	if (str_is(name, wanted))
		return WHOLE_NAME;
	for (struct str rest = str_from(wanted); rest.len > 0;) {
		buf_set(piece, str_head(rest, str_find(rest, "..")));
		rest = str_skip(rest, piece->len + 2);
		size_t at = piece->len > 0 ? str_find(name, buf_terminated(piece)) : 0;
		if (at == NOT_FOUND)
			return NO_FIT;
		name = str_skip(name, at + piece->len);
	}
	return PART;
}

static struct str full_name(const struct function *function, struct buf *buffer)
{
	buf_set(buffer, function->name);
	if (function->owner.len > 0)
		buf_printf(buffer, " (%s)", function->owner.ptr);
	return buf_str(buffer);
}

static enum fit function_fit(const struct function *function, const char *wanted,
                             struct buf scratch[2])
{
	const struct str names[] = {function->name, full_name(function, &scratch[0]),
	                            function->was};
	enum fit best = NO_FIT;
	for (size_t i = 0; i < LENGTH(names); i++) {
		enum fit this = names[i].len > 0 ? fit(names[i], wanted, &scratch[1]) : NO_FIT;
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

uint32_t explain_find(const struct graph *graph, const char *wanted, struct diag *diag)
{
	enum {
		LISTED = 8,
		SHOWN_BYTES = 120
	};
	const struct function *functions = graph->matching->functions.at;
	struct buf scratch[2] = {{.arena = diag->arena}, {.arena = diag->arena}};
	VEC(struct candidate) found = {0};
	enum fit best = PART;
	for (uint32_t i = 0; i < graph->node_count; i++) {
		enum fit this = function_fit(&functions[i], wanted, scratch);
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
		struct str name = full_name(&functions[found.at[i].node], &scratch[0]);
		buf_printf(&names, "%s'%.*s%s'", i > 0 ? ", " : "",
		           STR_ARG(str_head(name, SHOWN_BYTES)),
		           name.len > SHOWN_BYTES ? ".." : "");
	}
	if (found.len == 0)
		fail(diag, "--explain '%s': no function has that in its name", wanted);
	else
		fail(diag,
		     "--explain '%s' fits %zu functions; say which (those that changed most come "
		     "first): %s%s",
		     wanted, found.len, buf_terminated(&names), found.len > LISTED ? ", ..." : "");
	return NONE;
}
