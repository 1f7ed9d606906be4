#include "blame.h"

enum role {
	ROLE_PROGRAM,
	ROLE_LIBRARY, /* nobody edited it: if it costs more per call, it was given more to do */
	ROLE_STARTUP, /* varies with the environment, and is nobody's doing */
};

/* The path that a name begins with, after a C++ return type or a Rust "<". */
static bool is_in_standard_library(struct str name)
{
	static const char *const roots[] = {
	        "std::",   "core::",     "alloc::",     "hashbrown::",  "__rustc::",
	        "__rust_", "__rdl_",     "__gnu_cxx::", "operator new", "operator delete",
	        "php::",   "<built-in ", NULL};
	if (str_eat(&name, "<") && !str_starts(name, "built-in ")) {
		/* Only its owner can implement a trait for a type, or a type for a trait. */
		size_t as = str_find(name, " as ");
		struct str type = str_head(name, as);
		bool is_foreign_type = str_starts_any(name, roots) ||
		                       !str_has(str_head(type, str_find_byte(type, '<')), "::");
		return is_foreign_type &&
		       (as == NOT_FOUND || str_starts_any(str_skip(name, as + 4), roots));
	}
	size_t start = 0;
	size_t depth = 0;
	for (size_t i = 0; i < name.len && !(name.ptr[i] == '(' && depth == 0 && i > start); i++) {
		if (name.ptr[i] == 'o' && str_starts(str_skip(name, i), "operator"))
			break;
		depth += name.ptr[i] == '<' || name.ptr[i] == '(';
		depth -= depth > 0 && (name.ptr[i] == '>' || name.ptr[i] == ')');
		start = name.ptr[i] == ' ' && depth == 0 ? i + 1 : start;
	}
	return str_starts(name, "built-in ") || str_starts_any(str_skip(name, start), roots);
}

static enum role find_role(const struct graph *graph, uint32_t node)
{
	static const char *const startup_objects[] = {"ld-",  "ld.so",      "ld64.so",
	                                              "dyld", "vgpreload_", NULL};
	static const char *const startup_names[] = {"(below main)",
	                                            "std::rt::lang_start",
	                                            "__libc_start",
	                                            "__libc_setup",
	                                            "_dl_",
	                                            "pthread_getattr_np",
	                                            NULL};
	static const char *const library_objects[] = {"libc.so",    "libm.so",  "libstdc++.so",
	                                              "libc++.so",  "libgcc_s", "libpthread",
	                                              "libsystem_", NULL};
	/* As they are named when linked statically. */
	static const char *const library_names[] = {"__mem", "__str", "__libc_", "_int_",
	                                            "_IO_",  "__vf",  NULL};
	static const char *const allocators[] = {"malloc", "calloc", "realloc", "free",
	                                         "memcpy", "memset", "memmove", NULL};
	struct str name = graph->matching->functions.at[node].name;
	struct str object =
	        str_basename(names_text(&graph->matching->pair->names, graph->nodes[node].object));
	if (str_starts_any(object, startup_objects) || str_starts_any(name, startup_names))
		return ROLE_STARTUP;
	bool is_library = str_starts_any(object, library_objects) ||
	                  str_starts_any(name, library_names) || str_is_any(name, allocators) ||
	                  is_in_standard_library(name);
	return is_library ? ROLE_LIBRARY : ROLE_PROGRAM;
}

/* Such a call's cost holds the calls below it over again, so it cannot be taken at face value. */
static bool reenters(const struct graph *graph, const struct edge *edge)
{
	const struct node *callee = &graph->nodes[edge->callee];
	return edge->to_nested || (graph->nodes[edge->caller].component == callee->component &&
	                           (edge->cost[BASE] > callee->inclusive[BASE] ||
	                            edge->cost[CAND] > callee->inclusive[CAND]));
}

/* What one more call of each function costs, short of any further recursion. */
static double *price_calls(struct arena *arena, const struct graph *graph)
{
	double *prices = NEW(arena, double, graph->node_count);
	for (uint32_t n = 0; n < graph->node_count; n++) {
		const struct node *node = &graph->nodes[n];
		enum side side = node->calls[BASE] > 0 ? BASE : CAND;
		prices[n] = (double)node->self[side];
		FOR_EDGES (graph->out, n, i) {
			const struct edge *edge = &graph->edges.at[graph->out.edges[i]];
			prices[n] += edge->callee == n || reenters(graph, edge)
			                     ? 0
			                     : (double)edge->cost[side];
		}
		prices[n] /= (double)count_max(node->calls[side], 1);
	}
	return prices;
}

/* The part of a call's change that is a change in cost per call. */
static double per_call_change(const struct graph *graph, const struct edge *edge)
{
	double whole = (double)change(edge->cost);
	if (!is_on_both_sides(graph, edge->callee) || !is_on_both_sides(graph, edge->caller))
		return 0;
	if (!graph->has_call_counts || edge->count[BASE] == edge->count[CAND])
		return whole;
	if (edge->count[BASE] == 0 || edge->count[CAND] == 0)
		return 0;
	double part = (double)count_min(edge->count[BASE], edge->count[CAND]) *
	              ((double)edge->cost[CAND] / (double)edge->count[CAND] -
	               (double)edge->cost[BASE] / (double)edge->count[BASE]);
	/* Added calls have other arguments, and shift the average without the callee's changing. */
	return part * whole > 0 && magnitude(part) >= magnitude(whole) / 2 ? part : 0;
}

/* Returns, by edge, what is passed on to the callee. */
static double *split_changes(struct arena *arena, const struct graph *graph, struct blame *blame)
{
	double *prices = price_calls(arena, graph);
	double *passed = NEW(arena, double, graph->edges.len);
	double *received = NEW(arena, double, graph->node_count);
	for (uint32_t n = 0; n < graph->node_count; n++) {
		blame->own[n] = (double)change(graph->nodes[n].self);
		received[n] = (double)change(graph->nodes[n].inclusive);
	}
	for (size_t i = 0; i < graph->edges.len; i++) {
		const struct edge *edge = &graph->edges.at[i];
		if (edge->caller == edge->callee || reenters(graph, edge))
			continue;
		passed[i] = per_call_change(graph, edge);
		received[edge->callee] -= (double)change(edge->cost) - passed[i];
	}
	for (size_t i = 0; i < graph->edges.len; i++) {
		const struct edge *edge = &graph->edges.at[i];
		if (edge->caller == edge->callee)
			continue;
		/* A caller that only runs more has no change per call to pass on. */
		if (graph->has_call_counts && change(edge->count) != 0 &&
		    received[edge->caller] * passed[i] < passed[i] * passed[i] / 2)
			passed[i] = 0;
		if (!reenters(graph, edge))
			blame->on_callee[i] = (double)change(edge->cost) - passed[i];
		else if (graph->has_call_counts)
			blame->on_callee[i] = (double)change(edge->count) * prices[edge->callee];
		blame->own[edge->caller] += blame->on_callee[i];
		blame->own[edge->callee] -= blame->on_callee[i];
	}
	return passed;
}

/* Gives each caller back what it passed in, less its part of what went on to a callback. */
static void return_to_callers(const struct graph *graph, uint32_t node, const double *passed,
                              struct blame *blame)
{
	double net = 0;
	double gross = 0;
	FOR_EDGES (graph->in, node, i) {
		net += passed[graph->in.edges[i]];
		gross += magnitude(passed[graph->in.edges[i]]);
	}
	double went_on = net - blame->own[node];
	FOR_EDGES (graph->in, node, i) {
		uint32_t edge = graph->in.edges[i];
		if (passed[edge] == 0)
			continue;
		double returned = passed[edge] - went_on * magnitude(passed[edge]) / gross;
		blame->on_callee[edge] += returned;
		blame->own[graph->edges.at[edge].caller] += returned;
	}
}

static bool has_changed(const struct graph *graph, uint32_t node, const struct blame *blame)
{
	FOR_EDGES (graph->in, node, i)
		if (change(graph->edges.at[graph->in.edges[i]].cost) != 0)
			return true;
	return blame->own[node] != 0;
}

struct blame blame_assign(struct arena *arena, const struct graph *graph)
{
	struct blame blame = {NEW(arena, double, graph->node_count),
	                      NEW(arena, double, graph->edges.len),
	                      NEW(arena, bool, graph->node_count)};
	const double *passed = split_changes(arena, graph, &blame);

	for (size_t i = 0; i < graph->node_count; i++) {
		uint32_t node = graph->callees_first[i];
		if (!has_changed(graph, node, &blame))
			continue;
		enum role role = find_role(graph, node);
		if (role == ROLE_LIBRARY)
			return_to_callers(graph, node, passed, &blame);
		blame.is_blameless[node] = role != ROLE_PROGRAM;
	}
	for (size_t node = 0; node < graph->node_count; node++)
		if (blame.is_blameless[node])
			blame.own[node] = 0;
	return blame;
}
