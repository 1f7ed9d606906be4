/* The default format: for a terminal, or a log. */
#include "layout.h"
#include "prose.h"
#include "shorten.h"

/* A sentence is gathered in `line`, and then laid out. */
struct page {
	struct buf *out;
	struct arena arena;
	struct buf line;
	struct prose prose;
};

static void write_name(const struct prose *prose, struct str name)
{
	struct arena *arena = prose->out->arena;
	size_t width = prose->style->width;
	buf_add(prose->out,
	        shorten_name(arena, printable(arena, prose->style, name), width - width * 2 / 5));
}

static void write_text(const struct prose *prose, struct str text)
{
	buf_add(prose->out, printable(prose->out->arena, prose->style, text));
}

static void page_open(struct page *page, struct buf *out, const struct style *style)
{
	*page = (struct page){.out = out,
	                      .line.arena = &page->arena,
	                      .prose = {&page->line, write_name, write_text, style}};
}

static const struct prose *begin(struct page *page, const char *label)
{
	buf_set(&page->line, str_from(label));
	return &page->prose;
}

static void end(struct page *page, const char *colour)
{
	layout_sentence(page->out, page->prose.style, colour, buf_str(&page->line));
}

/* In a log, a verdict is one line however long, so that `tail -1` has all of it. */
static void end_verdict(struct page *page, const char *colour)
{
	struct style style = *page->prose.style;
	style.width = style.is_terminal ? style.width : 0;
	layout_sentence(page->out, &style, colour, buf_str(&page->line));
}

static void blank_line(struct page *page)
{
	buf_add_byte(page->out, '\n');
}

static void add_grid(struct page *page, struct grid grid)
{
	blank_line(page);
	layout_grid(page->out, &grid, page->prose.style);
}

static void add_header(struct page *page, const struct report *report)
{
	const struct comparison *comparison = report->comparison;
	const struct prose *prose = begin(page, "");
	if (report->benchmark.len > 0) {
		blank_line(page);
		buf_add_text(&page->line, "== ");
		write_text(prose, report->benchmark);
		buf_add_text(&page->line, "  ");
	}
	say_total(prose, comparison);
	end(page, BOLD);
	if (say_other_events(begin(page, ""), comparison))
		end(page, PLAIN);
	if (say_no_change(begin(page, ""), comparison))
		end(page, PLAIN);
	if (report->benchmark.len > 0 ||
	    (comparison->pair->is_difference && comparison->pair->profiles[CAND].command.len == 0))
		return;
	for (enum side side = BASE; side < SIDES; side++) {
		say_side(begin(page, ""), comparison, side);
		end(page, DIM);
	}
}

static void add_causes(struct page *page, const struct causes *causes)
{
	if (causes->list.len + causes->inlinings.len > 0)
		blank_line(page);
	for (size_t i = 0; i < causes->list.len; i++) {
		const struct cause *cause = &causes->list.at[i];
		say_cause(begin(page, "cause: "), cause);
		end(page, BOLD);
		if (say_cause_detail(begin(page, "  "), cause))
			end(page, PLAIN);
		if (say_cause_path(begin(page, "  "), cause))
			end(page, DIM);
	}
	for (size_t i = 0; i < causes->inlinings.len; i++)
		if (say_move(begin(page, "moved: "), causes, i))
			end(page, PLAIN);
}

/* The worst comes last, where the tail of a log shows it. */
static void add_violations(struct page *page, const struct verdict *verdict, const char *last_label)
{
	enum {
		MOST = 10
	};
	size_t count = verdict->violations.len;
	for (size_t i = count < MOST ? count : MOST; i-- > 0;) {
		say_violation(begin(page, i > 0 ? "over: " : last_label),
		              &verdict->violations.at[i]);
		if (i == 0 && count > 1)
			buf_printf(&page->line, ", and %s more",
			           count_text((int64_t)count - 1).text);
		end_verdict(page, i > 0 ? RED : BOLD ";" RED);
	}
}

void report_verdict(struct buf *out, const struct verdict *verdict, const struct style *style)
{
	struct page page;
	page_open(&page, out, style);
	add_violations(&page, verdict, "FAIL: ");
	if (verdict->violations.len == 0) {
		say_pass(begin(&page, "PASS: "), verdict);
		end_verdict(&page, BOLD ";" GREEN);
	}
	arena_free(&page.arena);
}

static void add_rows(struct page *page, const struct comparison *comparison)
{
	struct grid grid = grid_of_rows(&page->arena, comparison, 0, comparison->rows.len, true);
	add_grid(page, grid);
	if (say_movement(begin(page, ""), comparison)) {
		blank_line(page);
		end(page, PLAIN);
	}
	if (grid.has_ranges) {
		blank_line(page);
		say_ranges(begin(page, "~ "));
		end(page, DIM);
	}
	add_causes(page, &comparison->causes);
	if (say_no_cause(begin(page, ""), comparison)) {
		blank_line(page);
		end(page, DIM);
	}
}

static void write_pair(struct buf *out, const struct report *report, const struct style *style)
{
	const struct comparison *comparison = report->comparison;
	struct page page;
	page_open(&page, out, style);
	add_header(&page, report);
	if (comparison->explanation != NULL) {
		blank_line(&page);
		say_explained(begin(&page, "explain: "), comparison->explanation);
		end(&page, BOLD);
		add_grid(&page, grid_of_callers(&page.arena, comparison->explanation));
		add_grid(&page, grid_of_callees(&page.arena, comparison->explanation));
	} else {
		add_rows(&page, comparison);
	}
	if (say_other_event_failed(begin(&page, ""), report)) {
		blank_line(&page);
		end(&page, PLAIN);
	}
	if (report->benchmark.len == 0 && report->verdict->options->limits.len > 0) {
		blank_line(&page);
		report_verdict(out, report->verdict, style);
	} else if (report->verdict->violations.len > 0) {
		blank_line(&page);
		add_violations(&page, report->verdict, "over: ");
	}
	arena_free(&page.arena);
}

static void write_suite_head(struct buf *out, const struct suite *suite, const struct style *style)
{
	enum {
		SKIPPED_NAMED = 5
	};
	struct page page;
	page_open(&page, out, style);
	say_suite(begin(&page, ""), suite);
	end(&page, BOLD);
	if (say_list(begin(&page, ""), "added: ", &suite->added, SIZE_MAX))
		end(&page, PLAIN);
	if (say_list(begin(&page, ""), "removed: ", &suite->removed, SIZE_MAX))
		end(&page, PLAIN);
	if (say_list(begin(&page, ""), "not profiles: ", &suite->skipped, SKIPPED_NAMED))
		end(&page, DIM);
	add_grid(&page, grid_of_benchmarks(&page.arena, suite, suite->benchmarks.len));
	arena_free(&page.arena);
}

void report_suite_verdict(struct buf *out, const struct suite *suite, const struct style *style)
{
	struct page page;
	page_open(&page, out, style);
	say_suite_outcome(begin(&page, suite->failed > 0 ? "FAIL: " : "PASS: "), suite);
	end_verdict(&page, suite->failed > 0 ? BOLD ";" RED : BOLD ";" GREEN);
	arena_free(&page.arena);
}

static void write_suite_tail(struct buf *out, const struct suite *suite, const struct style *style)
{
	if (suite->gate->limits.len > 0) {
		buf_add_byte(out, '\n');
		report_suite_verdict(out, suite, style);
	}
}

const struct format format_table = {

        .is_for_people = true,
        .section_separator = "",
        .pair = write_pair,
        .suite_head = write_suite_head,
        .suite_tail = write_suite_tail,
};
