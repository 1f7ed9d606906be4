/*
 * Adds entries up into rows, and gives each row the range that the thresholds leave open.
 *
 * A listing stops at a threshold, so what it does not list is not zero. match/ has counted, for
 * each entry, its listed rows that have no partner on the other side. Each of those may cost up to
 * that side's `row_bound` there, unseen, and all together no more than its `rest_bound`. So a
 * side's true cost lies between what it lists (`cost`) and that plus what may be hidden (`most`),
 * and
 *
 *     delta_min = cand.cost - base.most        delta_max = cand.most - base.cost
 *
 * In a raw profile both bounds are 0, and the range is a point.
 */
#include <assert.h>
#include <inttypes.h>

#include "steps.h"

void sums_add(struct sums *sums, struct sums more)
{
	sums->count += more.count;
	for (enum side side = BASE; side < SIDES; side++)
		sums->cost[side] = count_plus(sums->cost[side], more.cost[side]);
	sums->delta = count_plus(sums->delta, more.delta);
	sums->below = count_plus(sums->below, more.below);
	sums->above = count_plus(sums->above, more.above);
}

struct sums row_sums(const struct row *row)
{
	struct sums sums = {1, {row->cost[BASE], row->cost[CAND]}, row->delta};
	if (row->delta_min != row->delta || row->delta_max != row->delta) { /* most are exact */
		sums.below = count_minus(row->delta, row->delta_min);
		sums.above = count_minus(row->delta_max, row->delta);
	}
	return sums;
}

int64_t row_least_change(const struct row *row)
{
	if (row->delta > 0)
		return row->delta_min == UNKNOWN ? 0 : count_max(row->delta_min, 0);
	return row->delta_max == UNKNOWN ? 0 : count_min(row->delta_max, 0);
}

struct tally {
	struct arena *arena;
	const struct diff *diff;
	const struct metric *metric;
	enum grouping by;
	row_list rows; /* until a row is settled, its `most` is only the part that may be hidden */
	int64_t row_bound[SIDES], rest_bound[SIDES];
};

static bool keeps_functions_whole(enum grouping by)
{
	return by == BY_FUNCTION || by == BY_PACKAGE;
}

static struct tally tally_new(struct arena *arena, const struct diff *diff,
                              const struct metric *metric, enum grouping by)
{
	struct tally tally = {.arena = arena, .diff = diff, .metric = metric, .by = by};
	for (enum side side = BASE; side < SIDES; side++) {
		const struct profile *profile = &diff->pair->profiles[side];
		const struct event *event = metric->events[side];
		tally.row_bound[side] = event->row_bound;
		tally.rest_bound[side] = event->rest_bound;
		if (!profile->lists_whole_functions || keeps_functions_whole(by))
			continue;
		/*
		 * Such a listing gives part of a function's cost to no file. Any file may hold it.
		 */
		for (size_t i = 0; i < profile->entries.len; i++)
			if (profile->entries.at[i].is_pool)
				tally.row_bound[side] = tally.rest_bound[side] = count_plus(
				        tally.rest_bound[side], count_abs(event->costs[i]));
	}
	return tally;
}

static void add_row(struct tally *tally, struct row row)
{
	row.calls[BASE] = row.calls[CAND] = UNKNOWN;
	VEC_PUSH(tally->arena, tally->rows, row);
}

/* What an entry's unpartnered rows may cost on `side`, which does not list them. */
static int64_t hidden_cost(const struct tally *tally, const struct matched_entry *entry,
                           enum side side)
{
	int64_t bound = tally->row_bound[side];
	if (entry->rows_alone == 0 || bound == 0 ||
	    (entry->is_covered && keeps_functions_whole(tally->by)))
		return 0;
	if (entry->rows_alone == ROWS_UNKNOWN || bound == UNKNOWN)
		return tally->rest_bound[side];
	return bound > INT64_MAX / entry->rows_alone ? INT64_MAX : bound * entry->rows_alone;
}

static void add_entry(struct tally *tally, size_t id, enum side side, size_t entry)
{
	assert(id < tally->rows.len && tally->rows.at != NULL);
	struct row *row = &tally->rows.at[id];
	enum side other = other_side(side);
	int64_t hidden = hidden_cost(tally, &tally->diff->matching.entries[side][entry], other);
	row->cost[side] += tally->metric->events[side]->costs[entry];
	row->most[other] = count_plus(row->most[other], hidden);
	row->is_listed[side] = true;
}

/* However many rows a side may hide, together they cost no more than all that it omits. */
static int64_t capped(int64_t hidden, int64_t rest_bound)
{
	return rest_bound == UNKNOWN ? hidden
	       : hidden == UNKNOWN   ? rest_bound
	                             : count_min(hidden, rest_bound);
}

/* Sets the delta, range and status. A row is new or gone only if no threshold can be hiding it. */
static void settle_row(const struct tally *tally, struct row *row)
{
	for (enum side side = BASE; side < SIDES; side++)
		row->most[side] = count_plus(row->cost[side],
		                             capped(row->most[side], tally->rest_bound[side]));
	row->delta = change(row->cost);
	row->delta_min = count_minus(row->cost[CAND], row->most[BASE]);
	row->delta_max = count_minus(row->most[CAND], row->cost[BASE]);
	int64_t least = count_abs(row_least_change(row));
	row->doubtful = least < count_abs(row->delta) - least;
	row->status = row->delta == 0 ? ROW_UNCHANGED : ROW_CHANGED;
	if (!tally->diff->has_sides)
		row->cost[BASE] = row->cost[CAND] = row->most[BASE] = row->most[CAND] = UNKNOWN;
	else if (row->delta != 0 && !row->is_listed[BASE] && row->most[BASE] == 0)
		row->status = ROW_NEW;
	else if (row->delta != 0 && !row->is_listed[CAND] && row->most[CAND] == 0)
		row->status = ROW_GONE;
}

/* Three quarters of the change, by more calls or by costlier ones, make that the reason. */
static enum call_trend find_trend(const struct row *row, const struct graph *graph)
{
	if (row->status != ROW_CHANGED || row->calls[BASE] <= 0 || row->calls[CAND] <= 0 ||
	    (graph != NULL && graph->is_broken))
		return TREND_NONE;
	double by_calls =
	        (double)row->cost[BASE] * (double)change(row->calls) / (double)row->calls[BASE];
	double share = by_calls / (double)row->delta;
	/* Among calls that were counted but not measured, a few more can be all of the change. */
	if (share < 0.75 && change(row->calls) != 0 && graph != NULL &&
	    graph->counts_uncollected_calls)
		return TREND_NONE;
	return share >= 0.75 ? TREND_CALLS : share <= 0.25 ? TREND_PER_CALL : TREND_BOTH;
}

/* Leaves out the rows that no side lists: functions that were only named as callees. */
static row_list settle_rows(const struct tally *tally)
{
	row_list rows = tally->rows;
	rows.len = 0;
	for (size_t i = 0; i < tally->rows.len; i++) {
		if (!rows.at[i].is_listed[BASE] && !rows.at[i].is_listed[CAND])
			continue;
		struct row *row = &rows.at[rows.len++];
		*row = rows.at[i];
		settle_row(tally, row);
		row->trend = find_trend(row, tally->diff->graph);
	}
	return rows;
}

static row_list tally_functions(struct arena *arena, const struct diff *diff,
                                const struct metric *metric, bool inclusive)
{
	const struct matching *matching = &diff->matching;
	struct tally tally = tally_new(arena, diff, metric, BY_FUNCTION);
	tally.rows.cap = matching->functions.len;
	tally.rows.at = arena_resize(arena, NULL, tally.rows.cap, sizeof *tally.rows.at);
	for (size_t i = 0; i < matching->functions.len; i++) {
		const struct function *function = &matching->functions.at[i];
		add_row(&tally, (struct row){.name = function->name,
		                             .owner = function->owner,
		                             .was = function->was,
		                             .function = (uint32_t)i,
		                             .is_ignored = diff->is_ignored[i]});
	}
	for (enum side side = BASE; side < SIDES; side++)
		for (size_t i = 0; i < diff->pair->profiles[side].entries.len; i++)
			if (diff->pair->profiles[side].entries.at[i].rows > 0)
				add_entry(&tally, matching->entries[side][i].function, side, i);
	for (size_t i = 0; diff->graph != NULL && i < tally.rows.len; i++) {
		const struct node *node = &diff->graph->nodes[i];
		if (inclusive)
			memcpy(tally.rows.at[i].cost, node->inclusive, sizeof node->inclusive);
		if (diff->graph->has_call_counts)
			memcpy(tally.rows.at[i].calls, node->calls, sizeof node->calls);
	}
	return settle_rows(&tally);
}

/* A listing shows no object on a row of inlined code, but does on the function's own row. */
static name_id *objects_of_functions(struct arena *arena, const struct matching *matching)
{
	name_id *objects = NEW(arena, name_id, matching->functions.len);
	for (enum side side = BASE; side < SIDES; side++)
		for (size_t i = 0; i < matching->pair->profiles[side].entries.len; i++)
			if (matching->entries[side][i].object != NAME_UNKNOWN)
				objects[matching->entries[side][i].function] =
				        matching->entries[side][i].object;
	return objects;
}

static struct row group_row(struct arena *arena, const struct diff *diff, const uint32_t key[2])
{
	struct str path = names_text(diff->pair->names, key[0]);
	if (diff->options->by != BY_LOCATION)
		return (struct row){.name = path};
	const struct function *function = &diff->matching.functions.at[key[1]];
	struct buf name = {.arena = arena};
	buf_add(&name, path);
	buf_add_byte(&name, ':');
	buf_add(&name, function->name);
	struct row row = {.name = arena_copy(arena, buf_str(&name)),
	                  .owner = function->owner,
	                  .was = function->was};
	arena_release(arena, name.ptr);
	return row;
}

static name_id group_of(const struct diff *diff, const struct matched_entry *entry,
                        const name_id *objects)
{
	if (diff->options->by == BY_PACKAGE)
		return names_add(diff->pair->names,
		                 matching_package(&diff->matching, entry->function)->name);
	if (diff->options->by == BY_OBJECT)
		return entry->object != NAME_UNKNOWN ? entry->object : objects[entry->function];
	return entry->file;
}

/* A row for each file, object, package or location that has a function which is not ignored. */
static row_list tally_groups(struct arena *arena, const struct diff *diff)
{
	const struct matching *matching = &diff->matching;
	struct tally tally = tally_new(arena, diff, &diff->compared->metric, diff->options->by);
	struct tuples groups = {.arena = arena, .width = 2};
	const name_id *objects = objects_of_functions(arena, matching);
	for (enum side side = BASE; side < SIDES; side++) {
		for (size_t i = 0; i < diff->pair->profiles[side].entries.len; i++) {
			const struct matched_entry *entry = &matching->entries[side][i];
			if (diff->pair->profiles[side].entries.at[i].rows == 0 ||
			    diff->is_ignored[entry->function])
				continue;
			const uint32_t key[] = {group_of(diff, entry, objects),
			                        diff->options->by == BY_LOCATION ? entry->function
			                                                         : 0};
			uint32_t id = tuples_add(&groups, key);
			if (id >= tally.rows.len)
				add_row(&tally, group_row(arena, diff, key));
			add_entry(&tally, id, side, i);
		}
	}
	return settle_rows(&tally);
}

/* A removed line has only the base's number, which the candidate may use for another line. */
static struct row line_row(struct arena *arena, const struct diff *diff,
                           const struct source_line *line, struct buf *name)
{
	bool is_removed = line->number[CAND] == NONE;
	buf_set(name, names_text(diff->pair->names, line->file));
	buf_printf(name, ":%" PRIu32, line->number[is_removed ? BASE : CAND]);
	return (struct row){.name = arena_copy(arena, buf_str(name)),
	                    .owner = is_removed ? STR("removed") : STR(""),
	                    .was = STR("")};
}

/* A row for each line that has self cost in a function which is not ignored. */
static row_list tally_lines(struct arena *arena, const struct diff *diff)
{
	struct tally tally = tally_new(arena, diff, &diff->compared->metric, BY_LINE);
	const struct source_line *lines = diff->lines->lines.at;
	uint32_t *rows = ids_new(arena, diff->lines->lines.len);
	struct buf name = {.arena = arena};
	for (enum side side = BASE; side < SIDES; side++) {
		const struct profile *profile = &diff->pair->profiles[side];
		for (size_t i = 0; i < profile->sites.len; i++) {
			const struct site *site = &profile->sites.at[i];
			if (site->callee != NONE ||
			    diff->is_ignored[diff->matching.entries[side][site->entry].function])
				continue;
			uint32_t line = lines[diff->lines->sites[side][i]].shown_as;
			if (rows[line] >= tally.rows.len) {
				rows[line] = (uint32_t)tally.rows.len;
				add_row(&tally, line_row(arena, diff, &lines[line], &name));
			}
			tally.rows.at[rows[line]].cost[side] +=
			        tally.metric->events[side]->site_costs[i];
			tally.rows.at[rows[line]].is_listed[side] = true;
		}
	}
	return settle_rows(&tally);
}

row_list tally_rows(struct arena *arena, const struct diff *diff)
{
	if (diff->options->by == BY_LINE)
		return tally_lines(arena, diff);
	if (diff->options->by != BY_FUNCTION)
		return tally_groups(arena, diff);
	if (diff->rows_overlap && diff->graph != NULL)
		return tally_functions(arena, diff, &diff->compared->metric, true);
	return diff->compared->functions;
}

/*
 * With --only, the sum of the functions that are kept. With --ignore alone, the total less those
 * that are ignored, so that cost below the threshold still counts. Only the base and the range are
 * set.
 */
static struct row chosen_total(const struct diff *diff, const struct event_diff *event)
{
	bool sums_kept = diff->options->only.len > 0;
	struct row sum = {0};
	for (size_t i = 0; i < event->functions.len; i++) {
		const struct row *row = &event->functions.at[i];
		if (row->is_ignored == sums_kept)
			continue;
		sum.cost[BASE] = count_plus(sum.cost[BASE], row->cost[BASE]);
		sum.most[BASE] = count_plus(sum.most[BASE], row->most[BASE]);
		sum.delta_min = count_plus(sum.delta_min, row->delta_min);
		sum.delta_max = count_plus(sum.delta_max, row->delta_max);
	}
	struct sums total = event->total;
	if (sums_kept)
		/* a function that neither side lists may be one of them */
		sum.delta_max = count_plus(sum.delta_max, event->metric.events[CAND]->rest_bound);
	else
		sum = (struct row){.cost[BASE] = count_minus(total.cost[BASE], sum.most[BASE]),
		                   .most[BASE] = count_minus(total.cost[BASE], sum.cost[BASE]),
		                   .delta_min = count_minus(total.delta, sum.delta_max),
		                   .delta_max = count_minus(total.delta, sum.delta_min)};
	/*
	 * A cg_diff does not say what the ignored functions cost, so the whole base stands.
	 */
	if (!diff->has_sides)
		sum.cost[BASE] = sum.most[BASE] = total.cost[BASE];
	else if (diff_is_filtered(diff))
		sum.cost[BASE] = count_max(sum.cost[BASE], 0);
	return sum;
}

void tally_event(struct arena *arena, const struct diff *diff, struct event_diff *event)
{
	if (event->functions.at != NULL)
		return;
	event->functions = tally_functions(arena, diff, &event->metric, false);
	event->chosen = chosen_total(diff, event);
}

struct sums sums_capped(const struct diff *diff, struct sums sums)
{
	const struct event *const *events = diff->compared->metric.events;
	sums.below = capped(sums.below, events[BASE]->rest_bound);
	sums.above = capped(sums.above, events[CAND]->rest_bound);
	return sums;
}
