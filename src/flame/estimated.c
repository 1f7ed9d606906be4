/*
 * Unfolds a plain call graph into stacks.
 *
 * A graph says what each caller spent in a function, but not on which of that function's callees.
 * So cost flows down from the top, and each function divides what reaches it as it divides its
 * whole cost. That is exact under a function with one caller, and an estimate otherwise. A cycle
 * has no top, so it is divided as one unit: its members all hang under the one that was called.
 * Every division is in whole numbers that add up, so the totals stay exact.
 */
#include "tree.h"

enum {
	/* A graph can have more paths than any memory. Beyond these, callees are one node. */
	MOST_NODES = 500000,
	MOST_STEPS = 20000000,
	THINNEST_OF_TOTAL = 20000,
	THINNEST_OF_CHANGE = 5000
};

/* A cycle, or a function that is in none. Kept by its component's number. */
struct unit {
	size_t first, count; /* its members, in the graph's callees_first */
	size_t edges;        /* that they have */
	int64_t cost[SIDES];
};

/* Cost that has reached a node, and is yet to be divided. */
struct flow {
	uint32_t node, function;
	int64_t cost[SIDES];
};

struct unfolding {
	struct tree *tree;
	const struct graph *graph;
	struct arena scratch;
	struct unit *units;
	int64_t *edge_costs[SIDES]; /* 0 within a unit; never more, together, than the callee has */
	VEC(struct flow) flows;
	size_t steps;
};

/* Hands out `amount` in proportion to weights that add up to `whole`. */
struct divider {
	int64_t amount, whole, weighed, given;
};

static int64_t divide(struct divider *divider, int64_t weight)
{
	divider->weighed = count_add_clamped(divider->weighed, weight);
	int64_t due = divider->amount;
	if (divider->amount == divider->whole) {
		due = count_min(due, divider->weighed);
	} else if (divider->weighed < divider->whole) {
		double share =
		        (double)due * ((double)divider->weighed / (double)divider->whole) + 0.5;
		due = share < (double)due ? (int64_t)share : due;
	}
	int64_t part = due - divider->given;
	divider->given = due;
	return part;
}

static int64_t self_cost(const struct unfolding *unfolding, uint32_t function, enum side side)
{
	return unfolding->tree->diff->is_ignored[function]
	               ? 0
	               : unfolding->graph->nodes[function].self[side];
}

/* What a call brings into a unit from outside it. */
static int64_t cost_from_outside(const struct graph *graph, const struct edge *edge, enum side side)
{
	bool is_within =
	        graph->nodes[edge->caller].component == graph->nodes[edge->callee].component;
	return is_within ? 0 : count_max(edge->cost[side], 0);
}

/* Returns the part of the unit's cost that no caller accounts for. Its callees come first. */
static int64_t weigh_unit(struct unfolding *unfolding, struct unit *unit, enum side side)
{
	const struct graph *graph = unfolding->graph;
	const uint32_t *members = graph->callees_first + unit->first;
	int64_t called = 0;
	for (size_t m = 0; m < unit->count; m++) {
		unit->cost[side] += self_cost(unfolding, members[m], side);
		FOR_EDGES (graph, out, members[m], edge)
			unit->cost[side] += unfolding->edge_costs[side][edge - graph->edges.at];
		FOR_EDGES (graph, in, members[m], edge)
			called = count_add_clamped(called, cost_from_outside(graph, edge, side));
	}
	struct divider divider = {.amount = count_min(called, unit->cost[side]), .whole = called};
	for (size_t m = 0; m < unit->count; m++)
		FOR_EDGES (graph, in, members[m], edge)
			unfolding->edge_costs[side][edge - graph->edges.at] =
			        divide(&divider, cost_from_outside(graph, edge, side));
	return unit->cost[side] - divider.given;
}

static uint32_t add_flow(struct unfolding *unfolding, uint32_t parent, struct flow flow)
{
	flow.node = tree_child_function(unfolding->tree, parent, flow.function);
	VEC_PUSH(&unfolding->scratch, unfolding->flows, flow);
	return flow.node;
}

static void weigh_units(struct unfolding *unfolding)
{
	const struct graph *graph = unfolding->graph;
	for (size_t at = 0; at < graph->node_count;) {
		uint32_t component = graph->nodes[graph->callees_first[at]].component;
		struct unit *unit = &unfolding->units[component];
		struct flow top = {.function = graph->callees_first[at]};
		for (unit->first = at;
		     at < graph->node_count &&
		     graph->nodes[graph->callees_first[at]].component == component;
		     at++) {
			uint32_t member = graph->callees_first[at];
			unit->count++;
			FOR_EDGES (graph, out, member, edge)
				unit->edges++;
			if (graph->nodes[member].inclusive[CAND] >
			    graph->nodes[top.function].inclusive[CAND])
				top.function = member;
		}
		for (enum side side = BASE; side < SIDES; side++)
			top.cost[side] = weigh_unit(unfolding, unit, side);
		if (top.cost[BASE] > 0 || top.cost[CAND] > 0)
			add_flow(unfolding, NONE, top);
	}
}

/* The division of one flow. */
struct division {
	struct flow flow;
	struct divider dividers[SIDES];
	enum side weights[SIDES]; /* whose proportions each side goes by */
	bool is_estimate;
};

/* The node that a member's self cost and its calls go under. */
static uint32_t member_node(struct unfolding *unfolding, const struct division *division,
                            uint32_t member)
{
	if (member == division->flow.function)
		return division->flow.node;
	uint32_t node = tree_child_function(unfolding->tree, division->flow.node, member);
	unfolding->tree->stacks->nodes.at[node].is_estimate = true;
	return node;
}

static void divide_member(struct unfolding *unfolding, struct division *division, uint32_t member)
{
	const struct graph *graph = unfolding->graph;
	struct stacks *stacks = unfolding->tree->stacks;
	for (enum side side = BASE; side < SIDES; side++) {
		int64_t self = divide(&division->dividers[side],
		                      self_cost(unfolding, member, division->weights[side]));
		if (self > 0) {
			uint32_t node = member_node(unfolding, division, member);
			stacks->nodes.at[node].self[side] += self;
		}
	}
	FOR_EDGES (graph, out, member, edge) {
		struct flow call = {.function = edge->callee};
		for (enum side side = BASE; side < SIDES; side++)
			call.cost[side] = divide(&division->dividers[side],
			                         unfolding->edge_costs[division->weights[side]]
			                                              [edge - graph->edges.at]);
		if (call.cost[BASE] > 0 || call.cost[CAND] > 0) {
			uint32_t node =
			        add_flow(unfolding, member_node(unfolding, division, member), call);
			stacks->nodes.at[node].is_estimate |=
			        division->is_estimate || member != division->flow.function;
		}
	}
}

static bool is_worth_dividing(const struct unfolding *unfolding, struct flow flow)
{
	const struct diff *diff = unfolding->tree->diff;
	int64_t gross_change = count_add_clamped(diff->increases, -diff->decreases);
	return unfolding->steps < MOST_STEPS && unfolding->tree->stacks->nodes.len < MOST_NODES &&
	       (count_max(flow.cost[BASE], flow.cost[CAND]) >
	                diff->listed.cost[CAND] / THINNEST_OF_TOTAL ||
	        count_abs(change(flow.cost)) > gross_change / THINNEST_OF_CHANGE);
}

/* Whether the candidate has room for a share of the unit that is just as it was in the base. */
static bool could_be_unchanged(const struct unfolding *unfolding, const struct unit *unit,
                               int64_t cost)
{
	const struct graph *graph = unfolding->graph;
	double share = (double)cost / (double)count_max(unit->cost[BASE], 1);
	for (size_t m = 0; m < unit->count; m++) {
		uint32_t member = graph->callees_first[unit->first + m];
		if (share * (double)self_cost(unfolding, member, BASE) >
		    (double)self_cost(unfolding, member, CAND))
			return false;
		FOR_EDGES (graph, out, member, edge)
			if (share * (double)unfolding->edge_costs[BASE][edge - graph->edges.at] >
			    (double)unfolding->edge_costs[CAND][edge - graph->edges.at])
				return false;
	}
	return true;
}

static void divide_flow(struct unfolding *unfolding, struct flow flow)
{
	const struct unit *unit =
	        &unfolding->units[unfolding->graph->nodes[flow.function].component];
	struct stacks *stacks = unfolding->tree->stacks;
	bool is_whole = flow.cost[BASE] == unit->cost[BASE] && flow.cost[CAND] == unit->cost[CAND];
	/* A whole unit is reached only once, so dividing it costs little. */
	if (!is_whole && unit->edges > 0 && !is_worth_dividing(unfolding, flow)) {
		uint32_t node = tree_child(unfolding->tree, flow.node, STR("(itself and callees)"));
		stacks->nodes.at[node].is_estimate = true;
		for (enum side side = BASE; side < SIDES; side++)
			stacks->nodes.at[node].self[side] += flow.cost[side];
		return;
	}
	struct division division = {.flow = flow,
	                            .weights = {BASE, CAND},
	                            .is_estimate =
	                                    !is_whole || stacks->nodes.at[flow.node].is_estimate};
	/* A caller whose share is unchanged must not be shown with the other callers' changes. */
	if (!is_whole && flow.cost[BASE] == flow.cost[CAND] &&
	    could_be_unchanged(unfolding, unit, flow.cost[BASE]))
		division.weights[CAND] = BASE;
	for (enum side side = BASE; side < SIDES; side++)
		division.dividers[side] = (struct divider){
		        .amount = flow.cost[side], .whole = unit->cost[division.weights[side]]};
	unfolding->steps += unit->count + unit->edges;
	for (size_t m = 0; m < unit->count; m++)
		divide_member(unfolding, &division,
		              unfolding->graph->callees_first[unit->first + m]);
}

void tree_add_graph(struct tree *tree)
{
	const struct graph *graph = tree->diff->graph;
	struct unfolding unfolding = {.tree = tree, .graph = graph};
	unfolding.units = NEW(&unfolding.scratch, struct unit, graph->node_count);
	for (enum side side = BASE; side < SIDES; side++)
		unfolding.edge_costs[side] = NEW(&unfolding.scratch, int64_t, graph->edges.len);
	weigh_units(&unfolding);
	for (size_t i = 0; i < unfolding.flows.len; i++)
		divide_flow(&unfolding, unfolding.flows.at[i]);
	arena_free(&unfolding.scratch);
}
