/*
 * Tells noise from change, given several runs of each side, or samples (see sampling.c).
 *
 * The diff is of one real run for each side, the median, so that its rows still add up. Every other
 * run gets a diff of its own against the other side's median, which matches its functions and
 * checks it for a broken run in the usual way. Each row's range is then widened by the row of the
 * same name there. A change is noise if the two sides' ranges overlap.
 */
#include "steps.h"

/* What a row allows one side to cost. A total's row has only its base and its range. */
static void widen(struct noise_range *noise, const struct row *row, enum side side)
{
	int64_t low = side == BASE ? row->cost[BASE] : count_plus(row->delta_min, row->most[BASE]);
	int64_t high = side == BASE ? row->most[BASE] : count_plus(row->delta_max, row->cost[BASE]);
	noise->low[side] = count_min(noise->low[side], low != UNKNOWN ? low : 0);
	noise->high[side] = count_max(noise->high[side], high != UNKNOWN ? high : INT64_MAX);
}

int64_t noise_width(const struct noise_range *noise)
{
	return noise == NULL ? 0
	                     : count_max(count_minus(noise->high[BASE], noise->low[BASE]),
	                                 count_minus(noise->high[CAND], noise->low[CAND]));
}

bool is_within_noise(const struct noise_range *noise)
{
	return noise_width(noise) > 0 && noise->low[CAND] <= noise->high[BASE] &&
	       noise->low[BASE] <= noise->high[CAND];
}

static struct row row_across(const struct row *row, const struct noise_range *noise)
{
	struct row wide = *row;
	wide.cost[BASE] = noise->low[BASE];
	wide.most[BASE] = noise->high[BASE];
	wide.delta_min = count_minus(noise->low[CAND], noise->high[BASE]);
	wide.delta_max = count_minus(noise->high[CAND], noise->low[BASE]);
	return wide;
}

struct row row_across_runs(const struct row *row)
{
	return row->noise != NULL ? row_across(row, row->noise) : *row;
}

struct row row_among_functions(const struct diff *diff, const struct row *row)
{
	if (!diff_is_sampled(diff))
		return row_across_runs(row);
	struct noise_range noise = *row->noise;
	sampling_widen(&noise, row->cost, diff->sampling.period, diff->sampling.deviations_for_any);
	return row_across(row, &noise);
}

bool sampling_is_noise(const struct diff *diff, const int64_t costs[SIDES])
{
	struct noise_range noise = {{costs[BASE], costs[CAND]}, {costs[BASE], costs[CAND]}};
	sampling_widen(&noise, costs, diff->sampling.period, diff->sampling.deviations);
	return is_within_noise(&noise);
}

static bool knows_noise(const struct diff *diff)
{
	return diff->other_runs.len > 0 || diff_is_sampled(diff);
}

/* A rename may be found in one run and not in another, so the base goes by its own name. */
static struct str name_on(const struct row *row, enum side side)
{
	return side == BASE && row->was.len > 0 ? row->was : row->name;
}

/* A row's id in a set of names with owners. Added if `names` lacks it. */
static name_id key_of(struct names *names, struct buf *key, struct str name, struct str owner)
{
	buf_set(key, name);
	buf_add_byte(key, '\0');
	buf_add(key, owner);
	return names_add(names, buf_str(key));
}

/* What another run has under one name and owner. */
struct same_name {
	const struct row *row;
	/* These are for a name with no owner. */
	int64_t owned_cost;     /* of its rows that do have one */
	const struct row *heir; /* which of our rows is `row` */
};

/*
 * `rows` and `others` are the same rows of two diffs that differ in one side's run. A function gets
 * an owner only where it has a namesake, which may be so in one diff and not in the other. Then our
 * plain row stands for all of the other's, or the other's plain row for ours that is nearest in
 * cost.
 */
static void widen_rows(row_list rows, struct noise_range *noise_ranges, row_list others,
                       enum side side)
{
	struct arena arena = {0};
	struct names names = {.arena = &arena};
	struct buf key = {.arena = &arena};
	struct same_name *known = NEW(&arena, struct same_name, 2 * (rows.len + others.len));
	for (size_t i = 0; i < others.len; i++) {
		const struct row *row = &others.at[i];
		struct same_name *same =
		        &known[key_of(&names, &key, name_on(row, side), row->owner)];
		if (same->row == NULL || row->cost[side] != 0)
			same->row = row;
		if (row->owner.len > 0)
			known[key_of(&names, &key, name_on(row, side), STR(""))].owned_cost +=
			        row->cost[side];
	}
	const struct same_name **sames = NEW(&arena, const struct same_name *, rows.len);
	const struct same_name **plains = NEW(&arena, const struct same_name *, rows.len);
	for (size_t i = 0; i < rows.len; i++) {
		const struct row *row = &rows.at[i];
		struct same_name *same =
		        &known[key_of(&names, &key, name_on(row, side), row->owner)];
		struct same_name *plain =
		        row->owner.len == 0
		                ? same
		                : &known[key_of(&names, &key, name_on(row, side), STR(""))];
		sames[i] = same;
		plains[i] = plain;
		if (same->row != NULL && same != plain)
			plain->owned_cost -= same->row->cost[side];
		else if (plain->row != NULL &&
		         (plain->heir == NULL || same == plain ||
		          (plain->heir->owner.len > 0 &&
		           count_abs(row->cost[side] - plain->row->cost[side]) <
		                   count_abs(plain->heir->cost[side] - plain->row->cost[side]))))
			plain->heir = row;
	}
	for (size_t i = 0; i < rows.len; i++) {
		int64_t cost = sames[i] == plains[i] ? plains[i]->owned_cost : 0;
		const struct row steady = {.cost = {cost, cost}, .most = {cost, cost}};
		const struct row *other =
		        plains[i]->heir == &rows.at[i] ? plains[i]->row : sames[i]->row;
		widen(&noise_ranges[i], other != NULL ? other : &steady, side);
	}
	arena_free(&arena);
}

/* Gives each row the range of its own run. */
static struct noise_range *attach_noise_ranges(struct arena *arena, const struct diff *diff,
                                               row_list rows)
{
	struct noise_range *noise_ranges = NEW(arena, struct noise_range, rows.len);
	for (size_t i = 0; i < rows.len; i++) {
		struct noise_range *noise = &noise_ranges[i];
		*noise = (struct noise_range){{INT64_MAX, INT64_MAX}, {-INT64_MAX, -INT64_MAX}};
		widen(noise, &rows.at[i], BASE);
		widen(noise, &rows.at[i], CAND);
		if (diff_is_sampled(diff))
			sampling_widen(noise, (int64_t[]){noise->low[BASE], noise->low[CAND]},
			               diff->sampling.period, diff->sampling.deviations);
		rows.at[i].noise = noise;
	}
	return noise_ranges;
}

void noise_of_rows(struct arena *arena, const struct diff *diff)
{
	if (!knows_noise(diff) || diff->rows.at == diff->compared->functions.at)
		return;
	struct noise_range *noise_ranges = attach_noise_ranges(arena, diff, diff->rows);
	for (size_t i = 0; i < diff->other_runs.len; i++)
		widen_rows(diff->rows, noise_ranges, diff->other_runs.at[i].diff->rows,
		           diff->other_runs.at[i].side);
}

static struct row row_of_total(struct sums total)
{
	return (struct row){.cost[BASE] = total.cost[BASE],
	                    .most[BASE] = total.cost[BASE],
	                    .delta_min = total.delta,
	                    .delta_max = total.delta};
}

bool noise_of_event(struct arena *arena, const struct diff *diff, struct event_diff *event,
                    struct diag *diag)
{
	if (!knows_noise(diff))
		return true;
	struct noise_range *noise_ranges = attach_noise_ranges(arena, diff, event->functions);
	struct noise_range *chosen =
	        attach_noise_ranges(arena, diff, (row_list){&event->chosen, 1, 1});
	struct row sum = row_of_total(event->total);
	struct noise_range *total = attach_noise_ranges(arena, diff, (row_list){&sum, 1, 1});
	event->noise = event->total.delta != UNKNOWN ? total : NULL;
	for (size_t i = 0; i < diff->other_runs.len; i++) {
		struct other_run run = diff->other_runs.at[i];
		struct event_diff *other = diff_find_event(run.diff, event->metric.name, diag);
		if (other == NULL)
			return false;
		tally_event(arena, run.diff, other);
		widen_rows(event->functions, noise_ranges, other->functions, run.side);
		widen(chosen, &other->chosen, run.side);
		sum = row_of_total(other->total);
		widen(total, &sum, run.side);
	}
	return true;
}
