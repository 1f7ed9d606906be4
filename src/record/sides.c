/* What --against compares, and what of it stays for the next comparison. */
#include <inttypes.h>
#include <sys/stat.h>

#include "profile/warnings.h"
#include "recorder.h"
#include "workspace/files.h"

/* What the base gained would count as a change that the candidate undid. */
static bool check_base_ahead(const struct recorder *recorder)
{
	struct diag *diag = recorder->diag;
	const char *name = recorder->options->against;
	if (!range_is_base_ahead(&recorder->repository.user, &recorder->range))
		return !diag->failed;
	const char *message =
	        text_printf(diag->arena,
	                    "%s has commits that the working tree lacks, so their cost would count "
	                    "as part of this change; to compare with the commit where you branched "
	                    "off, give --against %s...",
	                    name, name);
	if (gate_stops_for(recorder->options->gate, WARN_BASE_AHEAD))
		return fail(diag, "%s (or judge it as it is, with --allow-incomplete=%s)", message,
		            WARN_BASE_AHEAD);
	warning_add(diag, WARN_BASE_AHEAD, "%s", message);
	return true;
}

/* A build notices neither new flags, nor that a file of --with was replaced by an older one. */
static const char *purpose_of_trees(const struct recorder *recorder)
{
	const struct record_options *options = recorder->options;
	if (!options->is_incremental)
		return NULL;
	uint64_t hash =
	        text_hash(recorder->repository.with.hash, recorder->repository.subdirectory);
	hash = text_hash(hash, options->build != NULL ? options->build : "");
	return text_printf(recorder->diag->arena, "%016" PRIx64, hash);
}

bool sides_find(struct recorder *recorder)
{
	const struct record_options *options = recorder->options;
	struct diag *diag = recorder->diag;
	struct repository *repository = &recorder->repository;
	const struct git *user = &repository->user;
	struct range *range = &recorder->range;
	if (!repository_open(repository, &recorder->workspace, diag))
		return false;
	last_mark_outdated(recorder);
	if (!git_resolve(user, options->against, range) || !check_base_ahead(recorder) ||
	    !with_find(&repository->with, options->with, user->work_tree, diag) ||
	    !workspace_claim_trees(&recorder->workspace, user->directory, user->work_tree,
	                           purpose_of_trees(recorder), diag) ||
	    !with_copy(&repository->with, user->work_tree,
	               path_in(diag->arena, recorder->workspace.trees, "with"), diag))
		return false;
	recorder->recipe.subdirectory = repository->subdirectory;
	for (enum side side = BASE; side < SIDES; side++)
		recorder->recordings->provenance.revisions[side] =
		        range_describe(diag->arena, range, side);
	return snapshot_take(repository, range->commits[BASE].ptr, &recorder->snapshots[BASE]) &&
	       snapshot_take(repository, range->commits[CAND].ptr, &recorder->snapshots[CAND]);
}

/* The command's program, from the root, if it is machine code that --with gave, and not built. */
static const char *given_program(const struct build *build, size_t task, struct arena *arena)
{
	const struct with_files *with = build->snapshot->with;
	text_list words = build->run_info[task].words;
	if (words.len == 0 || strchr(words.at[0], '/') == NULL)
		return NULL;
	const char *program = absolute_path(arena, path_in(arena, build->directory, words.at[0]));
	const char *path = program != NULL ? path_below(program, build->root) : NULL;
	struct stat ours, given;
	bool is_copy = path != NULL && with_covers(with, path) && stat(program, &ours) == 0 &&
	               stat(path_in(arena, with->copies, path), &given) == 0 &&
	               ours.st_mtim.tv_sec == given.st_mtim.tv_sec &&
	               ours.st_mtim.tv_nsec == given.st_mtim.tv_nsec;
	return is_copy && files_hold_machine_code(arena, program) ? path : NULL;
}

void sides_check_programs(const struct recorder *recorder)
{
	const struct build *builds = recorder->builds;
	for (size_t task = 0; builds[BASE].snapshot != NULL && task < builds[BASE].tasks.len;
	     task++) {
		const char *path = given_program(&builds[BASE], task, recorder->diag->arena);
		if (path != NULL &&
		    given_program(&builds[CAND], task, recorder->diag->arena) != NULL)
			warning_add(recorder->diag, WARN_SAME_PROGRAM,
			            "both sides run the same file, %s, which --with copied; have "
			            "--build make that program instead",
			            path);
	}
}

void sides_drop_copies(const struct recorder *recorder)
{
	const struct with_files *with = &recorder->repository.with;
	struct diag unheard = {.arena = recorder->diag->arena};
	if (with->copies == NULL || !recorder->options->is_incremental)
		return;
	files_remove_tree(with->copies);
	for (enum side side = BASE; side < SIDES; side++)
		with_remove(with,
		            path_in(unheard.arena, recorder->workspace.trees,
		                    recorder->builds[side].tree_name),
		            &unheard);
}
