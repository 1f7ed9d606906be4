/*
 * A benchmark that one side lacks is new or removed, and simply has no recording there. It is an
 * error only where that leaves nothing to compare, or is more likely a slip in the command.
 */
#include "profile/warnings.h"
#include "recorder.h"

static bool is_present(const struct recorder *recorder, enum side side, size_t task)
{
	return side < recorder->sides &&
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
		            command->has_pattern ? "no program matches"
		            : recorder->options->build != NULL
		                    ? "the build made no"
		                    : "there is no --build, and git does not track",
		            command->words.at[0]);
	return fail(recorder->diag,
	            "%s%s never ran in %s command '%s'; if it is inlined, mark it noinline or "
	            "measure a caller that is not the harness's loop%s",
	            start, run_info->measured.function, build->owner, command->text,
	            run_info->measured.offers);
}

/* With several commands, a function need run in only one. */
static bool runs_elsewhere(const struct recorder *recorder, size_t task)
{
	const struct build *build = &recorder->builds[recorder->sides - 1];
	for (size_t other = 0; other < build->tasks.len; other++)
		if (build->run_info[task].absence == ABSENT_FUNCTION &&
		    build->tasks.at[other].function == build->tasks.at[task].function &&
		    (is_present(recorder, BASE, other) || is_present(recorder, CAND, other)))
			return true;
	return false;
}

/* What the harness said of a benchmark, with its side if the other said something else. */
static const char *remark_on(const struct recorder *recorder, enum side side, size_t task)
{
	const struct run_info *ours = &recorder->builds[side].run_info[task];
	const char *theirs = recorder->sides == SIDES
	                             ? recorder->builds[other_side(side)].run_info[task].remark
	                             : ours->remark;
	if (ours->remark == NULL)
		return NULL;
	bool is_shared = theirs != NULL && strcmp(ours->remark, theirs) == 0;
	if (is_shared && side == CAND)
		return NULL;
	return text_printf(recorder->diag->arena, "%s%s%s",
	                   is_shared      ? ""
	                   : side == BASE ? "in the base "
	                                  : "in the candidate ",
	                   ours->remark,
	                   ours->absence != ABSENT_NOTHING ? ", so it is not measured" : "");
}

/* One warning for all benchmarks with one remark. The suite doubts one that only the base has. */
static void warn_of_remarks(const struct recorder *recorder)
{
	enum {
		MOST_NAMED = 5
	};
	struct arena *arena = recorder->diag->arena;
	const task_list *tasks = &recorder->builds[BASE].tasks;
	struct names remarks = {.arena = arena};
	text_list *names = NEW(arena, text_list, SIDES * tasks->len);
	for (enum side side = BASE; side < recorder->sides; side++) {
		for (size_t task = 0; task < tasks->len; task++) {
			const char *remark = remark_on(recorder, side, task);
			if (remark == NULL)
				continue;
			name_id id = names_add(&remarks, str_from(remark));
			VEC_PUSH(arena, names[id], tasks->at[task].benchmark);
		}
	}
	for (name_id id = 0; id < remarks.texts.len; id++) {
		struct buf list = {.arena = arena};
		for (size_t i = 0; i < names[id].len && i < MOST_NAMED; i++)
			buf_printf(&list, "%s%s", i > 0 ? ", " : "", names[id].at[i]);
		if (names[id].len > MOST_NAMED)
			buf_printf(&list, " and %zu more", names[id].len - MOST_NAMED);
		warning_add(recorder->diag, WARN_BENCH_CAVEAT, "%s%s %s",
		            names[id].len > 1 ? "each of " : "", buf_terminated(&list),
		            names_text(&remarks, id).ptr);
	}
}

static bool check_benchmarks(const struct recorder *recorder)
{
	const struct build *base = recorder->builds, *last = &base[recorder->sides - 1];
	if (last->missing_program != NULL)
		return fail(recorder->diag, "--bench: %s build made no %s", last->owner,
		            last->missing_program);
	warn_of_remarks(recorder);
	bool has_base = false, has_last = false;
	const char *why = "check its filter, and that it uses Criterion or Google Benchmark (for "
	                  "libtest's #[bench], use --run and --measure)";
	for (size_t task = 0; task < last->tasks.len; task++) {
		has_base |= base->run_info[task].absence == ABSENT_NOTHING;
		has_last |= last->run_info[task].absence == ABSENT_NOTHING;
		if (last->run_info[task].remark != NULL)
			why = text_printf(recorder->diag->arena, "%s %s",
			                  last->tasks.at[task].benchmark,
			                  last->run_info[task].remark);
	}
	if (!has_last)
		return fail(recorder->diag, "--bench: %s command has no benchmark to measure; %s",
		            last->owner, why);
	return has_base ||
	       fail(recorder->diag, "no earlier results: the base has no benchmark to measure");
}

bool absent_check(const struct recorder *recorder)
{
	if (recorder->options->is_bench)
		return check_benchmarks(recorder);
	bool has_pair = recorder->sides == 1;
	size_t lone = 0;
	for (size_t task = 0; task < recorder->builds[BASE].tasks.len; task++) {
		bool in_base = is_present(recorder, BASE, task),
		     in_cand = is_present(recorder, CAND, task);
		if (!in_base && !in_cand && !runs_elsewhere(recorder, task))
			return fail_for_absence(recorder, "", recorder->sides == 1 ? BASE : CAND,
			                        task);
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
