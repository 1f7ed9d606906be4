/* Keeps as many runs going as there are places for. */
#include "runs.h"

#include "../workspace/files.h"
#include "job.h"

static void start(struct valgrind_job *job, const struct planned_run *run, size_t total)
{
	bool is_looking = job->measured.function != NULL && job->measured.symbols.len == 0;
	job_start(job, run);
	job->workspace->progress(
	        text_printf(run->build->diag.arena, "%s %zu of %zu: %s",
	                    is_looking ? "looking for the function in" : "measuring",
	                    job->number + 1, total, job->label));
}

/* Returns whether a required build has failed. */
static bool advance(struct valgrind_job *job, size_t total)
{
	const struct planned_run *run = job->run;
	if (job_advance(job) && job->must_repeat)
		start(job, run, total);
	return run->build->diag.failed && run->build->is_required;
}

void runs_measure(run_list runs, const struct recipe *recipe, const struct workspace *workspace)
{
	struct arena arena = {0};
	size_t places = (uint64_t)recipe->jobs < runs.len ? (size_t)recipe->jobs : runs.len;
	struct valgrind_job *jobs = NEW(&arena, struct valgrind_job, places);
	size_t next = 0;
	for (bool is_busy = true, must_stop = false; !must_stop && (is_busy || next < runs.len);) {
		is_busy = false;
		for (struct valgrind_job *job = jobs; job < jobs + places && !must_stop; job++) {
			must_stop = job->run != NULL && advance(job, runs.len);
			while (next < runs.len &&
			       (runs.at[next].build->diag.failed ||
			        runs.at[next].run_info->absence != ABSENT_NOTHING))
				next++;
			if (job->run == NULL && next < runs.len && !must_stop) {
				*job = (struct valgrind_job){
				        .recipe = recipe,
				        .workspace = workspace,
				        .number = next,

				        .measured = runs.at[next].run_info->measured};
				start(job, &runs.at[next++], runs.len);
			}
			is_busy |= job->run != NULL;
		}
		jobs_await(jobs, places);
	}
	for (struct valgrind_job *job = jobs; job < jobs + places; job++)
		if (job->run != NULL)
			job_end(job);
	arena_free(&arena);
}
