/* Makes a recording of the timed iterations of one run of a benchmark. */
#include <inttypes.h>

#include "../workspace/files.h"
#include "bench.h"
#include "profile/profile.h"

enum {
	LAST_ATTEMPT = 2,
	MOST_STRETCH = 5,
	END_BYTES = 1024 /* which hold a dump's "totals:" */
};

struct invocation timed_prepare(struct valgrind_job *job, text_list *options)
{
	const struct run_info *run_info = job->run->run_info;
	struct arena *arena = job->run->build->diag.arena;
	struct invocation invocation = run_info->listed->program.invocation;
	job->request = (struct bench_request){
	        run_info->listed->name, path_in(arena, job->temporary, "report"), run_info->attempt,
	        job->run->is_control
	                ? 2
	                : 1 + (int)(count_max(job->run->number - 1, 0) % MOST_STRETCH)};
	/* Otherwise the first call to each library function would look it up. */
	texts_add(arena, &invocation.environment, ARGUMENTS("LD_BIND_NOW=1"));
	run_info->listed->harness->ask_for_run(&job->request, &invocation, options, arena);
	merge_add_options(arena, options);
	return invocation;
}

void timed_name_exits(struct valgrind_job *job)
{
	const struct listed_benchmark *listed = job->run->run_info->listed;
	const struct invocation *invocation = &listed->program.invocation;
	struct str program = str_basename(str_from(invocation->words.at[invocation->program]));
	for (size_t i = 0; i < job->trace.exits.len; i++)
		if (str_is(program, job->trace.exits.at[i].program))
			job->trace.exits.at[i].program = listed->harness->name;
}

static int64_t instructions_in(const char *path)
{
	struct arena arena = {0};
	struct str tail = str_after(files_tail(&arena, path, END_BYTES), "\ntotals:");
	tail = str_next_field(&tail, '\n');
	int64_t count = 0;
	count_parse(str_next_word(&tail), &count);
	arena_free(&arena);
	return count;
}

/* The harness's process is the first to make a dump that the harness asked for. */
static uint32_t find_harness(const struct chosen_dumps *dumps)
{
	for (size_t i = 0; i < dumps->logged.len; i++)
		if (!dumps->logged.at[i].is_ours &&
		    str_starts(dumps->logged.at[i].trigger, "--dump"))
			return dumps->logged.at[i].process;
	return dumps->logged.at[0].process;
}

static bool write_recording(const struct valgrind_job *job, const struct chosen_dumps *dumps,
                            const struct bench_run *run, struct join *join)
{
	struct diag *diag = &job->run->build->diag;
	int *weights = NEW(diag->arena, int, dumps->paths.len);
	uint32_t harness = find_harness(dumps);
	for (size_t i = 0, own = 0; i < dumps->paths.len && own < run->dumps.len; i++) {
		weights[i] = run->dumps.at[own].weight;
		own += dumps->logged.at[i].process == harness;
	}
	const char *merged = path_in(diag->arena, job->directory, "merged");
	join->description = text_printf(diag->arena,
	                                "desc: " MEASURED_FUNCTION_LABEL
	                                ": %s\ndesc: " ITERATIONS_LABEL ": %" PRId64 "\n",
	                                job->run->run_info->listed->title, run->iterations);
	return merge_dumps(dumps->paths, weights, merged, diag) &&
	       join_profiles((text_list){&merged, 1, 1}, join, job->run->profile, diag);
}

bool timed_record(struct valgrind_job *job, const struct chosen_dumps *dumps, struct join *join)
{
	struct run_info *run_info = job->run->run_info;
	struct diag *diag = &job->run->build->diag;
	struct arena passing = {0};
	struct diag unheard = {.arena = &passing};
	struct bench_run run = {job->request, STR(""), STR(""), STR(""),
	                        .has_threads = job->trace.has_threads};
	files_read(job->process.output, &unheard, &run.output);
	files_read(job->process.errors, &unheard, &run.errors);
	files_read(job->request.report, &unheard, &run.report);
	uint32_t harness = find_harness(dumps);
	for (size_t i = 0; i < dumps->paths.len; i++)
		if (dumps->logged.at[i].process == harness)
			VEC_PUSH(&passing, run.dumps,
			         (struct bench_dump){dumps->logged.at[i].trigger,
			                             instructions_in(dumps->paths.at[i])});
	enum bench_outcome outcome = run_info->listed->harness->read_run(&run, &passing);
	if (run.remark == NULL && run_info->listed->is_repeated)
		run.remark = "is the name of several benchmarks, and only the last is measured; "
		             "rename the others";
	run_info->remark = run.remark != NULL ? text_printf(diag->arena, "%s", run.remark) : NULL;
	job->must_repeat = outcome == BENCH_TOO_SHORT && job->request.attempt < LAST_ATTEMPT;
	if (job->must_repeat)
		run_info->attempt = job->request.attempt + 1;
	else if (outcome == BENCH_LEFT_OUT)
		run_info->absence = ABSENT_BENCHMARK;
	else if (outcome == BENCH_ERROR)
		fail(diag, "%s %s", job->label, run.remark);
	else
		write_recording(job, dumps, &run, join);
	arena_free(&passing);
	return !diag->failed;
}
