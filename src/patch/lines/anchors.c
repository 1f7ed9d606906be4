/*
 * Finds code that the profiles alone show to be the same on both sides, so that a patch can be
 * tested against it. The lines that one function has in one file are such an anchor if they have
 * the same costs in the same order. Failing that, the last of them may be: those below an edit, or
 * in a function that is only called more, still have the same gaps between them.
 */
#include "lines.h"

struct line_cost {
	name_id file;
	uint32_t number;
	int64_t cost;
};

/* Sorted by file and number, each once. */
struct line_costs {
	struct line_cost *at;
	size_t len;
};

static int compare_lines(const void *left, const void *right)
{
	const struct line_cost *a = left;
	const struct line_cost *b = right;
	return a->file != b->file ? ORDER(a->file, b->file) : ORDER(a->number, b->number);
}

static void sort_and_merge(struct line_costs *lines)
{
	sort(lines->at, lines->len, sizeof *lines->at, compare_lines);
	size_t kept = 0;
	for (size_t i = 0; i < lines->len; i++) {
		if (kept > 0 && compare_lines(&lines->at[kept - 1], &lines->at[i]) == 0)
			lines->at[kept - 1].cost += lines->at[i].cost;
		else
			lines->at[kept++] = lines->at[i];
	}
	lines->len = kept;
}

/* One side's self costs, as a list for each function. */
struct site_lists {
	uint32_t *first; /* by function */
	uint32_t *next;  /* by site */
	VEC(struct line_cost) in_hand;
};

static struct site_lists list_sites(const struct line_matcher *matcher, enum side side)
{
	const struct matching *matching = matcher->matching;
	const struct profile *profile = &matching->pair->profiles[side];
	struct site_lists lists = {.first = ids_new(matcher->scratch, matching->functions.len),
	                           .next = NEW(matcher->scratch, uint32_t, profile->sites.len)};
	for (uint32_t i = (uint32_t)profile->sites.len; i-- > 0;) {
		const struct site *site = &profile->sites.at[i];
		if (site->callee != NONE || site->line == 0)
			continue;
		uint32_t function = matching->entries[side][site->entry].function;
		lists.next[i] = lists.first[function];
		lists.first[function] = i;
	}
	return lists;
}

static struct line_costs lines_of(const struct line_matcher *matcher, enum side side,
                                  struct site_lists *lists, uint32_t function)
{
	const struct site *sites = matcher->matching->pair->profiles[side].sites.at;
	lists->in_hand.len = 0;
	for (uint32_t i = lists->first[function]; i != NONE; i = lists->next[i])
		VEC_PUSH(matcher->scratch, lists->in_hand,
		         (struct line_cost){matcher->matching->entries[side][sites[i].entry].file,
		                            sites[i].line,
		                            matcher->metric->events[side]->site_costs[i]});
	struct line_costs lines = {lists->in_hand.at, lists->in_hand.len};
	sort_and_merge(&lines);
	return lines;
}

/* Takes the lines of the first file off *rest, which is not empty. */
static struct line_costs take_file(struct line_costs *rest)
{
	struct line_costs file = {rest->at, 1};
	while (file.len < rest->len && file.at[file.len].file == file.at[0].file)
		file.len++;
	*rest = (struct line_costs){rest->at + file.len, rest->len - file.len};
	return file;
}

static const struct line_cost *from_end(struct line_costs lines, size_t n)
{
	return &lines.at[lines.len - 1 - n];
}

static uint32_t gap_before(struct line_costs lines, size_t n)
{
	return from_end(lines, n)->number - from_end(lines, n + 1)->number;
}

/* How many of the last lines are evidently the same. */
static size_t count_same_lines(struct line_costs base, struct line_costs cand)
{
	/*
	 * Two compilers often give a short function's few costs to different lines, and a run of
	 * like statements matches itself at any shift. So a match must be long or uneven enough.
	 */
	enum {
		LINES_BY_COSTS_ALONE = 3,
		STEPS_WITH_COSTS = 3,   /* from one cost to another, in a tail */
		STEPS_BY_GAPS_ALONE = 4 /* from one gap to another */
	};
	size_t most = base.len < cand.len ? base.len : cand.len;
	size_t by_costs = 0;
	size_t by_gaps = 1;
	size_t cost_steps = 0;
	size_t gap_steps = 0;
	while (by_costs < most && from_end(base, by_costs)->cost == from_end(cand, by_costs)->cost)
		by_costs++;
	for (size_t i = 0; by_gaps < most && gap_before(base, i) == gap_before(cand, i); i++) {
		by_gaps++;
		gap_steps += i > 0 && gap_before(base, i) != gap_before(base, i - 1);
		cost_steps +=
		        i + 1 < by_costs && from_end(base, i)->cost != from_end(base, i + 1)->cost;
	}
	if (base.len == cand.len && by_costs == most &&
	    (most >= LINES_BY_COSTS_ALONE || by_gaps > 1))
		return most;
	if (gap_steps >= STEPS_BY_GAPS_ALONE)
		return by_gaps;
	if (cost_steps >= STEPS_WITH_COSTS)
		return by_costs < by_gaps ? by_costs : by_gaps;
	return 0;
}

static void add_anchor(struct line_matcher *matcher, uint32_t function,
                       const struct line_costs lines[SIDES], size_t count)
{
	struct anchor anchor = {
	        .function = function, .first = matcher->anchor_lines.len, .count = count};
	if (anchor.count == 0)
		return;
	for (size_t i = anchor.count; i-- > 0;)
		VEC_PUSH(matcher->scratch, matcher->anchor_lines,
		         (struct line_pair){{from_end(lines[BASE], i)->number,
		                             from_end(lines[CAND], i)->number}});
	for (enum side side = BASE; side < SIDES; side++) {
		anchor.file[side] = lines[side].at[0].file;
		uint32_t *last = &matcher->last_anchor[side][anchor.file[side]];
		anchor.previous[side] = *last;
		*last = (uint32_t)matcher->anchors.len;
	}
	VEC_PUSH(matcher->scratch, matcher->anchors, anchor);
}

/* If each side has one file that the other lacks, that file may have been renamed. */
static void search_function(struct line_matcher *matcher, uint32_t function,
                            struct line_costs rest[SIDES])
{
	struct line_costs alone[SIDES] = {{0}, {0}};
	size_t alone_count[SIDES] = {0, 0};
	while (rest[BASE].len + rest[CAND].len > 0) {
		name_id base = rest[BASE].len > 0 ? rest[BASE].at[0].file : NONE;
		name_id cand = rest[CAND].len > 0 ? rest[CAND].at[0].file : NONE;
		if (base == cand) {
			struct line_costs both[SIDES] = {take_file(&rest[BASE]),
			                                 take_file(&rest[CAND])};
			add_anchor(matcher, function, both,
			           count_same_lines(both[BASE], both[CAND]));
		} else {
			enum side side = base < cand ? BASE : CAND;
			alone[side] = take_file(&rest[side]);
			alone_count[side]++;
		}
	}
	if (alone_count[BASE] == 1 && alone_count[CAND] == 1)
		add_anchor(matcher, function, alone, count_same_lines(alone[BASE], alone[CAND]));
}

void find_anchors(struct line_matcher *matcher)
{
	struct site_lists lists[SIDES];
	for (enum side side = BASE; side < SIDES; side++) {
		lists[side] = list_sites(matcher, side);
		matcher->last_anchor[side] = ids_new(matcher->scratch, matcher->name_count);
	}
	for (uint32_t function = 0; function < matcher->matching->functions.len; function++) {
		if (lists[BASE].first[function] == NONE || lists[CAND].first[function] == NONE)
			continue;
		struct line_costs lines[SIDES] = {lines_of(matcher, BASE, &lists[BASE], function),
		                                  lines_of(matcher, CAND, &lists[CAND], function)};
		/* A single line says little as part of a function, but enough as all of one. */
		if (lines[BASE].len == 1 && lines[CAND].len == 1)
			add_anchor(matcher, function, lines,
			           lines[BASE].at->cost == lines[CAND].at->cost ? 1 : 0);
		else
			search_function(matcher, function, lines);
	}
	for (enum side side = BASE; side < SIDES; side++)
		arena_release(matcher->scratch, lists[side].next);
}
