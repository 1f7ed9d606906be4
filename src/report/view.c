/* Ranks a diff's rows, and sums up those that are not shown, so that all still adds up. */
#include "report/report.h"

int64_t row_weight(const struct row *row)
{
	return row->doubtful ? row_least_change(row) : row->delta;
}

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
	if (is_within_noise(a->noise) != is_within_noise(b->noise))
		return is_within_noise(a->noise) ? 1 : -1;
	return key_a != key_b ? ORDER(key_b, key_a) : break_tie(a, b);
}

static const struct row *row_at(const void *element)
{
	return *(const struct row *const *)element;
}

static int by_magnitude(const void *left, const void *right)
{
	const struct row *a = row_at(left);
	const struct row *b = row_at(right);
	return compare_by(a, b, count_abs(row_weight(a)), count_abs(row_weight(b)));
}

static int by_increase(const void *left, const void *right)
{
	const struct row *a = row_at(left);
	const struct row *b = row_at(right);
	return compare_by(a, b, row_weight(a), row_weight(b));
}

static int by_decrease(const void *left, const void *right)
{
	const struct row *a = row_at(left);
	const struct row *b = row_at(right);
	return compare_by(a, b, -row_weight(a), -row_weight(b));
}

static void leave_out(struct view *view, const struct row *row)
{
	sums_add(row->delta != 0    ? &view->more
	         : row->was.len > 0 ? &view->renamed
	                            : &view->unchanged,
	         row_sums(row));
}

struct view view_head(struct view view, size_t count)
{
	while (view.rows.len > count)
		leave_out(&view, view.rows.at[--view.rows.len]);
	return view;
}

/*
 * Most rows of a large diff are never shown, and sorting them would take longer than all else here.
 * So once twice as many are in hand as will be shown, the worse half is left out, and any later row
 * must beat the last that stayed.
 */
static void offer(struct arena *arena, struct view *view, const struct row *row, size_t top,
                  int (*order)(const void *, const void *), const struct row **last)
{
	if (*last != NULL && order(&row, last) > 0) {
		leave_out(view, row);
		return;
	}
	VEC_PUSH(arena, view->rows, row);
	if (top == 0 || view->rows.len < 2 * top)
		return;
	sort(view->rows.at, view->rows.len, sizeof *view->rows.at, order);
	*view = view_head(*view, top);
	*last = view->rows.at[top - 1];
}

bool view_make(struct arena *arena, const struct diff *diff, const struct view_options *options,
               struct diag *diag, struct view *view)
{
	static int (*const orders[])(const void *, const void *) = {[SORT_MAGNITUDE] = by_magnitude,
	                                                            [SORT_INCREASE] = by_increase,
	                                                            [SORT_DECREASE] = by_decrease};
	int64_t base = diff->compared->total.cost[BASE];
	if (options->min_delta.has_percentage && base == UNKNOWN)
		return fail(diag, "--min-delta %s: the base total is unknown, so give a count",
		            options->min_delta.text);
	*view = (struct view){0};
	const struct row *last = NULL;
	struct limit least = limit_times(&options->min_delta, pair_iterations(diff->pair));
	if (!diff->has_sides)
		view->more.cost[BASE] = view->more.cost[CAND] = UNKNOWN;
	for (size_t i = 0; i < diff->rows.len; i++) {
		const struct row *row = &diff->rows.at[i];
		int64_t size = count_abs(row->delta);
		bool is_small = least.text != NULL && limit_is_above(&least, base, size);
		if (row->is_ignored)
			continue;
		if (is_small || (size == 0 && !options->all))
			leave_out(view, row);
		else
			offer(arena, view, row, options->top, orders[options->sort], &last);
	}
	sort(view->rows.at, view->rows.len, sizeof *view->rows.at, orders[options->sort]);
	*view = view_head(*view, options->top > 0 ? options->top : SIZE_MAX);
	return true;
}
