/* For scripts. Fields are only ever added; cgdelta-formats(5) describes each. */
#include "report/formats.h"
#include "report/json_writer.h"

static void add_sides(struct buf *out, const int64_t values[SIDES])
{
	json_put_count(json_key(out, "base"), values[BASE]);
	json_put_count(json_key(out, "cand"), values[CAND]);
}

void json_add_calls(struct buf *out, const int64_t calls[SIDES])
{
	buf_add_text(json_key(out, "calls"), "{");
	add_sides(out, calls);
	buf_add_text(out, "}");
}

static void add_total(struct buf *out, const struct sums *sums)
{
	double percent = 0;
	bool is_known = count_percent(sums->delta, sums->cost[BASE], &percent);
	add_sides(out, sums->cost);
	json_put_count(json_key(out, "delta"), sums->delta);
	json_put_percent(json_key(out, "percent"), is_known, percent);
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
		json_put_count(json_key(out, "count"), (int64_t)sums->count);
	add_sides(out, sums->cost);
	json_put_count(json_key(out, "delta"), sums->delta);
	buf_add_text(out, "}");
}

void json_add_function(struct buf *out, struct str name, struct str owner)
{
	json_put_text(json_key(out, "name"), name);
	json_put_text(json_key(out, "owner"), owner);
}

static void add_noise(struct buf *out, const struct diff *diff, const struct noise_range *noise)
{
	if (noise != NULL || diff->run_totals[BASE] != NULL)
		json_put_flag(json_key(out, "noise"), is_within_noise(noise));
}

static void add_runs(struct buf *out, const struct diff *diff)
{
	buf_add_text(json_field(out, "runs"), "{");
	for (enum side side = BASE; side < SIDES; side++) {
		buf_add_text(json_key(out, side == BASE ? "base" : "cand"), "[");
		for (size_t run = 0; run < diff->pair->runs[side].len; run++) {
			json_separate(out, " ");
			json_put_count(out, diff->run_totals[side][run]);
		}
		buf_add_text(out, "]");
	}
	buf_add_text(out, "}");
}

static void add_rows(struct buf *out, const struct diff *diff, const struct view *view)
{
	buf_add_text(json_field(out, "rows"), "[");
	for (size_t i = 0; i < view->rows.len; i++) {
		const struct row *row = view->rows.at[i];
		json_open_item(out);
		json_add_function(out, row->name, row->owner);
		json_put_text(json_key(out, "was"), row->was);
		json_put_word(json_key(out, "status"), status_name(row->status));
		add_sides(out, row->cost);
		json_put_count(json_key(out, "delta"), row->delta);
		json_put_count(json_key(out, "base_max"), row->most[BASE]);
		json_put_count(json_key(out, "cand_max"), row->most[CAND]);
		json_put_count(json_key(out, "delta_min"), row->delta_min);
		json_put_count(json_key(out, "delta_max"), row->delta_max);
		json_put_flag(json_key(out, "doubtful"), row->doubtful);
		add_noise(out, diff, row->noise);
		if (diff->rows_have_calls)
			json_add_calls(out, row->calls);
		if (diff->options->by == BY_FUNCTION)
			json_put_text(json_key(out, "package"),
			              matching_package(&diff->matching, row->function)->name);
		buf_add_text(out, "}");
	}
	json_close_list(out);
	struct sums other = view->more;
	sums_add(&other, view->renamed);
	sums_add(&other, view->unchanged);
	put_sums(json_field(out, "other"), diff, &other, true);
	put_sums(json_field(out, "ignored"), diff, &diff->ignored, true);
	put_sums(json_field(out, "unlisted"), diff, &diff->unlisted, false);
}

static void add_packages(struct buf *out, const package_list *packages)
{
	buf_add_text(json_field(out, "packages"), "[");
	for (size_t i = 0; i < packages->len; i++) {
		json_open_object(out);
		json_put_text(json_key(out, "name"), packages->at[i].package.name);
		json_put_count(json_key(out, "delta"), packages->at[i].delta);
		buf_add_text(out, "}");
	}
	buf_add_text(out, "]");
}

static void add_results(struct buf *out, const char *key, const result_list *violations)
{
	buf_add_text(json_field(out, key), "[");
	for (size_t i = 0; i < violations->len; i++) {
		const struct limit_result *result = &violations->at[i];
		json_open_item(out);
		json_put_word(json_key(out, "limit"), result->limit->limit.text);
		json_put_text(json_key(out, "event"), result->event);
		json_add_function(out, result->name, result->owner);
		json_put_count(json_key(out, "delta"), result->delta_min);
		json_put_count(json_key(out, "allowed"), result->allowed);
		if (result->limit->source != NULL)
			json_put_word(json_key(out, "source"), result->limit->source);
		if (result->acceptance != NULL)
			json_put_word(json_key(out, "up_to"), result->acceptance->up_to.limit.text);
		buf_add_text(out, "}");
	}
	json_close_list(out);
}

void json_end(struct buf *out, const struct diag *diag)
{
	buf_add_text(json_field(out, "warnings"), "[");
	for (size_t i = 0; i < diag->warnings.len; i++) {
		json_open_item(out);
		json_put_word(json_key(out, "code"), diag->warnings.at[i].code);
		json_put_text(json_key(out, "message"), diag->warnings.at[i].message);
		buf_add_text(out, "}");
	}
	json_close_list(out);
	buf_add_text(out, "\n}");
}

void json_begin(struct buf *out, const char *kind, enum outcome outcome,
                const struct doubts *doubts, const str_list *waived)
{
	static const char *const words[] = {[OUTCOME_NONE] = "",
	                                    [OUTCOME_PASS] = "pass",
	                                    [OUTCOME_INCONCLUSIVE] = "inconclusive",
	                                    [OUTCOME_FAIL] = "fail"};
	buf_add_text(out, "{");
	json_put_count(json_field(out, "schema"), 1);
	json_put_word(json_field(out, "kind"), kind);
	json_put_word(json_field(out, "verdict"), words[outcome]);
	if (outcome == OUTCOME_INCONCLUSIVE)
		json_put_names(json_field(out, "doubts"), &doubts->codes);
	if (waived->len > 0)
		json_put_names(json_field(out, "waived"), waived);
}

static void add_totals(struct buf *out, const struct diff *diff)
{
	buf_add_text(json_field(out, "inputs"), "[");
	for (enum side side = first_side(diff->pair); side < SIDES; side++) {
		const struct profile *profile = &diff->pair->profiles[side];
		json_open_item(out);
		json_put_word(json_key(out, "path"), profile->path);
		json_put_text(json_key(out, "command"), profile->command);
		json_put_flag(json_key(out, "complete"),
		              diff->compared->metric.events[side]->rest_bound == 0);
		buf_add_text(out, "}");
	}
	json_close_list(out);
	json_put_text(json_field(out, "event"), diff->compared->metric.name);
	buf_add_text(json_field(out, "total"), "{");
	add_total(out, &diff->compared->total);
	add_noise(out, diff, diff->compared->noise);
	buf_add_text(out, "}");
	if (diff->run_totals[BASE] != NULL)
		add_runs(out, diff);
	buf_add_text(json_field(out, "events"), "[");
	for (size_t i = 0; i < diff->events.len; i++) {
		json_open_item(out);
		json_put_text(json_key(out, "name"), diff->events.at[i].metric.name);
		add_total(out, &diff->events.at[i].total);
		buf_add_text(out, "}");
	}
	json_close_list(out);
}

void json_put_names(struct buf *out, const str_list *names)
{
	buf_add_text(out, "[");
	for (size_t i = 0; i < names->len; i++) {
		json_separate(out, " ");
		json_put_text(out, names->at[i]);
	}
	buf_add_text(out, "]");
}

static void add_measured_function(struct buf *out, const struct profile profiles[SIDES])
{
	buf_add_text(json_field(out, "region"), "{");
	json_put_text(json_key(out, "function"), profiles[CAND].measured.function);
	json_add_calls(out, (const int64_t[]){profiles[BASE].measured.calls,
	                                      profiles[CAND].measured.calls});
	buf_add_text(out, "}");
}

void json_begin_pair(struct buf *out, const struct report *report)
{
	const struct diff *diff = &report->diff;
	json_begin(out, diff->has_sides ? "pair" : "diff", report->verdict.outcome,
	           &report->verdict.doubts, &report->verdict.waived);
	if (report->is_in_suite)
		json_put_text(json_field(out, "name"), report->name);
	add_totals(out, diff);
	if (diff->pair->measured_calls > 0)
		add_measured_function(out, diff->pair->profiles);
	add_rows(out, diff, &report->view);
	add_packages(out, &report->packages);
}

void json_end_pair(struct buf *out, const struct report *report)
{
	add_results(out, "violations", &report->verdict.violations);
	add_results(out, "accepted", &report->verdict.accepted);
	if (report->verdict.accept_lines.len > 0)
		json_put_names(json_field(out, "accept_lines"), &report->verdict.accept_lines);
	json_end(out, report->diag);
	buf_add_text(out, report->is_in_suite ? "" : "\n");
}
