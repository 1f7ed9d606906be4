/* Wires record/ in: checks its options, has it make the profiles, and compares those. */
#include "base/workers.h"
#include "cli/cli.h"

static bool check_search(const struct options *options, struct diag *diag)
{
	const struct search_options *search = &options->search;
	bool is_wanted = search->wants_commits || search->wants_reverts;
	if (is_wanted && options->record.against == NULL)
		return fail(diag, "--%s makes more builds, so it needs --against REV%s",
		            search->wants_commits ? "commits" : "verify",
		            options->wants_last ? "; --last alone shows what it found" : "");
	if (search->most_builds != UNKNOWN && !is_wanted)
		return fail(diag, "--max-builds is for --commits and --verify");
	return search->most_builds == UNKNOWN || search->most_builds >= SIDES ||
	       fail(diag, "--max-builds: expected 2 or more, as it counts the two sides");
}

bool recording_settle_options(struct options *options, struct diag *diag)
{
	struct record_options *record = &options->record;
	if (options->wants_last && (record->commands.len > 0 || options->patch_path != NULL ||
	                            options->operands.sides[BASE].len > 0))
		return fail(diag, "--last has its own recordings and patch, so it takes no --run, "
		                  "--patch or input");
	if (options->record_option != NULL && record->commands.len == 0)
		return fail(diag, "--%s is for recording, so it needs a --run COMMAND",
		            options->record_option);
	if (record->commands.len > 0 && options->operands.sides[BASE].len > 0)
		return fail(diag,
		            "'%s' is an input file, but --run records its own profiles; to compare "
		            "with stored profiles, use --record first",
		            options->operands.sides[BASE].at[0]);
	if (record->against != NULL && options->patch_path != NULL)
		return fail(diag,
		            "--against takes its patch from git, so it does not go with --patch");
	if (record->runs == 0 || record->jobs == 0 || record->timeout == 0)
		return fail(diag, "--%s: expected 1 or more",
		            record->runs == 0   ? "runs"
		            : record->jobs == 0 ? "jobs"
		                                : "timeout");
	if (record->directory != NULL &&
	    (options->gate.limits.len > 0 || options->limits_path != NULL))
		return fail(diag, "--record compares nothing, so no limit would be judged; give "
		                  "the limits when you compare");
	record->timeout = record->timeout != UNKNOWN ? record->timeout : 0;
	return check_search(options, diag);
}

static bool obtain_recordings(const struct options *options, struct diag *diag,
                              struct recordings *recordings)
{
	if (options->wants_last)
		return record_recall(diag, recordings);
	/* The recordings point to these. */
	struct record_options *record = NEW(diag->arena, struct record_options, 1);
	*record = options->record;
	record->progress = progress_say;
	record->announce = progress_announce;
	record->diff = &options->diff;
	record->gate = &options->gate;
	record->jobs = record->jobs != UNKNOWN ? record->jobs : (int64_t)workers_available();
	record->events = gate_list_events(diag->arena, &options->gate, options->diff.event);
	record->needs_stacks = options->format->draws_stacks;
	struct search_options search = options->search;
	if (!search.wants_commits && !search.wants_reverts)
		return record_make(record, diag, recordings);
	search.min_delta = options->view.min_delta;
	search.read = options->read;
	return search_and_record(&search, record, diag, recordings);
}

enum status record_and_compare(const struct options *options, struct diag *diag)
{
	struct recordings recordings = {0};
	enum status status =
	        obtain_recordings(options, diag, &recordings) ? STATUS_OK : STATUS_ERROR;
	progress_wipe();
	if (status == STATUS_OK && recordings.sides[BASE].len > 0) {
		struct comparison comparison = comparison_of(options);
		comparison.operands =
		        (struct operands){{recordings.sides[BASE], recordings.sides[CAND]},
		                          recordings.sides[BASE].len > 1,
		                          .may_have_lone_runs = true};
		comparison.provenance = recordings.provenance;
		comparison.read.scratch = recordings.scratch;
		status = compare(&comparison,
		                 recordings.patch != NULL ? recordings.patch : options->patch_path,
		                 diag);
		record_remember(&recordings, comparison.totals);
	} else if (status == STATUS_OK) {
		output_warnings(diag);
	}
	record_discard(&recordings);
	return status;
}
