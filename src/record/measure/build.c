/* A build gets the user's environment, less what would lead it out of its tree. */
#include "build.h"

#include "../workspace/files.h"

/* Whether the variable sends Cargo's products out of the tree, where two trees' would mix. */
static bool shares_products(struct str variable)
{
	static const char *const names[] = {"CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR",
	                                    "CARGO_BUILD_BUILD_DIR", NULL};
	return str_is_any(str_next_field(&variable, '='), names) &&
	       (str_starts(variable, "/") || str_has(variable, ".."));
}

static const char *const *environment_in(struct arena *arena, const char *directory)
{
	text_list ours = git_free_environment(arena), environment = {0};
	for (size_t i = 0; i < ours.len; i++) {
		struct str variable = str_from(ours.at[i]);
		if (!shares_products(variable) && !str_starts(variable, "PWD=") &&
		    !str_starts(variable, "OLDPWD="))
			VEC_PUSH(arena, environment, ours.at[i]);
	}
	VEC_PUSH(arena, environment, text_printf(arena, "PWD=%s", directory));
	VEC_PUSH(arena, environment, NULL);
	return environment.at;
}

static const char *label_of(const struct trial *trial, const struct recipe *recipe)
{
	return text_printf(trial->diag.arena, "%s build '%s'",
	                   trial->source != NULL ? trial->owner : "the", recipe->build);
}

static void fail_build(const struct process *build, struct trial *trial,
                       const struct recipe *recipe)
{
	const char *label = label_of(trial, recipe);
	if (trial->source != NULL && trial->source->empty_module != NULL)
		label = text_printf(trial->diag.arena,
		                    "%s, with %s empty for want of 'git submodule update --init',",
		                    label, trial->source->empty_module);
	process_fail(build, label, &trial->diag);
}

void builds_run(struct trial *trials, size_t count, const struct recipe *recipe,
                const struct workspace *workspace)
{
	struct arena *arena = trials[0].diag.arena;
	const char *const argv[] = {"/bin/sh", "-c", "--", recipe->build, NULL};
	struct process *builds = NEW(arena, struct process, count);
	size_t started = 0, running = 0;
	for (size_t i = 0; started < count || running > 0; i = (i + 1) % count) {
		struct trial *trial = &trials[i];
		struct process *build = &builds[i];
		if (i == started && running < (uint64_t)recipe->jobs) {
			started++;
			if (trial->diag.failed)
				continue;
			workspace->progress(
			        text_printf(arena, "running %s", label_of(trial, recipe)));
			*build = (struct process){
			        .argv = argv,
			        .environment = trial->source != NULL
			                               ? environment_in(arena, trial->directory)
			                               : NULL,
			        .directory = trial->directory,
			        .output = text_printf(arena, "%s/build%zu", workspace->scratch, i),
			        .timeout = recipe->build_timeout};
			trial->build_output = build->output;
			running += process_start(build, workspace, &trial->diag);
		} else if (build->is_running) {
			process_poll(build, 10);
			if (build->is_running)
				continue;
			running--;
			process_wait(build);
			if (!process_succeeded(build))
				fail_build(build, trial, recipe);
		}
		if (trial->diag.failed && trial->outcome == TRIAL_MEASURED)
			trial->outcome = TRIAL_DOES_NOT_BUILD;
		if (trial->diag.failed && trial->is_required)
			break;
	}
	for (size_t i = 0; i < count; i++) {
		if (builds[i].is_running)
			trials[i].outcome = TRIAL_DOES_NOT_BUILD;
		process_stop(&builds[i]);
	}
}
