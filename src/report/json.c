/* For scripts. Fields are only ever added; cgdelta-formats(5) describes each. */
#include "json_search.h"
#include "json_writer.h"
#include "table.h"

static void add_sides(struct buf *out, const int64_t values[SIDES])
{
	json_put_count(json_key(out, "base"), values[BASE]);
	json_put_count(json_key(out, "cand"), values[CAND]);
}

static void add_calls(struct buf *out, const int64_t calls[SIDES])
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

static void add_function(struct buf *out, struct str name, struct str owner)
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
		add_function(out, row->name, row->owner);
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
			add_calls(out, row->calls);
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
		json_separate(out, " ");
		buf_add_text(out, "{");
		json_put_text(json_key(out, "name"), packages->at[i].package.name);
		json_put_count(json_key(out, "delta"), packages->at[i].delta);
		buf_add_text(out, "}");
	}
	buf_add_text(out, "]");
}

static void add_location(struct buf *out, const struct source_location *location)
{
	json_put_text(json_key(out, "file"), location->file);
	json_put_count(json_key(out, "line"),
	               location->line > 0 ? (int64_t)location->line : UNKNOWN);
}

static void add_parts(struct buf *out, const struct finding *finding)
{
	static const char *const kinds[] = {[PART_SELF] = "own",
	                                    [PART_CALLEE] = "callee",
	                                    [PART_CALLERS] = "callers",
	                                    [PART_ELSEWHERE] = "elsewhere",
	                                    [PART_OTHER] = "other"};
	bool is_cause = finding->edit.file.len == 0;
	buf_add_text(json_key(out, "parts"), "[");
	for (size_t i = 0; i < finding->parts.len; i++) {
		const struct part *part = &finding->parts.at[i];
		if (!is_cause && part->kind == PART_OTHER) /* an edit's have never had that kind */
			continue;
		json_separate(out, " ");
		buf_add_text(out, "{");
		json_put_word(json_key(out, "kind"), kinds[part->kind]);
		json_put_count(json_key(out, "blame"), part->amount);
		if (part->function != NULL)
			add_function(out, part->function->name, part->function->owner);
		if (is_cause && (part->kind == PART_CALLEE || part->kind == PART_CALLERS))
			add_calls(out, part->calls);
		if (is_cause)
			add_location(out, &part->location);
		buf_add_text(out, "}");
	}
	buf_add_text(out, "]");
}

static void add_causes(struct buf *out, const struct blame *blame)
{
	buf_add_text(json_field(out, "causes"), "[");
	for (size_t i = 0; i < blame->causes.len; i++) {
		const struct finding *cause = &blame->causes.at[i];
		json_open_item(out);
		add_function(out, cause->function->name, cause->function->owner);
		json_put_count(json_key(out, "delta"), cause->delta);
		json_put_count(json_key(out, "self"), cause->self);
		buf_add_text(json_key(out, "path"), "[");
		for (size_t step = 0; step < cause->path.len; step++) {
			json_separate(out, " ");
			json_put_text(out, cause->path.at[step]->name);
		}
		buf_add_text(out, "]");
		add_location(out, &cause->location);
		json_put_count(json_key(out, "blame"), cause->amount);
		add_parts(out, cause);
		buf_add_text(out, "}");
	}
	json_close_list(out);
	buf_add_text(json_field(out, "inlining"), "[");
	for (size_t i = 0; i < blame->inlinings.len; i++) {
		const struct inlining *inlining = &blame->inlinings.at[i];
		json_open_item(out);
		add_function(out, inlining->callee->name, inlining->callee->owner);
		json_put_text(json_key(out, "caller"), inlining->caller->name);
		json_put_word(json_key(out, "inlined_in"), inlining->is_inlined ? "cand" : "base");
		json_put_count(json_key(out, "net"), inlining->net);
		json_put_flag(json_key(out, "doubtful"), inlining->is_doubtful);
		buf_add_text(out, "}");
	}
	json_close_list(out);
}

static void add_edits(struct buf *out, const struct patch *patch, const struct blame *blame)
{
	buf_add_text(json_field(out, "edits"), "[");
	for (size_t i = 0; i < blame->edits.len; i++) {
		const struct finding *edit = &blame->edits.at[i];
		json_open_item(out);
		json_add_place(out, edit->edit);
		json_put_text(json_key(out, "function"),
		              edit->function != NULL ? edit->function->name : STR(""));
		json_put_count(json_key(out, "delta"), edit->amount);
		json_put_flag(json_key(out, "measured"), edit->reverted != NULL);
		if (edit->reverted != NULL)
			json_add_companions(out, patch, edit->reverted);
		json_put_flag(json_key(out, "by_elimination"), false);
		add_parts(out, edit);
		buf_add_text(out, "}");
	}
	json_close_list(out);
	json_put_count(json_field(out, "unexplained"), blame->unexplained);
	buf_add_text(json_field(out, "unexplained_in"), "[");
	for (size_t i = 0; i < blame->origins.len; i++) {
		json_open_item(out);
		add_function(out, blame->origins.at[i].function->name,
		             blame->origins.at[i].function->owner);
		json_put_count(json_key(out, "blame"), blame->origins.at[i].amount);
		buf_add_text(out, "}");
	}
	json_close_list(out);
}

static void put_shares(struct buf *out, const share_list *shares)
{
	buf_add_text(out, "[");
	for (size_t i = 0; i < shares->len; i++) {
		json_open_item(out);
		add_function(out, shares->at[i].function->name, shares->at[i].function->owner);
		json_put_count(json_key(out, "delta"), shares->at[i].delta);
		add_calls(out, shares->at[i].calls);
		buf_add_text(out, "}");
	}
	json_close_list(out);
}

static void add_explanation(struct buf *out, const struct explanation *explanation)
{
	buf_add_text(json_field(out, "explain"), "{");
	add_function(out, explanation->function->name, explanation->function->owner);
	json_put_count(json_key(out, "delta"), explanation->delta);
	json_put_count(json_key(out, "self"), explanation->self);
	json_put_count(json_key(out, "overlap"), -explanation->callees_rest);
	put_shares(json_key(out, "callers"), &explanation->callers);
	put_shares(json_key(out, "callees"), &explanation->callees);
	buf_add_text(out, "}");
}

static void add_results(struct buf *out, const char *key, const result_list *violations)
{
	buf_add_text(json_field(out, key), "[");
	for (size_t i = 0; i < violations->len; i++) {
		const struct limit_result *result = &violations->at[i];
		json_open_item(out);
		json_put_word(json_key(out, "limit"), result->limit->limit.text);
		json_put_text(json_key(out, "event"), result->event);
		add_function(out, result->name, result->owner);
		json_put_count(json_key(out, "delta"), result->delta);
		json_put_count(json_key(out, "allowed"), result->allowed);
		if (result->limit->source != NULL)
			json_put_word(json_key(out, "source"), result->limit->source);
		if (result->acceptance != NULL)
			json_put_word(json_key(out, "up_to"), result->acceptance->limit.text);
		buf_add_text(out, "}");
	}
	json_close_list(out);
}

static void add_warnings(struct buf *out, const struct diag *diag)
{
	buf_add_text(json_field(out, "warnings"), "[");
	for (size_t i = 0; i < diag->warnings.len; i++) {
		json_open_item(out);
		json_put_word(json_key(out, "code"), diag->warnings.at[i].code);
		json_put_text(json_key(out, "message"), diag->warnings.at[i].message);
		buf_add_text(out, "}");
	}
	json_close_list(out);
}

static void open_document(struct buf *out, const char *kind, bool is_judged, bool has_failed)
{
	buf_add_text(out, "{");
	json_put_count(json_field(out, "schema"), 1);
	json_put_word(json_field(out, "kind"), kind);
	json_put_word(json_field(out, "verdict"), !is_judged ? "" : has_failed ? "fail" : "pass");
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

static void add_provenance(struct buf *out, const struct provenance *provenance)
{
	if (provenance->is_incremental)
		json_put_flag(json_field(out, "incremental"), true);
	if (provenance->searched.builds > 0)
		json_put_count(json_field(out, "builds"), (int64_t)provenance->searched.builds);
}

static void add_recording(struct buf *out, const struct report *report)
{
	const struct profile *profiles = report->diff.pair->profiles;
	if (report->diff.pair->measured_calls > 0) {
		buf_add_text(json_field(out, "region"), "{");
		json_put_text(json_key(out, "function"), profiles[CAND].measured.function);
		add_calls(out, (const int64_t[]){profiles[BASE].measured.calls,
		                                 profiles[CAND].measured.calls});
		buf_add_text(out, "}");
	}
	if (report->diff.options->provenance.is_recorded)
		json_put_flag(json_field(out, "output_differs"), report->output_differs);
	if (report->since_last != UNKNOWN)
		json_put_count(json_field(out, "since_last"), report->since_last);
}

static void put_names(struct buf *out, const str_list *names)
{
	buf_add_text(out, "[");
	for (size_t i = 0; i < names->len; i++) {
		json_separate(out, " ");
		json_put_text(out, names->at[i]);
	}
	buf_add_text(out, "]");
}

static void write_pair(struct buf *out, const struct report *report, const struct style *style)
{
	(void)style;
	const struct diff *diff = &report->diff;
	open_document(out, diff->has_sides ? "pair" : "diff", report->verdict.rules.limits.len > 0,
	              report->verdict.violations.len > 0);
	if (report->is_in_suite)
		json_put_text(json_field(out, "name"), report->name);
	add_totals(out, diff);
	add_provenance(out, &diff->options->provenance);
	add_recording(out, report);
	add_rows(out, diff, &report->view);
	add_packages(out, &report->packages);
	if (diff->graph != NULL)
		add_causes(out, &report->blame);
	if (diff->options->patch != NULL)
		add_edits(out, diff->options->patch, &report->blame);
	json_add_search(out, report);
	if (report->explanation.function != NULL)
		add_explanation(out, &report->explanation);
	add_results(out, "violations", &report->verdict.violations);
	add_results(out, "accepted", &report->verdict.accepted);
	if (report->verdict.accept_lines.len > 0)
		put_names(json_field(out, "accept_lines"), &report->verdict.accept_lines);
	add_warnings(out, report->diag);
	buf_add_text(out, report->is_in_suite ? "\n}" : "\n}\n");
}

static void write_suite(struct buf *head, struct buf *out, const struct suite *suite,
                        const struct style *style)
{
	(void)style;
	open_document(head, "suite", gate_is_on(suite->gate), suite->failed > 0);
	buf_add_text(json_field(head, "benchmarks"), "[\n");
	buf_add_text(out, "\n  ]");
	put_names(json_field(out, "added"), &suite->added);
	put_names(json_field(out, "removed"), &suite->removed);
	put_names(json_field(out, "skipped"), &suite->skipped);
	json_put_percent(json_field(out, "geomean_percent"), suite->has_geomean,
	                 suite->geomean_percent);
	add_provenance(out, suite->provenance);
	add_warnings(out, suite->diag);
	buf_add_text(out, "\n}\n");
}

const struct format format_json = {
        .section_separator = ",\n",
        .pair = write_pair,
        .suite = write_suite,
};
