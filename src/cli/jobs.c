/*
 * Reads two directories. Each benchmark is a job, and one worker for each processor takes
 * jobs in order, each in an arena of its own. What a job leaves for the summary is gathered once
 * all are done, in the order of the names, so the report does not depend on which ended first.
 */
#include "jobs.h"

#include <pthread.h>
#include <unistd.h>

#include "suite/pairing.h"

struct job {
	struct file_pair files;
	enum read_result results[SIDES];
	struct diag diag;      /* its error and warnings */
	struct str why_unread; /* if it holds no profile */
};

struct run {
	const struct options *options;
	struct comparison *comparison;
	struct suite_roots roots;
	struct pairing pairing;
	VEC(struct job) jobs;

	pthread_mutex_t lock; /* guards all that follows, and the diag's arena */
	size_t next_job;
	bool has_failed;
	struct diag *diag;
	struct suite *suite;
};

static bool list_jobs(struct run *run)
{
	if (!pair_files(&run->roots, &run->pairing, run->diag))
		return false;
	struct arena *arena = run->diag->arena;
	for (size_t i = 0; i < run->pairing.pairs.len; i++)
		VEC_PUSH(arena, run->jobs,
		         (struct job){.files = run->pairing.pairs.at[i], .diag.arena = arena});
	return true;
}

static bool is_profile(enum read_result result)
{
	return result == READ_OK || result == READ_BROKEN;
}

static bool has_a_profile(const struct job *job)
{
	return is_profile(job->results[BASE]) || is_profile(job->results[CAND]);
}

static bool is_paired(const struct job *job)
{
	return job->files.first[BASE] != NULL && job->files.first[CAND] != NULL;
}

static enum read_result read_files(struct reader *reader, const file_list *files, enum side side)
{
	text_list paths = {0};
	for (size_t i = 0; i < files->len; i++) {
		const struct file *file = &files->at[i];
		VEC_PUSH(reader->arena, paths, file->path);
		if (file->is_regular)
			continue;
		fail(reader->diag, "%s: %s", file->path,
		     access(file->path, F_OK) == 0 ? "not a regular file"
		                                   : "a link that leads nowhere");
		return files->len > 1 ? READ_BROKEN : READ_NO_PROFILE;
	}
	if (paths.len > 1)
		return input_read_sum(reader, &paths, side);
	return paths.len == 1 ? input_read(reader, paths.at[0], side) : READ_NO_PROFILE;
}

/* A file that is a profile in one run must be one in all of that side's. */
static enum read_result read_runs(const struct run *run, struct reader *reader,
                                  const struct job *job, enum side side)
{
	if (!run->options->has_runs || job->files.first[side] == NULL)
		return read_files(reader, &job->files.runs[side][0], side);
	enum read_result failure = READ_OK;
	bool has_profile = false;
	for (size_t index = 0; index < roots_of(&run->roots, side)->len; index++) {
		struct diag *diag = reader->diag;
		struct diag own = {.arena = diag->arena};
		reader->diag = &own;
		enum read_result result = read_files(reader, &job->files.runs[side][index], side);
		reader->diag = diag;
		if (job->files.runs[side][index].len == 0)
			fail(&own, "the run %s lacks it", roots_of(&run->roots, side)->at[index]);
		diag_append(diag, &own, STR(""));
		has_profile |= is_profile(result);
		failure = failure != READ_OK ? failure : result;
		reader_keep_run(reader, side);
	}
	return failure != READ_OK && has_profile ? READ_BROKEN : failure;
}

/* Under the lock. */
static void keep_report(struct run *run, struct job *job, const struct report *report,
                        const struct buf *sections)
{
	struct comparison *comparison = run->comparison;
	analysis_keep(&comparison->analysis, report, run->suite);
	for (size_t i = 0; i < comparison->rendering_count; i++) {
		struct rendering *rendering = &comparison->renderings[i];
		VEC_PUSH(run->diag->arena, rendering->sections,
		         (struct section_place){rendering->spool.size, sections[i].len});
		spool_add(&rendering->spool, buf_str(&sections[i]), &job->diag);
	}
}

static void do_job(struct run *run, struct job *job)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	struct reader reader;
	reader_start(&reader, &arena, &diag, run->options->read);
	job->results[BASE] = read_runs(run, &reader, job, BASE);
	/*
	 * It is no error for both files to be something else, so the candidate is read regardless.
	 */
	struct diag unheard = {.arena = &arena};
	reader.diag = diag.failed ? &unheard : &diag;
	job->results[CAND] = read_runs(run, &reader, job, CAND);

	struct report report;
	const struct comparison *comparison = run->comparison;
	struct buf sections[] = {{.arena = &arena}, {.arena = &arena}};
	bool has_report =
	        is_paired(job) && !diag.failed &&
	        analyse(&comparison->analysis, reader.pair, job->files.name, &diag, &report);
	for (size_t i = 0; has_report && i < comparison->rendering_count; i++)
		comparison->renderings[i].format->pair(&sections[i], &report, &comparison->style);
	struct buf prefix = {.arena = &arena};
	buf_printf(&prefix, "benchmark %.*s: ", STR_ARG(job->files.name));

	pthread_mutex_lock(&run->lock);
	if (has_report)
		keep_report(run, job, &report, sections);
	if (has_report || (diag.failed && has_a_profile(job)))
		diag_append(&job->diag, &diag, buf_str(&prefix));
	else
		job->why_unread = arena_copy(run->diag->arena, diag.failed ? diag.error : STR(""));
	run->has_failed |= job->diag.failed;
	pthread_mutex_unlock(&run->lock);
	arena_free(&arena);
}

/* After an error no job is begun. All earlier ones have been, so the first error is still found. */
static void *work(void *argument)
{
	struct run *run = argument;
	for (;;) {
		pthread_mutex_lock(&run->lock);
		size_t next = run->has_failed ? run->jobs.len : run->next_job++;
		pthread_mutex_unlock(&run->lock);
		if (next >= run->jobs.len)
			return NULL;
		do_job(run, &run->jobs.at[next]);
	}
}

static const struct file *any_file(const struct job *job)
{
	return job->files.first[job->files.first[BASE] != NULL ? BASE : CAND];
}

/* Logs and notes may have namesakes, as nothing depends on how they pair. */
static void check_namesakes(struct run *run, const struct job *job)
{
	const struct file *file = any_file(job);
	if (!is_paired(job) && file->namesake != NULL && has_a_profile(job))
		fail_for_namesakes(file->path, file->namesake, run->diag);
}

static bool is_left_empty(const struct job *job)
{
	for (enum side side = BASE; side < SIDES; side++)
		if (job->files.first[side] != NULL && !job->files.first[side]->is_left_empty)
			return false;
	return true;
}

static void skip(struct run *run, const struct job *job)
{
	const enum read_result *results = job->results;
	VEC_PUSH(run->diag->arena, run->suite->skipped, job->files.name);
	/* A benchmark that always dies before its dump would otherwise never be missed. */
	if (is_named_like_a_profile(any_file(job)) && !is_left_empty(job))
		warning_add(run->diag, WARN_BENCHMARK_SKIPPED,
		            "%.*s is named like a profile, but cannot be read (%.*s)",
		            STR_ARG(job->files.name), (int)job->why_unread.len,
		            job->why_unread.ptr);
	else if (results[BASE] == READ_COMPRESSED || results[CAND] == READ_COMPRESSED)
		warning_add(run->diag, WARN_COMPRESSED_SKIPPED,
		            "%s is compressed, and was skipped; unpack it if it is a profile",
		            any_file(job)->path);
}

static void add_unpaired(struct run *run, struct str name, enum side side)
{
	str_list *list = side == CAND ? &run->suite->added : &run->suite->removed;
	VEC_PUSH(run->diag->arena, *list, name);
	const struct gate_options *gate = &run->options->gate;
	struct arena *arena = run->diag->arena;
	bool is_report_only = gate_rules(arena, gate, &run->options->diff, name).is_report_only;
	if (gate_accepts_removal(&gate->policy, name) || is_report_only || side == CAND)
		return;
	struct buf advice = {.arena = arena};
	if (gate_is_on(gate))
		buf_printf(&advice, "; if that is meant, give --accept the line '%s'",
		           acceptance_line(arena, name, STR("removed")).ptr);
	warning_add(run->diag, WARN_BENCHMARK_REMOVED, "the benchmark %.*s is missing from %s%.*s",
	            STR_ARG(name), roots_of(&run->roots, CAND)->at[0], (int)advice.len,
	            advice.len > 0 ? buf_str(&advice).ptr : "");
}

/* A file that was meant to be a profile counts, so that a damaged base is no first run. */
static bool has_results(const struct run *run, enum side side)
{
	for (size_t i = 0; i < run->jobs.len; i++) {
		const struct job *job = &run->jobs.at[i];
		const struct file *file = job->files.first[side];
		if (file != NULL &&
		    (is_profile(job->results[side]) || job->results[side] == READ_COMPRESSED ||
		     is_named_like_a_profile(file)))
			return true;
	}
	return false;
}

static bool fail_for_no_pair(struct run *run)
{
	const struct options *options = run->options;
	if (!has_results(run, BASE) && run->suite->added.len > 0)
		return fail_for_no_base(&run->roots, &run->pairing, run->diag);
	if (options->operands[CAND].len == 0)
		return fail(
		        run->diag,
		        "nothing to compare: %s holds no new profile with an earlier one beside it",
		        options->operands[BASE].at[0]);
	return fail(run->diag,
	            "nothing to compare: %s and %s have no profile at the same relative path",
	            options->operands[BASE].at[0], options->operands[CAND].at[0]);
}

static bool do_jobs(struct run *run)
{
	size_t workers = workers_available();
	progress_start(0);
	workers_run(workers < run->jobs.len ? workers : run->jobs.len, work, run);
	progress_wipe();
	for (size_t i = 0; i < run->jobs.len; i++) {
		const struct job *job = &run->jobs.at[i];
		check_namesakes(run, job);
		diag_append(run->diag, &job->diag, STR(""));
		if (run->diag->failed)
			return false;
		if (!has_a_profile(job))
			skip(run, job);
		else if (!is_paired(job))
			add_unpaired(run, job->files.name,
			             job->files.first[BASE] != NULL ? BASE : CAND);
	}
	return run->suite->benchmarks.len > 0 || fail_for_no_pair(run);
}

bool jobs_run(struct comparison *comparison)
{
	const struct options *options = comparison->options;
	struct run run = {
	        .options = options,
	        .comparison = comparison,
	        .roots = {{options->operands[BASE], options->operands[CAND]}, options->baseline},
	        .lock = PTHREAD_MUTEX_INITIALIZER,
	        .diag = comparison->suite.diag,
	        .suite = &comparison->suite};
	return list_jobs(&run) && do_jobs(&run);
}
