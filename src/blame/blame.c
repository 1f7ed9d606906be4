/* Runs the steps of blame. Each is explained at the top of its file. */
#include "split.h"

/* Callgrind loses track of calls when Go switches stacks, though self costs stay right. */
static const struct graph *reliable_graph(const struct diff *diff)
{
	for (size_t i = 0; diff->graph != NULL && i < diff->matching.functions.len; i++)
		if (diff->graph->has_call_counts &&
		    str_starts(diff->matching.functions.at[i].name, "runtime.mstart"))
			return NULL;
	return diff->graph;
}

struct blame blame_find(struct arena *arena, const struct diff *diff, const struct patch *patch)
{
	struct blame blame = {.patch = patch,
	                      .names_edits = patch != NULL && diff->lines->fits,
	                      .unexplained = diff->compared->total.delta};
	const struct graph *graph = reliable_graph(diff);
	if (graph != NULL ? graph->is_broken : !blame.names_edits)
		return blame;
	struct arena scratch = {0};
	struct split split = {.arena = &scratch,
	                      .diff = diff,
	                      .patch = patch,
	                      .graph = graph,
	                      .lines = blame.names_edits ? diff->lines->lines.at : NULL,
	                      .function_count = diff->matching.functions.len};
	sites_join(&split);
	split_change(&split);
	libraries_hand_back(&split);
	noise_clear(&split);
	causes_find(arena, &split, &blame);
	if (blame.names_edits)
		edits_find(arena, &split, &blame);
	arena_free(&scratch);
	return blame;
}
