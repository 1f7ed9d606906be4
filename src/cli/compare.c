/* Compares one pair, or hands a suite on. Nothing is written until all has gone well. */
#include <sys/stat.h>
#include <unistd.h>

#include "cli/cli.h"
#include "report/describe.h"

bool is_directory(const char *path)
{
	struct stat status;
	return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* Sets *is_suite, unless directories and files are mixed, or the options do not suit a suite. */
static bool check_operands(const struct comparison *comparison, struct diag *diag, bool *is_suite)
{
	const struct options *options = comparison->options;
	const char *directory = NULL, *file = NULL;
	for (enum side side = BASE; side < SIDES; side++) {
		for (size_t i = 0; i < comparison->operands.sides[side].len; i++) {
			const char *path = comparison->operands.sides[side].at[i];
			if (is_directory(path))
				directory = path;
			else if (side == CAND || strcmp(path, "-") == 0 || access(path, F_OK) == 0)
				file = path; /* a base that is missing may be a suite's first run */
		}
	}
	*is_suite = directory != NULL;
	if (*is_suite && file != NULL)
		return fail(diag, "%s is a directory, so %s must be one too", directory, file);
	if (*is_suite && options->format->write_suite == NULL)
		return fail(diag,
		            "this format shows one benchmark, not a suite; give the two files of "
		            "one, as in 'cgdelta base/NAME cand/NAME', or a single --run");
	return !*is_suite || options->explain == NULL ||
	       fail(diag, "--explain is for one pair of profiles, not two directories");
}

static bool read_patch(struct comparison *comparison, const char *path, struct diag *diag)
{
	struct input input;
	if (!input_open(&input, path, &comparison->read, diag))
		return false;
	struct patch *patch = NEW(diag->arena, struct patch, 1);
	comparison->patch = patch;
	patch_read(diag->arena, &input, diag, patch);
	input_close(&input, path);
	return !diag->failed;
}

/* What the format has no place for, and standard error gets. */
static struct str aside_of(struct arena *arena, const struct analysis *analysis)
{
	const struct format *format = analysis->comparison->options->format;
	struct buf aside = {.arena = arena};
	if (!format->lacks_verdict)
		return STR("");
	struct document additions = analysis_additions(arena, analysis);
	struct document doc = describe_pair(arena, &analysis->report, &additions, 0);
	if (format->draws_stacks && analysis->recorded.searched != NULL) {
		text_section(&aside, &doc, SECTION_COMMITS, &(struct style){0});
		text_section(&aside, &doc, SECTION_CAUSES, &(struct style){0});
	}
	if (analysis->report.verdict.outcome == OUTCOME_FAIL)
		text_verdict(&aside, &doc, &(struct style){0});
	return buf_str(&aside);
}

static bool write_pair(const struct analysis *analysis, struct diag *diag)
{
	const struct comparison *comparison = analysis->comparison;
	const struct format *format = comparison->options->format;
	struct buf text = {.arena = diag->arena};
	if (comparison->style.step_summary != NULL) {
		formats[FORMAT_MARKDOWN].write_pair(&text, analysis);
		if (!output_step_summary(comparison->style.step_summary, buf_str(&text), diag))
			return false;
		text.len = 0;
	}
	format->write_pair(&text, analysis);
	if (format->is_for_github)
		github_write(&text, analysis_annotations(diag->arena, analysis));
	struct str aside = aside_of(diag->arena, analysis);
	output_warnings(diag);
	output_doubts(diag->arena, analysis->report.verdict.outcome,
	              &analysis->report.verdict.doubts);
	if (!output_write(buf_str(&text), diag))
		return false;
	output_stderr(aside);
	return true;
}

/* `lone` is the one input that holds both sides, or NULL. */
static enum status compare_pair(struct comparison *comparison, const struct input *lone,
                                struct diag *diag)
{
	struct reader reader;
	struct analysis analysis;
	reader_start(&reader, diag->arena, diag, comparison->read);
	progress_start(operands_size(&comparison->operands));
	if (lone == NULL)
		read_operands(&reader, &comparison->operands);
	else if (comparison->diffs.all.len == 1)
		named_diff_read(&reader, lone->path, comparison->diffs.all.at);
	else
		read_both(&reader, lone);
	progress_wipe();
	if (diag->failed || !analyse(comparison, reader.pair, STR(""), diag, &analysis))
		return STATUS_ERROR;
	VEC_PUSH(diag->arena, comparison->totals, total_of(&analysis.report));
	if (!write_pair(&analysis, diag))
		return STATUS_ERROR;
	return status_of(analysis.report.verdict.outcome);
}

static enum status compare_diffs(struct comparison *comparison, struct diag *diag)
{
	const struct options *options = comparison->options;
	const char *misfit = options->format->write_suite == NULL  ? "this format"
	                     : options->explain != NULL            ? "--explain"
	                     : options->diff.base_total != UNKNOWN ? "--base-total"
	                                                           : NULL;
	if (misfit == NULL)
		return compare_suite(comparison, diag);
	fail(diag,
	     "%s holds the diffs of several benchmarks, but %s is for one; give that one's diff "
	     "alone",
	     comparison->diffs.path, misfit);
	return STATUS_ERROR;
}

/* Only its text tells whether a single input is a pair or a suite. */
static enum status compare_lone_input(struct comparison *comparison, struct diag *diag)
{
	const text_list *paths = &comparison->operands.sides[BASE];
	const char *path = paths->len > 0 ? paths->at[0] : "-";
	struct input input;
	if (!input_open(&input, path, &comparison->read, diag))
		return STATUS_ERROR;
	enum status status = STATUS_ERROR;
	if (named_diffs_find(&input, diag, &comparison->diffs))
		status = comparison->diffs.all.len > 1 ? compare_diffs(comparison, diag)
		                                       : compare_pair(comparison, &input, diag);
	input_close(&input, path);
	return status;
}

struct comparison comparison_of(const struct options *options)
{
	struct comparison comparison = {options, options->operands, options->read,
	                                terminal_style(options)};
	comparison.read.progress = progress_add;
	return comparison;
}

enum status compare(struct comparison *comparison, const char *patch_path, struct diag *diag)
{
	bool is_suite = false;
	if (!check_operands(comparison, diag, &is_suite) ||
	    (patch_path != NULL && !read_patch(comparison, patch_path, diag)))
		return STATUS_ERROR;
	if (is_suite)
		return compare_suite(comparison, diag);
	return comparison->operands.sides[CAND].len == 0 ? compare_lone_input(comparison, diag)
	                                                 : compare_pair(comparison, NULL, diag);
}
