#include "steps.h"

static int break_tie(const struct row *a, const struct row *b)
{
	int order = str_compare(a->name, b->name);
	if (order == 0)
		order = str_compare(a->owner, b->owner);
	return order != 0 ? order : ORDER(a->delta, b->delta);
}

static int compare_by(const struct row *a, const struct row *b, int64_t key_a, int64_t key_b)
{
	if ((a->delta == 0) != (b->delta == 0))
		return a->delta == 0 ? 1 : -1;
	return key_a != key_b ? ORDER(key_b, key_a) : break_tie(a, b);
}

static int by_magnitude(const void *a, const void *b)
{
	return compare_by(a, b, count_abs(row_weight(a)), count_abs(row_weight(b)));
}

static int by_increase(const void *a, const void *b)
{
	return compare_by(a, b, row_weight(a), row_weight(b));
}

static int by_decrease(const void *a, const void *b)
{
	return compare_by(a, b, -row_weight(a), -row_weight(b));
}

static void fold(struct comparison *comparison, const struct row *row)
{
	sums_add_row(row->delta != 0    ? &comparison->more
	             : row->was.len > 0 ? &comparison->renamed
	                                : &comparison->unchanged,
	             row);
}

void rank_rows(struct comparison *comparison, row_list rows, const struct compare_options *options)
{
	static int (*const orders[])(const void *, const void *) = {[SORT_MAGNITUDE] = by_magnitude,
	                                                            [SORT_INCREASE] = by_increase,
	                                                            [SORT_DECREASE] = by_decrease};
	struct quotient smallest =
	        limit_allowance(&options->min_delta, comparison->total.cost[BASE]);
	size_t kept = 0;
	for (size_t i = 0; i < rows.len; i++) {
		const struct row *row = &rows.at[i];
		int64_t *movement =
		        row->delta > 0 ? &comparison->increases : &comparison->decreases;
		*movement = count_add_clamped(*movement, row->delta);
		comparison->changed += row->delta != 0;
		comparison->surely_changed += row_least_change(row) != 0;
		int64_t size = count_abs(row->delta);
		bool is_small =
		        size < smallest.whole || (size == smallest.whole && !smallest.exact);
		if (is_small || (size == 0 && !options->all))
			fold(comparison, row);
		else
			rows.at[kept++] = *row;
	}
	sort(rows.at, kept, sizeof *rows.at, orders[options->sort]);
	rows.len = options->top > 0 && options->top < kept ? options->top : kept;
	for (size_t i = rows.len; i < kept; i++)
		fold(comparison, &rows.at[i]);
	comparison->rows = rows;
}
