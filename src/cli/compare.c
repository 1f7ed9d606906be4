/*
 * The one driver. A pair is a suite of one, whose only section is its whole report. Nothing is
 * written until all has gone well.
 */
#include <errno.h>
#include <unistd.h>

#include "jobs.h"

/* Sets *is_suite, unless directories and files are mixed, or the options do not suit a suite. */
static bool check_operands(const struct options *options, struct diag *diag, bool *is_suite)
{
	const char *directory = NULL, *file = NULL;
	for (enum side side = BASE; side < SIDES; side++) {
		for (size_t i = 0; i < options->operands[side].len; i++) {
			const char *path = options->operands[side].at[i];
			if (input_is_directory(path))
				directory = path;
			else if (side == CAND || strcmp(path, "-") == 0 || access(path, F_OK) == 0)
				file = path; /* a base that is missing may be a suite's first run */
		}
	}
	*is_suite = directory != NULL;
	if (*is_suite && file != NULL)
		return fail(diag, "%s is a directory, so %s must be one too", directory, file);
	if (*is_suite && options->format->draws_stacks)
		return fail(diag,
		            "this format shows one benchmark, not a suite; give the two files of "
		            "one, as in 'cgdelta base/NAME cand/NAME', or a single --run");
	return !*is_suite || options->explain == NULL ||
	       fail(diag, "--explain is for one pair of profiles, not two directories");
}

static bool analyse_lone_pair(struct comparison *comparison, struct report *report)
{
	struct diag *diag = comparison->suite.diag;
	struct reader reader;
	reader_start(&reader, diag->arena, diag, comparison->options->read);
	if (!input_read_operands(&reader, comparison->options) ||
	    !analyse(&comparison->analysis, reader.pair, STR(""), diag, report))
		return false;
	analysis_keep(&comparison->analysis, report, &comparison->suite);
	return true;
}

/* What goes before the sections and after them. A lone pair has no more than its own. */
struct frame_text {
	struct buf head, tail;
};

/* All memory is taken here, so that running out leaves no partial report. */
static struct frame_text prepare(struct comparison *comparison, const struct rendering *rendering,
                                 const struct report *lone)
{
	struct suite *suite = &comparison->suite;
	const struct format *format = rendering->format;
	struct frame_text text = {{.arena = suite->diag->arena}, {.arena = suite->diag->arena}};
	if (lone != NULL) {
		format->pair(&text.head, lone, &comparison->style);
	} else {
		for (size_t i = 0; i < suite->benchmarks.len; i++)
			suite->benchmarks.at[i].section_bytes =
			        rendering->sections.at[suite->benchmarks.at[i].id].bytes;
		suite_choose_details(suite, format);
		format->suite(&text.head, &text.tail, suite, &comparison->style);
	}
	if (format->close != NULL)
		format->close(&text.tail, suite);
	for (size_t i = 0; i < rendering->sections.len; i++)
		buf_reserve(&text.head,
		            rendering->sections.at[i].bytes + strlen(format->section_separator));
	return text;
}

static bool write_to(FILE *file, struct str text, struct diag *diag)
{
	if (file != NULL)
		fwrite(text.ptr, 1, text.len, file);
	return file != NULL || output_write(text, diag);
}

/* With no `file`, to standard output. */
static bool write_out(const struct suite *suite, struct rendering *rendering,
                      struct frame_text *text, FILE *file)
{
	struct buf *out = &text->head;
	const char *separator = "";
	for (size_t i = 0; i < suite->benchmarks.len; i++) {
		if (!suite->benchmarks.at[i].is_detailed)
			continue;
		struct section_place place = rendering->sections.at[suite->benchmarks.at[i].id];
		buf_add_text(out, separator);
		if (!spool_read(&rendering->spool, place.at, place.bytes, out, suite->diag) ||
		    !write_to(file, buf_str(out), suite->diag))
			return false;
		out->len = 0;
		separator = rendering->format->section_separator;
	}
	return write_to(file, buf_str(out), suite->diag) &&
	       write_to(file, buf_str(&text->tail), suite->diag);
}

static bool append_step_summary(struct comparison *comparison, const struct report *lone)
{
	const char *path = comparison->style.step_summary;
	struct frame_text text = prepare(comparison, &comparison->renderings[1], lone);
	FILE *file = fopen(path, "a");
	bool is_written = file != NULL &&
	                  write_out(&comparison->suite, &comparison->renderings[1], &text, file) &&
	                  !ferror(file);
	is_written = file != NULL && fclose(file) == 0 && is_written;
	return is_written || fail(comparison->suite.diag, "%s, which GITHUB_STEP_SUMMARY names: %s",
	                          path, strerror(errno));
}

static bool write_reports(struct comparison *comparison, const struct report *lone)
{
	struct suite *suite = &comparison->suite;
	if (comparison->rendering_count > 1 && !append_step_summary(comparison, lone))
		return false;
	struct frame_text text = prepare(comparison, &comparison->renderings[0], lone);
	struct buf verdict = {.arena = suite->diag->arena};
	if (comparison->options->format->draws_stacks && lone != NULL && lone->searched != NULL)
		report_search(&verdict, lone);
	if (comparison->options->format->lacks_verdict && suite->failed > 0)
		report_verdict(&verdict, lone, suite);
	output_warnings(suite->diag);
	if (!write_out(suite, &comparison->renderings[0], &text, NULL))
		return false;
	output_stderr(buf_str(&verdict));
	return true;
}

enum status compare(struct options *options, struct diag *diag, total_list *totals)
{
	bool is_suite = false;
	if (!check_operands(options, diag, &is_suite) || !input_read_patch(options, diag))
		return STATUS_ERROR;
	options_choose_top(options, is_suite);
	struct comparison comparison = {
	        .options = options,
	        .analysis = options_analysis(options),
	        .style = terminal_style(options),
	        .suite = {.gate = &options->gate,
	                  .provenance = &options->diff.provenance,
	                  .diag = diag},
	        .renderings = {{options->format, .spool.memory.arena = diag->arena},
	                       {&format_markdown, .spool.memory.arena = diag->arena}}};
	comparison.rendering_count = comparison.style.step_summary != NULL ? 2 : 1;
	struct report lone;
	bool is_analysed = is_suite ? jobs_run(&comparison) : analyse_lone_pair(&comparison, &lone);
	/* Before any output, so that running out of memory leaves no report. */
	for (size_t i = 0; i < comparison.suite.benchmarks.len; i++) {
		const struct benchmark *each = &comparison.suite.benchmarks.at[i];
		VEC_PUSH(diag->arena, *totals,
		         (struct total){each->name, each->event, each->total.cost[CAND],
		                        each->measured_calls});
	}
	bool is_written = is_analysed &&
	                  analysis_conclude(&comparison.analysis, &comparison.suite) &&
	                  write_reports(&comparison, is_suite ? NULL : &lone);
	for (size_t i = 0; i < comparison.rendering_count; i++)
		spool_close(&comparison.renderings[i].spool);
	return !is_written                   ? STATUS_ERROR
	       : comparison.suite.failed > 0 ? STATUS_OVER_LIMIT
	                                     : STATUS_OK;
}
