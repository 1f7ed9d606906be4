#include "grid.h"

static struct str text_of(const struct grid *grid, const char *format, ...) PRINTF_LIKE(2, 3);

static struct str text_of(const struct grid *grid, const char *format, ...)
{
	struct buf text = {.arena = grid->arena};
	va_list arguments;
	va_start(arguments, format);
	buf_vprintf(&text, format, arguments);
	va_end(arguments);
	struct str copy = arena_copy(grid->arena, buf_str(&text));
	arena_release(grid->arena, text.ptr);
	return copy;
}

const char *status_name(enum row_status status)
{
	static const char *const names[] = {[ROW_CHANGED] = "changed",
	                                    [ROW_UNCHANGED] = "unchanged",
	                                    [ROW_NEW] = "new",
	                                    [ROW_GONE] = "gone"};
	return names[status];
}

static struct str percent_cell(const struct grid *grid, int64_t delta, int64_t base)
{
	double percent = 0;
	if (delta == 0 || !count_percent(delta, base, &percent))
		return STR("");
	return text_of(grid, "%s", percent_text(percent).text);
}

static struct line plain_line(const struct grid *grid, const struct sums *sums)
{
	return (struct line){
	        .cells = {
	                [COLUMN_DELTA] = text_of(grid, "%s", delta_text(sums->delta).text),
	                [COLUMN_CHANGE] = percent_cell(grid, sums->delta, sums->cost[BASE]),
	                [COLUMN_BASE] = text_of(grid, "%s", count_text(sums->cost[BASE]).text),
	                [COLUMN_CAND] = text_of(grid, "%s", count_text(sums->cost[CAND]).text),
	        }};
}

static struct line line_of_sums(const struct grid *grid, const struct comparison *comparison,
                                const struct sums *sums)
{
	struct line line = plain_line(grid, sums);
	line.cells[COLUMN_SHARE] = percent_cell(grid, sums->delta, comparison->total.cost[BASE]);
	if (comparison->pair->is_difference ||
	    (sums == &comparison->unlisted && sums->cost[BASE] < 0))
		line.cells[COLUMN_CHANGE] = STR("");
	return line;
}

static void describe_range(const struct grid *grid, const struct row *row, struct line *line)
{
	int64_t least = row_least_change(row);
	line->cells[COLUMN_DELTA] = text_of(grid, "~%s", delta_text(row->delta).text);
	if (row->delta != 0)
		line->cells[COLUMN_CHANGE] =
		        least != 0 ? text_of(grid, "at least %s", delta_text(least).text)
		                   : STR("may be 0");
	for (enum side side = BASE; side < SIDES; side++)
		if (row->cost[side] == 0 && row->most[side] != 0)
			line->cells[COLUMN_BASE + side] =
			        text_of(grid, "%s%s", row->most[side] != UNKNOWN ? "<=" : "",
			                count_text(row->most[side]).text);
}

static void describe_calls(struct grid *grid, const struct row *row, struct line *line)
{
	if (row->trend == TREND_NONE)
		return;
	grid->headings[COLUMN_CALLS] = "why";
	int64_t calls = change(row->calls);
	const char *direction = row->delta > 0 ? "more" : "less";
	if (row->trend == TREND_PER_CALL) {
		line->cells[COLUMN_CALLS] = text_of(grid, "costs %s per call", direction);
		line->brief_calls = text_of(grid, "%s/call", direction);
		return;
	}
	line->brief_calls = text_of(grid, "called %s", direction);
	line->cells[COLUMN_CALLS] =
	        row->trend == TREND_CALLS
	                ? text_of(grid, "called %s (%s)", direction, delta_text(calls).text)
	                : text_of(grid, "called %s, %s per call", direction, direction);
}

static void add_row(struct grid *grid, const struct comparison *comparison, const struct row *row)
{
	struct sums sums = row_sums(row);
	struct line line = line_of_sums(grid, comparison, &sums);
	line.name = row->name;
	line.owner = row->owner;
	line.was = row->was;
	line.doubtful = row->doubtful;
	line.size = (double)row_weight(row);
	if (comparison->pair->is_difference && row->delta != 0) {
		double movement = (double)comparison->increases - (double)comparison->decreases;
		line.cells[COLUMN_CHANGE] = text_of(
		        grid, "%s", percent_text(100 * magnitude(line.size) / movement).text + 1);
	} else if (row->status == ROW_NEW || row->status == ROW_GONE) {
		line.cells[COLUMN_CHANGE] = str_from(status_name(row->status));
	} else if (row->delta_min != row->delta || row->delta_max != row->delta) {
		grid->has_ranges = true;
		describe_range(grid, row, &line);
	}
	describe_calls(grid, row, &line);
	VEC_PUSH(grid->arena, grid->lines, line);
}

static void add_sum(struct grid *grid, const struct comparison *comparison, const struct sums *sums,
                    enum line_kind kind, struct str label)
{
	struct line line = line_of_sums(grid, comparison, sums);
	line.kind = kind;
	line.name = label;
	VEC_PUSH(grid->arena, grid->lines, line);
}

static void add_sums(struct grid *grid, const struct comparison *comparison, size_t shown)
{
	struct sums more = comparison->more;
	struct sums unchanged = comparison->unchanged;
	struct sums listed = {0};
	for (size_t i = 0; i < comparison->rows.len; i++) {
		const struct row *row = &comparison->rows.at[i];
		sums_add_row(i < shown ? &listed : row->delta != 0 ? &more : &unchanged, row);
	}
	const struct {
		const struct sums *sums;
		const char *label;
	} parts[] = {{&more, shown > 0 ? "more changed" : "changed"},
	             {&comparison->renamed, "renamed, unchanged"},
	             {&unchanged, "unchanged"},
	             {&comparison->ignored, "ignored"}};
	for (size_t i = 0; i < LENGTH(parts); i++) {
		if (parts[i].sums->count == 0)
			continue;
		struct str label =
		        text_of(grid, "(%s %s)", count_text((int64_t)parts[i].sums->count).text,
		                parts[i].label);
		if (comparison->rows_overlap)
			VEC_PUSH(grid->arena, grid->lines,
			         (struct line){.kind = LINE_SUM, .name = label});
		else
			add_sum(grid, comparison, parts[i].sums, LINE_SUM, label);
		sums_add(&listed, parts[i].sums);
	}
	const struct sums *unlisted = &comparison->unlisted;
	if (comparison->total.delta == UNKNOWN) {
		add_sum(grid, comparison, &listed, LINE_TOTAL, STR("sum of the listed rows"));
		return;
	}
	const struct event *const *events = comparison->metric->events;
	if (!comparison->rows_overlap &&
	    (unlisted->delta != 0 ||
	     (unlisted->cost[BASE] != 0 && unlisted->cost[BASE] != UNKNOWN)))
		add_sum(grid, comparison, unlisted, LINE_SUM,
		        events[BASE]->rest_bound == 0 && events[CAND]->rest_bound == 0
		                ? STR("(in no function)")
		                : STR("(below the cut-off)"));
	add_sum(grid, comparison, &comparison->total, LINE_TOTAL, STR("total"));
}

struct grid grid_of_rows(struct arena *arena, const struct comparison *comparison, size_t from,
                         size_t to, bool sums)
{
	static const char *const names[] = {[BY_FUNCTION] = "function",
	                                    [BY_LOCATION] = "file:function",
	                                    [BY_FILE] = "file",
	                                    [BY_OBJECT] = "object"};
	struct grid grid = {arena,
	                    {"delta", "change", "of total", "base", "cand"},
	                    .name_heading = names[comparison->by]};
	if (comparison->rows_overlap)
		grid.name_heading = "function, with callees";
	if (comparison->pair->is_difference) {
		grid.headings[COLUMN_CHANGE] = "of movement";
		grid.headings[COLUMN_BASE] = grid.headings[COLUMN_CAND] = NULL;
	}
	if (comparison->total.cost[BASE] == UNKNOWN)
		grid.headings[COLUMN_SHARE] = NULL;
	for (size_t i = from; i < to; i++)
		add_row(&grid, comparison, &comparison->rows.at[i]);
	if (sums)
		add_sums(&grid, comparison, to);
	return grid;
}

struct grid grid_of_benchmarks(struct arena *arena, const struct suite *suite, size_t count)
{
	struct grid grid = {
	        arena, {"delta", "change", NULL, "base", "cand"}, .name_heading = "benchmark"};
	for (size_t i = 0; i < count; i++) {
		const struct benchmark *benchmark = &suite->benchmarks.at[i];
		struct line line = plain_line(&grid, &benchmark->total);
		line.name = benchmark->name;
		if (!str_equal(benchmark->event, suite->benchmarks.at[0].event))
			line.owner = benchmark->event;
		line.remark = benchmark->violations > 0 ? "FAIL" : NULL;
		count_percent(benchmark->total.delta, benchmark->total.cost[BASE], &line.size);
		VEC_PUSH(arena, grid.lines, line);
	}
	if (count < suite->benchmarks.len)
		VEC_PUSH(arena, grid.lines,
		         (struct line){.kind = LINE_SUM,
		                       .name = text_of(&grid, "(%zu more)",
		                                       suite->benchmarks.len - count)});
	if (suite->has_geomean) {
		struct line mean = {.kind = LINE_TOTAL, .name = STR("geometric mean")};
		mean.cells[COLUMN_CHANGE] =
		        text_of(&grid, "%s", percent_text(suite->geomean_percent).text);
		VEC_PUSH(arena, grid.lines, mean);
	}
	return grid;
}

static void add_label(struct grid *grid, enum line_kind kind, int64_t delta, struct str label)
{
	struct line line = {.kind = kind, .name = label};
	line.cells[COLUMN_DELTA] = text_of(grid, "%s", delta_text(delta).text);
	VEC_PUSH(grid->arena, grid->lines, line);
}

static void add_shares(struct grid *grid, const share_list *shares, int64_t rest,
                       struct str rest_label, int64_t total)
{
	enum {
		SHOWN = 12
	};
	size_t shown = 0;
	int64_t others = 0;
	for (const struct share *share = shares->at;
	     share != NULL && share < shares->at + shares->len; share++) {
		if (shown == SHOWN || (share->delta == 0 && change(share->calls) == 0)) {
			others = count_plus(others, share->delta);
			continue;
		}
		shown++;
		struct line line = plain_line(
		        grid,
		        &(struct sums){1, {share->calls[BASE], share->calls[CAND]}, share->delta});
		line.name = share->function->name;
		line.owner = share->function->owner;
		line.size = (double)share->delta;
		VEC_PUSH(grid->arena, grid->lines, line);
	}
	if (shown < shares->len)
		add_label(grid, LINE_SUM, others, text_of(grid, "(%zu more)", shares->len - shown));
	if (rest != 0)
		add_label(grid, LINE_SUM, rest, rest_label);
	add_label(grid, LINE_TOTAL, total, STR("total"));
}

struct grid grid_of_callers(struct arena *arena, const struct explanation *explanation)
{
	struct grid grid = {
	        arena, {"delta", NULL, NULL, "base calls", "cand calls"}, .name_heading = "caller"};
	add_shares(&grid, &explanation->callers, explanation->callers_rest,
	           STR("(from no one caller)"), explanation->delta);
	return grid;
}

struct grid grid_of_callees(struct arena *arena, const struct explanation *explanation)
{
	struct grid grid = {
	        arena, {"delta", NULL, NULL, "base calls", "cand calls"}, .name_heading = "callee"};
	add_label(&grid, LINE_SUM, explanation->self, STR("(its own code)"));
	add_shares(&grid, &explanation->callees, explanation->callees_rest,
	           STR("(counted twice in a cycle)"), explanation->delta);
	return grid;
}
