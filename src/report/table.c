/* Fills the table of a diff's rows. */
#include "report/table.h"

#include <stdio.h>

static struct cell_text range_text(int64_t low, int64_t high, int64_t among)
{
	struct cell_text result = {"unknown"};
	if (low != UNKNOWN && high != UNKNOWN)
		snprintf(result.text, sizeof result.text, "%.30s..%.30s",
		         delta_each_text(low, among).text, delta_each_text(high, among).text);
	else if (low != UNKNOWN || high != UNKNOWN)
		snprintf(result.text, sizeof result.text, low != UNKNOWN ? ">=%s" : "<=%s",
		         delta_each_text(count_max(low, high), among).text);
	return result;
}

struct cell_text cell_text(struct cell cell)
{
	if (cell.kind == CELL_RANGE)
		return range_text(cell.count, cell.high, cell.among);
	struct figure figure = {""};
	if (cell.kind == CELL_PERCENT || cell.kind == CELL_SHARE)
		figure = percent_text(cell.percent);
	else if (cell.kind != CELL_WORDS)
		figure = cell.kind == CELL_COUNT ? count_each_text(cell.count, cell.among)
		                                 : delta_each_text(cell.count, cell.among);
	struct cell_text result;
	bool hides_sign = cell.kind == CELL_SHARE && figure.text[0] == '+';
	snprintf(result.text, sizeof result.text,
	         cell.kind == CELL_BRACKETED_DELTA ? "%s (%s)" : "%s%s",
	         cell.words != NULL ? cell.words : "", figure.text + hides_sign);
	return result;
}

const char *status_name(enum row_status status)
{
	static const char *const names[] = {[ROW_CHANGED] = "changed",
	                                    [ROW_UNCHANGED] = "unchanged",
	                                    [ROW_NEW] = "new",
	                                    [ROW_GONE] = "gone"};
	return names[status];
}

static struct cell percent_cell(int64_t delta, int64_t base)
{
	struct cell cell = {.kind = CELL_PERCENT};
	return delta != 0 && count_percent(delta, base, &cell.percent) ? cell : (struct cell){0};
}

struct line table_line_of(struct sums sums)
{
	return (struct line){.cells = {
	                             [COLUMN_DELTA] = {CELL_DELTA, .count = sums.delta},
	                             [COLUMN_CHANGE] = percent_cell(sums.delta, sums.cost[BASE]),
	                             [COLUMN_BASE] = {CELL_COUNT, .count = sums.cost[BASE]},
	                             [COLUMN_CAND] = {CELL_COUNT, .count = sums.cost[CAND]},
	                     }};
}

struct cell table_change_cell(const struct row *row)
{
	return row->delta_min == row->delta && row->delta_max == row->delta
	               ? (struct cell){CELL_DELTA, .count = row->delta}
	               : (struct cell){CELL_RANGE, .count = row->delta_min, .high = row->delta_max};
}

/* A line that sums uncertain rows is uncertain too, so it has a range and no percentage. */
static struct line line_within(struct table *table, const struct diff *diff, struct sums sums)
{
	struct line line = table_line_of(sums);
	if (!sums_are_exact(sums)) {
		table->has_ranges = true;
		line.cells[COLUMN_DELTA].words = "~";
		line.cells[COLUMN_CHANGE] =
		        (struct cell){CELL_RANGE, .count = count_minus(sums.delta, sums.below),
		                      .high = count_plus(sums.delta, sums.above)};
		return line;
	}
	line.cells[COLUMN_SHARE] = percent_cell(sums.delta, diff->compared->total.cost[BASE]);
	if (!diff->has_sides)
		line.cells[COLUMN_CHANGE] = (struct cell){0};
	return line;
}

void table_add_line(struct table *table, enum line_kind kind, struct str name, struct line line)
{
	line.kind = kind;
	line.name = name;
	VEC_PUSH(table->arena, table->lines, line);
}

struct str table_counted_label(const struct table *table, size_t count, const char *what)
{
	return str_from(
	        text_printf(table->arena, "(%s %s)", count_text((int64_t)count).text, what));
}

static void bound_missing_sides(const struct row *row, struct line *line)
{
	for (enum side side = BASE; side < SIDES; side++)
		if (row->cost[side] == 0 && row->most[side] != 0)
			line->cells[side == BASE ? COLUMN_BASE : COLUMN_CAND] =
			        (struct cell){CELL_COUNT, row->most[side] != UNKNOWN ? "<=" : "",
			                      .count = row->most[side]};
}

static void describe_trend(const struct row *row, struct line *line)
{
	static const char *const words[][2] = {
	        [TREND_CALLS] = {"called less", "called more"},
	        [TREND_PER_CALL] = {"costs less per call", "costs more per call"},
	        [TREND_BOTH] = {"called less, less per call", "called more, more per call"}};
	bool grew = row->delta > 0;
	line->cells[COLUMN_WHY] =
	        (struct cell){row->trend == TREND_CALLS ? CELL_BRACKETED_DELTA : CELL_WORDS,
	                      words[row->trend][grew], .count = change(row->calls)};
	line->brief_why.words = row->trend != TREND_PER_CALL ? words[TREND_CALLS][grew]
	                        : grew                       ? "more/call"
	                                                     : "less/call";
}

static void add_row(struct table *table, const struct diff *diff, const struct row *row)
{
	struct line line = line_within(table, diff, row_sums(row));
	line.owner = row->owner;
	line.was = row->was;
	line.doubtful = row->doubtful;
	line.size = (double)row_weight(row);
	if (!diff->has_sides && row->delta != 0) {
		double gross_change = (double)diff->increases - (double)diff->decreases;
		line.cells[COLUMN_CHANGE] = (struct cell){
		        CELL_SHARE, .percent = 100 * magnitude(line.size) / gross_change};
	} else if (row->status == ROW_NEW || row->status == ROW_GONE) {
		line.cells[COLUMN_CHANGE] = (struct cell){.words = status_name(row->status)};
	} else if (row->delta_min != row->delta || row->delta_max != row->delta) {
		bound_missing_sides(row, &line);
	}
	if (row->delta != 0 && is_within_noise(row->noise)) {
		line.cells[COLUMN_CHANGE] = (struct cell){.words = "noise"};
		line.doubtful = true;
	} else if (row->trend != TREND_NONE) {
		table->headings[COLUMN_WHY] = "why";
		describe_trend(row, &line);
	}
	const struct package *package = diff->options->by == BY_FUNCTION && !diff->rows_overlap
	                                        ? matching_package(&diff->matching, row->function)
	                                        : NULL;
	if (package != NULL && package->role == ROLE_STARTUP) {
		line.remark = str_is(package->name, PACKAGE_STARTUP) ? "(start-up)" : "(start-up?)";
		table->has_startup = true;
	}
	table_add_line(table, LINE_ROW, row->name, line);
}

static struct table table_of_rows(struct arena *arena, const struct diff *diff,
                                  const struct view *view)
{
	static const char *const names[] = {
	        [BY_FUNCTION] = "function", [BY_LOCATION] = "file:function",
	        [BY_FILE] = "file",         [BY_OBJECT] = "object",
	        [BY_LINE] = "file:line",    [BY_PACKAGE] = "package"};
	struct table table = {.arena = arena,
	                      .headings = {"delta", "change", "of total", "base", "cand"},
	                      .name_heading = diff->rows_overlap ? "function, with callees"
	                                                         : names[diff->options->by]};
	if (!diff->has_sides) {
		table.headings[COLUMN_CHANGE] = "share";
		table.headings[COLUMN_BASE] = table.headings[COLUMN_CAND] = NULL;
	}
	if (diff->compared->total.cost[BASE] == UNKNOWN)
		table.headings[COLUMN_SHARE] = NULL;
	for (size_t i = 0; i < view->rows.len; i++)
		add_row(&table, diff, view->rows.at[i]);
	return table;
}

static void add_unlisted(struct table *table, const struct diff *diff)
{
	struct sums unlisted = diff->unlisted;
	if (unlisted.delta == 0 && sums_are_exact(unlisted) &&
	    (unlisted.cost[BASE] == 0 || unlisted.cost[BASE] == UNKNOWN))
		return;
	struct line line = line_within(table, diff, unlisted);
	if (unlisted.cost[BASE] < 0 &&
	    sums_are_exact(unlisted)) /* with threads, a total can fall just short of its rows */
		line.cells[COLUMN_CHANGE] = (struct cell){0};
	bool is_complete = !event_omits_rows(diff->compared);
	table_add_line(table, LINE_SUM,
	               is_complete ? STR("(in no function)") : STR("(below the threshold)"), line);
}

struct table table_of_view(struct arena *arena, const struct diff *diff, const struct view *view)
{
	struct table table = table_of_rows(arena, diff, view);
	const struct {
		struct sums sums;
		const char *label;
	} parts[] = {
	        {view->more, !sums_are_exact(view->more) ? "other rows"
	                     : view->rows.len > 0        ? "more changed"
	                                                 : "changed"},
	        {view->renamed, "renamed, unchanged"},
	        {view->unchanged, sums_are_exact(view->unchanged) ? "unchanged" : "listed alike"},
	        {diff->ignored, "ignored"}};
	for (size_t i = 0; i < LENGTH(parts); i++)
		if (parts[i].sums.count > 0)
			table_add_line(
			        &table, LINE_SUM,
			        table_counted_label(&table, parts[i].sums.count, parts[i].label),
			        diff->rows_overlap ? (struct line){0}
			                           : line_within(&table, diff,
			                                         sums_capped(diff, parts[i].sums)));
	if (diff->compared->total.delta == UNKNOWN) {
		table_add_line(&table, LINE_TOTAL, STR("sum of the listed rows"),
		               line_within(&table, diff,
		                           (struct sums){0,
		                                         {diff->listed.cost[BASE],
		                                          diff->listed.cost[CAND]},
		                                         diff->listed.delta}));
		return table;
	}
	if (!diff->rows_overlap)
		add_unlisted(&table, diff);
	table_add_line(&table, LINE_TOTAL, STR("total"),
	               line_within(&table, diff, diff->compared->total));
	return table;
}
