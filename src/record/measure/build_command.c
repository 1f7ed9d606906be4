/* A build gets the user's environment, less what would lead it out of its tree. */
#include "build.h"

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

static void fail_build(const struct process *process, struct build *build, const char *command)
{
	const char *label = text_printf(build->diag.arena, "%s build '%s'",
	                                build->snapshot != NULL ? build->owner : "the", command);
	if (build->snapshot != NULL && build->snapshot->empty_module != NULL)
		label = text_printf(
		        build->diag.arena,
		        "%s, with the submodule %s empty (run 'git submodule update --init'),",
		        label, build->snapshot->empty_module);
	process_fail(process, label, &build->diag);
}

void build_commands_run(struct build *builds, size_t count, const struct recipe *recipe,
                        const char *command, bool keeps_output_apart)
{
	struct arena *arena = builds[0].diag.arena;
	const char *const argv[] = {"/bin/sh", "-c", "--", command, NULL};
	struct process *processes = NEW(arena, struct process, count);
	size_t started = 0, running = 0;
	for (size_t i = 0; started < count || running > 0; i = (i + 1) % count) {
		struct build *build = &builds[i];
		struct process *process = &processes[i];
		if (i == started && running < (uint64_t)recipe->jobs) {
			started++;
			if (build->diag.failed)
				continue;
			recipe->workspace->progress(
			        text_printf(arena, "running %s build",
			                    build->snapshot != NULL ? build->owner : "the"));
			*process = (struct process){
			        .argv = argv,
			        .environment = build->snapshot != NULL
			                               ? environment_in(arena, build->directory)
			                               : NULL,
			        .directory = build->directory,
			        .output = text_printf(arena, "%s/build%zu",
			                              recipe->workspace->scratch, i),
			        .errors = keeps_output_apart
			                          ? text_printf(arena, "%s/errors%zu",
			                                        recipe->workspace->scratch, i)
			                          : NULL,
			        .timeout = recipe->build_timeout};
			build->build_output = process->output;
			running += process_start(process, recipe->workspace, &build->diag);
		} else if (process->is_running) {
			process_poll(process, 10);
			if (process->is_running)
				continue;
			running--;
			process_wait(process);
			if (!process_succeeded(process))
				fail_build(process, build, command);
		}
		if (build->diag.failed && build->outcome == BUILD_MEASURED)
			build->outcome = BUILD_FAILED;
		if (build->diag.failed && build->is_required)
			break;
	}
	for (size_t i = 0; i < count; i++) {
		if (processes[i].is_running)
			builds[i].outcome = BUILD_FAILED;
		process_stop(&processes[i]);
	}
}
