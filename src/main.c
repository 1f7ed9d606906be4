/* Chooses what to do, and writes a pair's report. Nothing is written until all has gone well. */
#include <unistd.h>

#include "cli.h"

static enum status pair_run(const struct options *options, struct diag *diag)
{
	struct reader reader;
	struct report report;
	reader_start(&reader, diag->arena, diag, options->read);
	if (!input_read_operands(&reader, options) ||
	    !analyse(options, reader.pair, STR(""), diag, &report))
		return STATUS_ERROR;

	struct style style = terminal_style(options);
	struct buf out = {.arena = diag->arena};
	struct buf verdict = {.arena = diag->arena};
	bool is_over = report.verdict.violations.len > 0;
	options->format->pair(&out, &report, &style);
	if (options->format->lacks_verdict && is_over)
		report_verdict(&verdict, &report);
	if (!step_summary_write(&style, &report, NULL, diag))
		return STATUS_ERROR;
	output_warnings(diag);
	if (!output_write(buf_str(&out), diag))
		return STATUS_ERROR;
	output_stderr(buf_str(&verdict));
	return is_over ? STATUS_OVER_LIMIT : STATUS_OK;
}

static enum status compare(struct options *options, struct diag *diag)
{
	const char *directory = NULL;
	const char *file = NULL;
	for (enum side side = BASE; side < SIDES; side++)
		for (size_t i = 0; i < options->operands[side].len; i++) {
			const char *path = options->operands[side].at[i];
			if (input_is_directory(path))
				directory = path;
			else if (side == CAND || strcmp(path, "-") == 0 || access(path, F_OK) == 0)
				file = path; /* a base that is missing may be a suite's first run */
		}
	if (directory != NULL && file != NULL) {
		fail(diag, "%s is a directory, so %s must be one too", directory, file);
		return STATUS_ERROR;
	}
	if (directory != NULL && options->format->draws_stacks) {
		fail(diag, "this format shows one benchmark, not a suite; give the two files of "
		           "one, as in 'cgdelta base/NAME cand/NAME', or a single --run");
		return STATUS_ERROR;
	}
	if (!input_read_patch(options, diag))
		return STATUS_ERROR;
	options_choose_top(options, directory != NULL);
	return directory != NULL ? suite_run(options, diag) : pair_run(options, diag);
}

static void record_events_of(const limit_list *limits, struct options *options, struct arena *arena)
{
	struct record_options *record = &options->record;
	for (size_t i = 0; i < limits->len; i++)
		if (limits->at[i].limit.event.len > 0)
			VEC_PUSH(arena, record->events, limits->at[i].limit.event);
		else if (options->diff.event ==
		         NULL) /* or a heap limit beside it would change its meaning */
			VEC_PUSH(arena, record->events, STR("Ir"));
}

static enum status record_and_compare(struct options *options, struct diag *diag)
{
	struct record_options *record = &options->record;
	record->progress = progress_say;
	record->jobs = record->jobs != UNKNOWN ? record->jobs : (int64_t)workers_available();
	if (options->diff.event != NULL)
		VEC_PUSH(diag->arena, record->events, str_from(options->diff.event));
	record_events_of(&options->gate.limits, options, diag->arena);
	for (size_t i = 0; i < options->gate.policy.rules.len; i++)
		record_events_of(&options->gate.policy.rules.at[i].limits, options, diag->arena);
	struct recordings recordings;
	enum status status = record_make(record, diag, &recordings) ? STATUS_OK : STATUS_ERROR;
	progress_wipe();
	if (status == STATUS_OK && recordings.sides[BASE].len > 0) {
		memcpy(options->operands, recordings.sides, sizeof options->operands);
		options->diff.provenance = recordings.provenance;
		options->read.scratch = recordings.scratch;
		options->has_runs = record->runs > 1;
		options->patch_path =
		        recordings.patch != NULL ? recordings.patch : options->patch_path;
		status = compare(options, diag);
	} else if (status == STATUS_OK) {
		output_warnings(diag);
	}
	record_discard();
	return status;
}

static bool is_one_directory(const struct options *options)
{
	const text_list *operands = options->operands;
	return options->record.commands.len == 0 && operands[BASE].len == 1 &&
	       operands[CAND].len == 0 && input_is_directory(operands[BASE].at[0]);
}

static enum status run(struct options *options, struct diag *diag)
{
	if (options->action == ACTION_COMPARE && options->baseline != NULL &&
	    !is_one_directory(options)) {
		fail(diag,
		     "--baseline is for a single directory, which holds the earlier results too");
		return STATUS_ERROR;
	}
	if (options->action == ACTION_COMPARE && !input_read_policy(options, diag))
		return STATUS_ERROR;
	if (options->action == ACTION_COMPARE && options->record.commands.len > 0)
		return record_and_compare(options, diag);
	bool would_wait = options->operands[BASE].len == 0 && isatty(STDIN_FILENO);
	if (options->action == ACTION_COMPARE && !would_wait)
		return compare(options, diag);
	struct buf text = {.arena = diag->arena};
	if (options->action == ACTION_VERSION)
		buf_add_text(&text, "cgdelta " CGDELTA_VERSION "\n");
	else
		options_help(&text);
	if (options->action != ACTION_COMPARE)
		return output_write(buf_str(&text), diag) ? STATUS_OK : STATUS_ERROR;
	output_stderr(buf_str(&text));
	return STATUS_ERROR;
}

int main(int argc, char **argv)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	struct options options;
	output_prepare();
	enum status status =
	        options_parse(&options, argc, argv, &diag) ? run(&options, &diag) : STATUS_ERROR;
	if (diag.failed)
		output_error(&diag);
	options_free(&options);
	arena_free(&arena);
	return (int)status;
}
