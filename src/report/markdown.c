/* A pull-request comment or a job summary. GitHub refuses one of over 65,536 characters. */
#include "escape.h"
#include "grid.h"
#include "prose.h"
#include "shorten.h"

enum {
	COMMENT_BYTES = 58000,
	SUITE_HEAD_BYTES = 28000,
	SECTION_BYTES = 9000,
	OPEN_ROWS = 10, /* the rest is folded away */
	LISTED_ITEMS = 10,
	NAME_IN_PROSE = 120,
};

/*
 * How much of everything to write. A report that comes out too long is written again with less,
 * so that no input, however hostile, needs a rule of its own.
 */
struct allowance {
	size_t rows;
	size_t items;
	struct style style; /* its width is for names */
};

static bool shrink(struct allowance *allowance, size_t bytes, size_t budget)
{
	if (bytes <= budget)
		return false;
	if (allowance->rows > OPEN_ROWS) {
		size_t rows =
		        (size_t)((double)allowance->rows * 0.9 * (double)budget / (double)bytes);
		allowance->rows = rows > OPEN_ROWS ? rows : OPEN_ROWS;
	} else if (allowance->style.width > 16) {
		allowance->style.width /= 2;
	} else if (allowance->items > 0) {
		allowance->items /= 2;
	} else {
		return false;
	}
	return true;
}

static struct allowance full_allowance(size_t rows)
{
	enum {
		MOST_ROWS = 2000,
		NAME_COLUMNS = 4096
	}; /* more of either could never fit */
	return (struct allowance){
	        rows < MOST_ROWS ? rows : MOST_ROWS, LISTED_ITEMS, {.width = NAME_COLUMNS}};
}

static void write_span(const struct prose *prose, struct str name, bool in_table)
{
	/* A sentence is for reading; the table has the whole name. */
	size_t width = in_table || prose->style->width < NAME_IN_PROSE ? prose->style->width
	                                                               : NAME_IN_PROSE;
	/* Combining marks take no columns, but they do take room. */
	escape_markdown(prose->out,
	                str_head(shorten_name(prose->out->arena, name, width), 4 * width),
	                in_table);
}

static void write_name(const struct prose *prose, struct str name)
{
	write_span(prose, name, false);
}

static void write_text(const struct prose *prose, struct str text)
{
	escape_markdown(prose->out, str_head(text, prose->style->width), false);
	buf_add_text(prose->out, text.len > prose->style->width ? "..." : "");
}

/* Two tildes in one cell would strike it through. */
static void add_cell(struct buf *out, struct str cell, const char *emphasis)
{
	buf_printf(out, "| %s", cell.len > 0 ? emphasis : "");
	for (size_t i = 0; i < cell.len; i++) {
		buf_add_text(out, is_one_of(cell.ptr[i], "~<") ? "\\" : "");
		buf_add_byte(out, cell.ptr[i]);
	}
	buf_printf(out, "%s ", cell.len > 0 ? emphasis : "");
}

static void add_name_cell(const struct prose *prose, const struct line *line)
{
	buf_add_text(prose->out, "| ");
	write_span(prose, line->name, true);
	const struct str extras[] = {line->owner, line->was};
	for (size_t i = 0; i < LENGTH(extras); i++) {
		if (extras[i].len > 0) {
			buf_add_text(prose->out, i == 0 ? " (" : " (was ");
			write_span(prose, extras[i], true);
			buf_add_text(prose->out, ")");
		}
	}
	if (line->remark != NULL)
		buf_printf(prose->out, " **%s**", line->remark);
	buf_add_text(prose->out, " ");
}

static void add_grid(const struct prose *prose, const struct grid *grid)
{
	struct buf *out = prose->out;
	buf_add_text(out, "\n");
	for (size_t c = 0; c < COLUMNS; c++)
		if (grid->headings[c] != NULL)
			buf_printf(out, "| %s ", grid->headings[c]);
	buf_printf(out, "| %s |\n", grid->name_heading);
	for (size_t c = 0; c < COLUMNS; c++)
		if (grid->headings[c] != NULL)
			buf_add_text(out, c == COLUMN_CALLS ? "|:--" : "|--:");
	buf_add_text(out, "|:--|\n");
	for (size_t i = 0; i < grid->lines.len; i++) {
		const struct line *line = &grid->lines.at[i];
		const char *emphasis = line->kind == LINE_TOTAL ? "**" : "";
		for (size_t c = 0; c < COLUMNS; c++)
			if (grid->headings[c] != NULL)
				add_cell(out, line->cells[c], emphasis);
		if (line->kind == LINE_ROW)
			add_name_cell(prose, line);
		else
			add_cell(out, line->name, emphasis);
		buf_add_text(out, "|\n");
	}
}

static void add_folded(const struct prose *prose, const struct grid *grid, size_t rows)
{
	buf_printf(prose->out, "\n<details>\n<summary>The next %zu</summary>\n", rows);
	add_grid(prose, grid);
	buf_add_text(prose->out, "\n</details>\n");
}

/* Keeps what was written since `start` as a line of its own, or takes it back. */
static void keep_if(struct buf *out, size_t start, bool is_said)
{
	if (is_said)
		buf_add_text(out, "\n");
	else
		out->len = start;
}

static const struct prose *after(const struct prose *prose, const char *text, size_t *start)
{
	*start = prose->out->len;
	buf_add_text(prose->out, text);
	return prose;
}

static void add_rest(struct buf *out, size_t count, size_t shown)
{
	if (count > shown)
		buf_printf(out, "- and %s more\n", count_text((int64_t)(count - shown)).text);
}

static void add_warnings(const struct prose *prose, const struct diag *diag, size_t most)
{
	buf_add_text(prose->out, diag->warnings.len > 0 ? "\n" : "");
	for (size_t i = 0; i < diag->warnings.len && i < most; i++) {
		buf_add_text(prose->out, "- **Warning:** ");
		write_text(prose, diag->warnings.at[i].message);
		buf_add_text(prose->out, "\n");
	}
	add_rest(prose->out, diag->warnings.len, most);
}

static void add_verdict(const struct prose *prose, const struct report *report, size_t most)
{
	const finding_list *violations = &report->verdict->violations;
	buf_add_text(prose->out, violations->len > 0 ? "\n" : "");
	for (size_t i = 0; i < violations->len && i < most; i++) {
		buf_add_text(prose->out, "- ");
		say_violation(prose, &violations->at[i]);
		buf_add_text(prose->out, "\n");
	}
	add_rest(prose->out, violations->len, most);
	if (violations->len == 0 && report->verdict->options->limits.len > 0 &&
	    report->benchmark.len == 0 && most > 0) {
		buf_add_text(prose->out, "\n");
		say_pass(prose, report->verdict);
		buf_add_text(prose->out, "\n");
	}
}

static void add_causes(const struct prose *prose, const struct causes *causes, size_t most)
{
	struct buf *out = prose->out;
	size_t start = 0;
	buf_add_text(out, causes->list.len + causes->inlinings.len > 0 ? "\n" : "");
	for (size_t i = 0; i < causes->list.len && i < most; i++) {
		say_cause(after(prose, "- **Cause:** ", &start), &causes->list.at[i]);
		buf_add_text(out, "\n");
		bool is_said = say_cause_detail(after(prose, "  - ", &start), &causes->list.at[i]);
		keep_if(out, start, is_said);
		is_said = say_cause_path(after(prose, "  - ", &start), &causes->list.at[i]);
		keep_if(out, start, is_said);
	}
	for (size_t i = 0; i < causes->inlinings.len && i < most; i++) {
		bool is_said = say_move(after(prose, "- **Moved:** ", &start), causes, i);
		keep_if(out, start, is_said);
	}
}

static void add_paragraph(const struct prose *prose, const struct comparison *comparison,
                          bool (*say)(const struct prose *, const struct comparison *))
{
	size_t start = 0;
	bool is_said = say(after(prose, "\n", &start), comparison);
	keep_if(prose->out, start, is_said);
}

static void add_rows(const struct prose *prose, const struct comparison *comparison, size_t rows)
{
	struct buf *out = prose->out;
	size_t open = rows < OPEN_ROWS ? rows : OPEN_ROWS;
	struct grid top = grid_of_rows(out->arena, comparison, 0, open, true);
	struct grid tail = grid_of_rows(out->arena, comparison, open, rows, false);
	add_grid(prose, &top);
	add_paragraph(prose, comparison, say_movement);
	if (top.has_ranges || tail.has_ranges) {
		buf_add_text(out, "\n\\~ ");
		say_ranges(prose);
		buf_add_text(out, "\n");
	}
	if (rows > open)
		add_folded(prose, &tail, rows - open);
}

static void add_pair(const struct prose *prose, const struct report *report,
                     const struct allowance *allowance)
{
	struct buf *out = prose->out;
	const struct comparison *comparison = report->comparison;
	bool is_section = report->benchmark.len > 0;
	buf_add_text(out, is_section ? "\n#### " : "### ");
	if (report->verdict->violations.len > 0 ||
	    (!is_section && report->verdict->options->limits.len > 0))
		buf_add_text(out, report->verdict->violations.len > 0 ? "FAIL: " : "PASS: ");
	if (is_section) {
		write_text(prose, report->benchmark);
		buf_add_text(out, " ");
	}
	say_total(prose, comparison);
	buf_add_text(out, "\n");
	add_verdict(prose, report, allowance->items);
	if (!is_section)
		add_warnings(prose, report->diag, allowance->items);
	add_paragraph(prose, comparison, say_other_events);
	add_paragraph(prose, comparison, say_no_change);
	add_causes(prose, &comparison->causes, allowance->items);
	if (comparison->explanation != NULL) {
		struct grid callers = grid_of_callers(out->arena, comparison->explanation);
		struct grid callees = grid_of_callees(out->arena, comparison->explanation);
		buf_add_text(out, "\n");
		say_explained(prose, comparison->explanation);
		buf_add_text(out, "\n");
		add_grid(prose, &callers);
		add_grid(prose, &callees);
	} else {
		add_rows(prose, comparison, allowance->rows);
	}
	for (enum side side = BASE; side < SIDES && !is_section; side++) {
		buf_add_text(out, side == BASE ? "\n" : "<br>\n");
		say_side(prose, comparison, side);
		buf_add_text(out, side == BASE ? "" : "\n");
	}
}

static void add_suite_head(const struct prose *prose, const struct suite *suite,
                           const struct allowance *allowance)
{
	struct buf *out = prose->out;
	bool has_limits = suite->gate->limits.len > 0;
	buf_printf(out, "### %s", !has_limits ? "" : suite->failed > 0 ? "FAIL: " : "PASS: ");
	say_suite(prose, suite);
	buf_add_text(out, "\n");
	if (has_limits && (suite->failed > 0 || allowance->items > 0)) {
		buf_add_text(out, suite->failed > 0 ? "\nOver a limit: " : "\n");
		say_suite_outcome(prose, suite);
		buf_add_text(out, "\n");
	}
	add_warnings(prose, suite->diag, allowance->items);
	const struct {
		const char *label;
		const str_list *names;
	} lists[] = {{"\nAdded: ", &suite->added},
	             {"\nRemoved: ", &suite->removed},
	             {"\nNot profiles: ", &suite->skipped}};
	for (size_t i = 0; i < LENGTH(lists); i++)
		if (say_list(prose, lists[i].label, lists[i].names, 1 + 5 * allowance->items))
			buf_add_text(out, "\n");

	size_t open =
	        allowance->rows < 2 * (size_t)OPEN_ROWS ? allowance->rows : 2 * (size_t)OPEN_ROWS;
	struct grid top = grid_of_benchmarks(out->arena, suite, open);
	add_grid(prose, &top);
	if (allowance->rows > open) {
		struct grid tail = grid_of_benchmarks(out->arena, suite, allowance->rows);
		tail.lines.at += open;
		tail.lines.len -= open + suite->has_geomean;
		add_folded(prose, &tail, allowance->rows - open);
	}
}

/* One of `report` and `suite` is NULL. */
static void write_within(struct buf *out, const struct report *report, const struct suite *suite,
                         size_t budget)
{
	struct allowance allowance = full_allowance(report != NULL ? report->comparison->rows.len
	                                                           : suite->benchmarks.len);
	for (bool is_too_long = true; is_too_long;) {
		struct arena arena = {0};
		struct buf draft = {.arena = &arena};
		struct prose prose = {&draft, write_name, write_text, &allowance.style};
		if (report != NULL)
			add_pair(&prose, report, &allowance);
		else
			add_suite_head(&prose, suite, &allowance);
		is_too_long = shrink(&allowance, draft.len, budget);
		if (!is_too_long)
			buf_add(out, buf_str(&draft));
		arena_free(&arena);
	}
}

static void write_pair(struct buf *out, const struct report *report, const struct style *style)
{
	(void)style;
	write_within(out, report, NULL, report->benchmark.len > 0 ? SECTION_BYTES : COMMENT_BYTES);
}

static void write_suite_head(struct buf *out, const struct suite *suite, const struct style *style)
{
	(void)style;
	write_within(out, NULL, suite, SUITE_HEAD_BYTES);
}

static void write_suite_tail(struct buf *out, const struct suite *suite, const struct style *style)
{
	(void)style;
	if (suite->undetailed_failures > 0)
		buf_printf(out,
		           "\nThere is no room here for the functions of %zu more that are over a "
		           "limit.\n",
		           suite->undetailed_failures);
}

const struct format format_markdown = {

        .is_for_people = true,
        .section_budget = COMMENT_BYTES - SUITE_HEAD_BYTES,
        .section_separator = "",
        .pair = write_pair,
        .suite_head = write_suite_head,
        .suite_tail = write_suite_tail,
};
