/* For scripts. Fields are only ever added; cgdelta-formats(5) describes each. */
#include <inttypes.h>

#include "table.h"

/* Separators are worked out from what came before, so that no writer counts its items. */
static void separate(struct buf *out, const char *space)
{
	char last = str_last(buf_str(out));
	if (!is_one_of(last, "{[ "))
		buf_add_byte(out, ',');
	if (last != ' ' && (space[0] == '\n' || !is_one_of(last, "{[")))
		buf_add_text(out, space);
}

static struct buf *key(struct buf *out, const char *name)
{
	separate(out, " ");
	buf_add_byte(out, '"');
	buf_add_text(out, name);
	buf_add_text(out, "\": ");
	return out;
}

/* The outermost object's fields, and the items of its lists, each have a line. */
static struct buf *field(struct buf *out, const char *name)
{
	separate(out, "\n  ");
	return key(out, name);
}

static void open_item(struct buf *out)
{
	separate(out, "\n    ");
	buf_add_text(out, "{");
}

static void close_list(struct buf *out)
{
	buf_add_text(out, str_last(buf_str(out)) == '[' ? "]" : "\n  ]");
}

static void put_count(struct buf *out, int64_t count)
{
	if (count == UNKNOWN)
		buf_add_text(out, "null");
	else
		buf_printf(out, "%" PRId64, count);
}

static void put_text(struct buf *out, struct str text)
{
	if (text.len == 0)
		buf_add_text(out, "null");
	else
		escape_json(out, text);
}

static void put_word(struct buf *out, const char *word)
{
	put_text(out, str_from(word));
}

static void put_flag(struct buf *out, bool flag)
{
	buf_add_text(out, flag ? "true" : "false");
}

static void put_percent(struct buf *out, bool is_known, double percent)
{
	size_t start = out->len;
	if (!is_known) {
		buf_add_text(out, "null");
		return;
	}
	buf_printf(out, "%.12g", percent);
	/* A reader that tells integers from fractions gets the same type every time. */
	struct str number = str_skip(buf_str(out), start);
	buf_add_text(out, str_has(number, ".") || str_has(number, "e") ? "" : ".0");
}

static void add_sides(struct buf *out, const int64_t values[SIDES])
{
	put_count(key(out, "base"), values[BASE]);
	put_count(key(out, "cand"), values[CAND]);
}

static void add_calls(struct buf *out, const int64_t calls[SIDES])
{
	buf_add_text(key(out, "calls"), "{");
	add_sides(out, calls);
	buf_add_text(out, "}");
}

static void finish_total(struct buf *out, const struct sums *sums)
{
	double percent = 0;
	bool is_known = count_percent(sums->delta, sums->cost[BASE], &percent);
	add_sides(out, sums->cost);
	put_count(key(out, "delta"), sums->delta);
	put_percent(key(out, "percent"), is_known, percent);
	buf_add_text(out, "}");
}

static void put_sums(struct buf *out, const struct diff *diff, const struct sums *sums,
                     bool has_count)
{
	if (diff->rows_overlap) {
		buf_add_text(out, "null");
		return;
	}
	buf_add_text(out, "{");
	if (has_count)
		put_count(key(out, "count"), (int64_t)sums->count);
	add_sides(out, sums->cost);
	put_count(key(out, "delta"), sums->delta);
	buf_add_text(out, "}");
}

static void add_function(struct buf *out, struct str name, struct str owner)
{
	put_text(key(out, "name"), name);
	put_text(key(out, "owner"), owner);
}

static void add_rows(struct buf *out, const struct diff *diff, const struct view *view)
{
	buf_add_text(field(out, "rows"), "[");
	for (size_t i = 0; i < view->rows.len; i++) {
		const struct row *row = view->rows.at[i];
		open_item(out);
		add_function(out, row->name, row->owner);
		put_text(key(out, "was"), row->was);
		put_word(key(out, "status"), status_name(row->status));
		add_sides(out, row->cost);
		put_count(key(out, "delta"), row->delta);
		put_count(key(out, "base_max"), row->most[BASE]);
		put_count(key(out, "cand_max"), row->most[CAND]);
		put_count(key(out, "delta_min"), row->delta_min);
		put_count(key(out, "delta_max"), row->delta_max);
		put_flag(key(out, "doubtful"), row->doubtful);
		if (diff->rows_have_calls)
			add_calls(out, row->calls);
		buf_add_text(out, "}");
	}
	close_list(out);
	struct sums other = view->more;
	sums_add(&other, view->renamed);
	sums_add(&other, view->unchanged);
	put_sums(field(out, "other"), diff, &other, true);
	put_sums(field(out, "ignored"), diff, &diff->ignored, true);
	put_sums(field(out, "unlisted"), diff, &diff->unlisted, false);
}

static void add_causes(struct buf *out, const struct causes *causes)
{
	buf_add_text(field(out, "causes"), "[");
	for (size_t i = 0; i < causes->list.len; i++) {
		const struct cause *cause = &causes->list.at[i];
		open_item(out);
		add_function(out, cause->function->name, cause->function->owner);
		put_count(key(out, "delta"), cause->delta);
		put_count(key(out, "self"), cause->self);
		buf_add_text(key(out, "path"), "[");
		for (size_t step = 0; step < cause->path.len; step++) {
			separate(out, " ");
			put_text(out, cause->path.at[step]->name);
		}
		buf_add_text(out, "]}");
	}
	close_list(out);
	buf_add_text(field(out, "inlining"), "[");
	for (size_t i = 0; i < causes->inlinings.len; i++) {
		const struct inlining *inlining = &causes->inlinings.at[i];
		open_item(out);
		add_function(out, inlining->callee->name, inlining->callee->owner);
		put_text(key(out, "caller"), inlining->caller->name);
		put_word(key(out, "inlined_in"), inlining->is_inlined ? "cand" : "base");
		put_count(key(out, "net"), inlining->net);
		buf_add_text(out, "}");
	}
	close_list(out);
}

static void put_shares(struct buf *out, const share_list *shares)
{
	buf_add_text(out, "[");
	for (size_t i = 0; i < shares->len; i++) {
		open_item(out);
		add_function(out, shares->at[i].function->name, shares->at[i].function->owner);
		put_count(key(out, "delta"), shares->at[i].delta);
		add_calls(out, shares->at[i].calls);
		buf_add_text(out, "}");
	}
	close_list(out);
}

static void add_explanation(struct buf *out, const struct explanation *explanation)
{
	buf_add_text(field(out, "explain"), "{");
	add_function(out, explanation->function->name, explanation->function->owner);
	put_count(key(out, "delta"), explanation->delta);
	put_count(key(out, "self"), explanation->self);
	put_count(key(out, "overlap"), -explanation->callees_rest);
	put_shares(key(out, "callers"), &explanation->callers);
	put_shares(key(out, "callees"), &explanation->callees);
	buf_add_text(out, "}");
}

static void add_violations(struct buf *out, const finding_list *violations)
{
	buf_add_text(field(out, "violations"), "[");
	for (size_t i = 0; i < violations->len; i++) {
		const struct finding *finding = &violations->at[i];
		open_item(out);
		put_word(key(out, "limit"), finding->limit->limit.text);
		put_text(key(out, "event"), finding->event);
		add_function(out, finding->name, finding->owner);
		put_count(key(out, "delta"), finding->delta);
		put_count(key(out, "allowed"), finding->allowed);
		buf_add_text(out, "}");
	}
	close_list(out);
}

static void add_warnings(struct buf *out, const struct diag *diag)
{
	buf_add_text(field(out, "warnings"), "[");
	for (size_t i = 0; i < diag->warnings.len; i++) {
		open_item(out);
		put_word(key(out, "code"), diag->warnings.at[i].code);
		put_text(key(out, "message"), diag->warnings.at[i].message);
		buf_add_text(out, "}");
	}
	close_list(out);
}

static void open_document(struct buf *out, const char *kind, const struct gate_options *gate,
                          bool has_failed)
{
	buf_add_text(out, "{");
	put_count(field(out, "schema"), 1);
	put_word(field(out, "kind"), kind);
	put_word(field(out, "verdict"), gate->limits.len == 0 ? "" : has_failed ? "fail" : "pass");
}

static void add_totals(struct buf *out, const struct diff *diff)
{
	buf_add_text(field(out, "inputs"), "[");
	for (enum side side = first_side(diff->pair); side < SIDES; side++) {
		const struct profile *profile = &diff->pair->profiles[side];
		open_item(out);
		put_word(key(out, "path"), profile->path);
		put_text(key(out, "command"), profile->command);
		put_flag(key(out, "complete"),
		         diff->compared->metric.events[side]->rest_bound == 0);
		buf_add_text(out, "}");
	}
	close_list(out);
	put_text(field(out, "event"), diff->compared->metric.name);
	buf_add_text(field(out, "total"), "{");
	finish_total(out, &diff->compared->total);
	buf_add_text(field(out, "events"), "[");
	for (size_t i = 0; i < diff->events.len; i++) {
		open_item(out);
		put_text(key(out, "name"), diff->events.at[i].metric.name);
		finish_total(out, &diff->events.at[i].total);
	}
	close_list(out);
}

static void write_pair(struct buf *out, const struct report *report, const struct style *style)
{
	(void)style;
	const struct diff *diff = &report->diff;
	open_document(out, diff->has_sides ? "pair" : "diff", report->verdict.options,
	              report->verdict.violations.len > 0);
	if (report->benchmark.len > 0)
		put_text(field(out, "name"), report->benchmark);
	add_totals(out, diff);
	add_rows(out, diff, &report->view);
	if (diff->graph != NULL)
		add_causes(out, &report->causes);
	if (report->explanation.function != NULL)
		add_explanation(out, &report->explanation);
	add_violations(out, &report->verdict.violations);
	add_warnings(out, report->diag);
	buf_add_text(out, report->benchmark.len > 0 ? "\n}" : "\n}\n");
}

static void put_names(struct buf *out, const str_list *names)
{
	buf_add_text(out, "[");
	for (size_t i = 0; i < names->len; i++) {
		separate(out, " ");
		put_text(out, names->at[i]);
	}
	buf_add_text(out, "]");
}

static void write_suite(struct buf *head, struct buf *out, const struct suite *suite,
                        const struct style *style)
{
	(void)style;
	open_document(head, "suite", suite->gate, suite->failed > 0);
	buf_add_text(field(head, "benchmarks"), "[\n");
	buf_add_text(out, "\n  ]");
	put_names(field(out, "added"), &suite->added);
	put_names(field(out, "removed"), &suite->removed);
	put_names(field(out, "skipped"), &suite->skipped);
	put_percent(field(out, "geomean_percent"), suite->has_geomean, suite->geomean_percent);
	add_warnings(out, suite->diag);
	buf_add_text(out, "\n}\n");
}

const struct format format_json = {
        .section_separator = ",\n",
        .pair = write_pair,
        .suite = write_suite,
};
