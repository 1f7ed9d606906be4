/* Runs the steps of blame. Each is explained at the top of its file. */
#include "split.h"

struct blame blame_find(struct arena *arena, const struct diff *diff, const struct patch *patch)
{
	struct blame blame = {.patch = patch,
	                      .names_edits = patch != NULL && diff->lines->fits,
	                      .unexplained = diff->compared->total.delta};
	if (diff->graph != NULL ? diff->graph->is_broken : !blame.names_edits)
		return blame;
	struct arena scratch = {0};
	struct split split = {.arena = &scratch,
	                      .diff = diff,
	                      .patch = patch,
	                      .graph = diff->graph,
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
