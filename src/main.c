/* Chooses what to do: to record, to compare, or to print the help. */
#include <unistd.h>

#include "cli/cli.h"

static bool obtain_recordings(struct options *options, struct diag *diag,
                              struct recordings *recordings)
{
	if (options->wants_last)
		return record_recall(diag, recordings);
	struct record_options *record = &options->record;
	record->progress = progress_say;
	record->jobs = record->jobs != UNKNOWN ? record->jobs : (int64_t)workers_available();
	record->events = gate_list_events(diag->arena, &options->gate, options->diff.event);
	struct search_options *search = &options->search;
	if (!search->wants_commits && !search->wants_reverts)
		return record_make(record, diag, recordings);
	search->may_move_base = !gate_is_on(&options->gate) || options->gate.allow_incomplete;
	search->min_delta = options->view.min_delta;
	search->diff = options->diff;
	search->read = options->read;
	search->announce = progress_announce;
	return search_and_record(search, record, diag, recordings);
}

static enum status record_and_compare(struct options *options, struct diag *diag)
{
	struct recordings recordings;
	enum status status =
	        obtain_recordings(options, diag, &recordings) ? STATUS_OK : STATUS_ERROR;
	progress_wipe();
	if (status == STATUS_OK && recordings.sides[BASE].len > 0) {
		memcpy(options->operands, recordings.sides, sizeof options->operands);
		options->diff.provenance = recordings.provenance;
		options->read.scratch = recordings.scratch;
		options->has_runs = recordings.sides[BASE].len > 1;
		options->patch_path =
		        recordings.patch != NULL ? recordings.patch : options->patch_path;
		total_list totals = {0};
		status = compare(options, diag, &totals);
		record_remember(&recordings, totals);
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
	if (options->action == ACTION_COMPARE &&
	    (options->record.commands.len > 0 || options->wants_last))
		return record_and_compare(options, diag);
	bool would_wait = options->operands[BASE].len == 0 && isatty(STDIN_FILENO);
	if (options->action == ACTION_COMPARE && !would_wait)
		return compare(options, diag, &(total_list){0});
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
