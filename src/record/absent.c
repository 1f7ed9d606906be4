/*
 * A benchmark that one side lacks is new or removed, and simply has no recording there. It is an
 * error only where that leaves nothing to compare, or is more likely a slip in the command.
 */
#include "recorder.h"

static bool is_present(const struct recorder *recorder, enum side side, size_t task)
{
	return side < recorder->plan.sides &&
	       recorder->builds[side].run_info[task].absence == ABSENT_NOTHING;
}

static bool fail_for_absence(const struct recorder *recorder, const char *start, enum side side,
                             size_t task)
{
	const struct build *build = &recorder->builds[side];
	const struct run_info *run_info = &build->run_info[task];
	const struct command_line *command = &build->tasks.at[task].command;
	if (run_info->absence == ABSENT_PROGRAM)
		return fail(recorder->diag, "%s%s command '%s' cannot be run: %s %s", start,
		            build->owner, command->text,
		            command->has_pattern ? "no program fits" : "the build made no",
		            command->words.at[0]);
	struct buf near = {.arena = recorder->diag->arena};
	for (size_t i = 0; i < run_info->measured.near_names.len; i++)
		buf_printf(&near, "%s%.*s", i == 0 ? "; these did run: " : ", ",
		           STR_ARG(run_info->measured.near_names.at[i]));
	return fail(recorder->diag,
	            "%s%s never ran in %s command '%s'; if it is inlined, mark it noinline or "
	            "measure a caller that is not the harness's loop%s",
	            start, run_info->measured.function, build->owner, command->text,
	            buf_terminated(&near));
}

/* With several commands, a function need run in only one. */
static bool runs_elsewhere(const struct recorder *recorder, size_t task)
{
	const struct build *build = &recorder->builds[recorder->plan.sides - 1];
	for (size_t other = 0; other < build->tasks.len; other++)
		if (build->run_info[task].absence == ABSENT_FUNCTION &&
		    build->tasks.at[other].function == build->tasks.at[task].function &&
		    (is_present(recorder, BASE, other) || is_present(recorder, CAND, other)))
			return true;
	return false;
}

bool absent_check(const struct recorder *recorder)
{
	bool has_pair = recorder->plan.sides == 1;
	size_t lone = 0;
	for (size_t task = 0; task < recorder->plan.tasks[BASE].len; task++) {
		bool in_base = is_present(recorder, BASE, task),
		     in_cand = is_present(recorder, CAND, task);
		if (!in_base && !in_cand && !runs_elsewhere(recorder, task))
			return fail_for_absence(recorder, "",
			                        recorder->plan.sides == 1 ? BASE : CAND, task);
		has_pair |= in_base && in_cand;
		lone = in_base != in_cand ? task : lone;
	}
	bool is_new = is_present(recorder, CAND, lone);
	/*
	 * Scripts look for these first words, which a suite of files has too, and let the job pass.
	 * A function that the base lacks may only have been inlined there, so it does not get them.
	 */
	bool is_first = is_new && recorder->builds[BASE].run_info[lone].absence == ABSENT_PROGRAM;
	return has_pair || fail_for_absence(recorder, is_first ? "no earlier results: " : "",
	                                    is_new ? BASE : CAND, lone);
}
