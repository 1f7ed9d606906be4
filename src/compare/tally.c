/* Adds entries up into rows, and gives each row the range that the cut-offs leave open. */
#include "steps.h"

void sums_add(struct sums *sums, const struct sums *more)
{
	sums->count += more->count;
	for (enum side side = BASE; side < SIDES; side++)
		sums->cost[side] = count_plus(sums->cost[side], more->cost[side]);
	sums->delta = count_plus(sums->delta, more->delta);
}

struct sums row_sums(const struct row *row)
{
	return (struct sums){1, {row->cost[BASE], row->cost[CAND]}, row->delta};
}

void sums_add_row(struct sums *sums, const struct row *row)
{
	struct sums one = row_sums(row);
	sums_add(sums, &one);
}

int64_t row_least_change(const struct row *row)
{
	if (row->delta > 0)
		return row->delta_min == UNKNOWN ? 0 : count_max(row->delta_min, 0);
	return row->delta_max == UNKNOWN ? 0 : count_min(row->delta_max, 0);
}

int64_t row_weight(const struct row *row)
{
	return row->doubtful ? row_least_change(row) : row->delta;
}

void row_settle(struct row *row, const bool is_listed[SIDES])
{
	row->delta = change(row->cost);
	row->delta_min = count_minus(row->cost[CAND], row->most[BASE]);
	row->delta_max = count_minus(row->most[CAND], row->cost[BASE]);
	int64_t least = count_abs(row_least_change(row));
	row->doubtful = least < count_abs(row->delta) - least;
	row->status = row->delta == 0                            ? ROW_UNCHANGED
	              : !is_listed[BASE] && row->most[BASE] == 0 ? ROW_NEW
	              : !is_listed[CAND] && row->most[CAND] == 0 ? ROW_GONE
	                                                         : ROW_CHANGED;
}

struct tally {
	const struct comparison *comparison;
	const struct metric *metric;
	enum grouping by;
	row_list rows; /* until they are settled, `most` holds what may be hidden */
	VEC(uint8_t) listed_sides;
	int64_t row_bound[SIDES], rest_bound[SIDES];
};

/* What an entry's rows may cost on the side that does not list them. */
static int64_t hidden_cost(const struct tally *tally, const struct matched_entry *entry,
                           enum side side)
{
	int64_t bound = tally->row_bound[side];
	if (entry->rows_alone == 0 || bound == 0 || (entry->is_covered && tally->by == BY_FUNCTION))
		return 0;
	if (entry->rows_alone == ROWS_UNKNOWN || bound == UNKNOWN)
		return tally->rest_bound[side];
	return bound > INT64_MAX / entry->rows_alone ? INT64_MAX : bound * entry->rows_alone;
}

static void add_entry(struct tally *tally, size_t id, enum side side, size_t index)
{
	struct row *row = &tally->rows.at[id];
	enum side other = other_side(side);
	int64_t hidden =
	        hidden_cost(tally, &tally->comparison->matching.entries[side][index], other);
	row->cost[side] += tally->metric->events[side]->costs[index];
	row->most[other] = count_plus(row->most[other], hidden);
	tally->listed_sides.at[id] |= (uint8_t)(1U << side);
}

static struct tally tally_new(const struct comparison *comparison, const struct metric *metric,
                              enum grouping by)
{
	struct tally tally = {.comparison = comparison, .metric = metric, .by = by};
	for (enum side side = BASE; side < SIDES; side++) {
		const struct profile *profile = &comparison->pair->profiles[side];
		const struct event *event = metric->events[side];
		tally.row_bound[side] = event->row_bound;
		tally.rest_bound[side] = event->rest_bound;
		/* What such a listing gives to no file could belong to any. */
		for (size_t i = 0; profile->lists_whole_functions && by != BY_FUNCTION &&
		                   i < profile->entries.len;
		     i++)
			if (profile->entries.at[i].is_pool)
				tally.row_bound[side] = tally.rest_bound[side] = count_plus(
				        tally.rest_bound[side], count_abs(event->costs[i]));
	}
	return tally;
}

static void add_row(struct arena *arena, struct tally *tally, struct row row)
{
	row.calls[BASE] = row.calls[CAND] = UNKNOWN;
	VEC_PUSH(arena, tally->rows, row);
	VEC_PUSH(arena, tally->listed_sides, 0);
}

static row_list settle_rows(const struct tally *tally)
{
	for (size_t i = 0; i < tally->rows.len; i++) {
		struct row *row = &tally->rows.at[i];
		for (enum side side = BASE; side < SIDES; side++) {
			int64_t hidden = row->most[side];
			if (tally->rest_bound[side] != UNKNOWN)
				hidden = count_min(hidden, tally->rest_bound[side]);
			row->most[side] = count_plus(row->cost[side], hidden);
		}
		uint8_t sides = tally->listed_sides.at[i];
		bool is_difference = tally->comparison->pair->is_difference;
		row_settle(row, (const bool[]){is_difference || (sides & 1 << BASE),
		                               (sides & 1 << CAND) != 0});
		if (is_difference)
			row->cost[BASE] = row->cost[CAND] = row->most[BASE] = row->most[CAND] =
			        UNKNOWN;
	}
	return tally->rows;
}

row_list tally_functions(struct arena *arena, const struct comparison *comparison,
                         const struct metric *metric)
{
	const struct matching *matching = &comparison->matching;
	struct tally tally = tally_new(comparison, metric, BY_FUNCTION);
	tally.rows.cap = matching->functions.len;
	tally.rows.at = arena_resize(arena, NULL, tally.rows.cap, sizeof *tally.rows.at);
	for (size_t i = 0; i < matching->functions.len; i++) {
		const struct function *function = &matching->functions.at[i];
		add_row(arena, &tally,
		        (struct row){.name = function->name,
		                     .owner = function->owner,
		                     .was = function->was});
	}
	for (enum side side = BASE; side < SIDES; side++)
		for (size_t i = 0; i < comparison->pair->profiles[side].entries.len; i++)
			if (comparison->pair->profiles[side].entries.at[i].rows > 0)
				add_entry(&tally, matching->entries[side][i].function, side, i);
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

static struct row group_row(struct arena *arena, const struct comparison *comparison,
                            const uint32_t key[2])
{
	struct str path = names_text(comparison->pair->names, key[0]);
	if (comparison->by != BY_LOCATION)
		return (struct row){.name = path};
	const struct function *function = &comparison->matching.functions.at[key[1]];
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

row_list tally_groups(struct arena *arena, const struct comparison *comparison)
{
	const struct matching *matching = &comparison->matching;
	struct tally tally = tally_new(comparison, comparison->metric, comparison->by);
	struct tuples groups = {.arena = arena, .width = 2};
	const name_id *objects = objects_of_functions(arena, matching);
	for (enum side side = BASE; side < SIDES; side++) {
		for (size_t i = 0; i < comparison->pair->profiles[side].entries.len; i++) {
			const struct matched_entry *entry = &matching->entries[side][i];
			if (comparison->pair->profiles[side].entries.at[i].rows == 0 ||
			    comparison->is_ignored[entry->function])
				continue;
			name_id object = entry->object != NAME_UNKNOWN ? entry->object
			                                               : objects[entry->function];
			const uint32_t key[] = {comparison->by == BY_OBJECT ? object : entry->file,
			                        comparison->by == BY_LOCATION ? entry->function
			                                                      : 0};
			uint32_t id = tuples_add(&groups, key);
			if (id == tally.rows.len)
				add_row(arena, &tally, group_row(arena, comparison, key));
			add_entry(&tally, id, side, i);
		}
	}
	return settle_rows(&tally);
}
