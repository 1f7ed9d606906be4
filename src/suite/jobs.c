/*
 * Reads two directories, or named diffs. Each benchmark is a job, and one worker for each processor
 * takes jobs in order, each in an arena of its own. What a job leaves for the summary is gathered
 * once all are done, in the order of the names, so the report does not depend on which ended first.
 */
#include <pthread.h>
#include <unistd.h>

#include "base/workers.h"
#include "pairing.h"
#include "summary.h"

struct pair_job {
	struct file_pair files;
	const struct named_diff *diff; /* in place of the files; or NULL */
	enum read_result results[SIDES];
	struct diag diag;      /* its error and warnings */
	struct str why_unread; /* if it holds no profile */
};

struct job_queue {
	const struct suite_request *request;
	struct pairing pairing;
	VEC(struct pair_job) jobs;

	pthread_mutex_t lock; /* guards all that follows, and the diag's arena */
	size_t next_job;
	bool has_failed;
	bool *only_matched; /* for each --only of the command line, whether any benchmark has it */
	struct diag *diag;
	struct suite *suite;
};

/* A bot leaves out the diffs of small changes. Those stop a gate only if they reach a limit. */
static void skip_without_diff(struct job_queue *queue, const struct named_diff *row)
{
	const struct suite_request *request = queue->request;
	struct arena *arena = queue->diag->arena;
	struct benchmark_rules rules = gate_rules(arena, request->gate, request->diff,
	                                          (struct benchmark_name){row->name, STR("")});
	int64_t delta = row->totals[CAND] - row->totals[BASE];
	bool matters = row->is_announced;
	for (size_t i = 0; i < rules.limits.len && delta > 0; i++)
		matters |= !limit_is_above(&rules.limits.at[i]->limit, row->totals[BASE], delta);
	VEC_PUSH(arena, queue->suite->skipped, row->name);
	queue->suite->without_diff++;
	if (matters && !rules.is_report_only)
		warning_add(queue->diag, WARN_BENCHMARK_SKIPPED,
		            "%s: the table says that %.*s changed by %s, but no diff has that "
		            "name; add its diff",
		            request->diffs.path, STR_ARG(row->name), delta_text(delta).text);
}

static bool list_jobs(struct job_queue *queue)
{
	struct arena *arena = queue->diag->arena;
	const struct named_diffs *diffs = &queue->request->diffs;
	for (size_t i = 0; i < diffs->all.len; i++) {
		const struct named_diff *diff = &diffs->all.at[i];
		if (diff->line == 0)
			skip_without_diff(queue, diff);
		else
			VEC_PUSH(arena, queue->jobs,
			         (struct pair_job){{diff->name}, diff, .diag.arena = arena});
	}
	if (diffs->all.len == 0 && !pair_files(&queue->pairing, queue->diag))
		return false;
	for (size_t i = 0; i < queue->pairing.pairs.len; i++)
		VEC_PUSH(arena, queue->jobs,
		         (struct pair_job){.files = queue->pairing.pairs.at[i],
		                           .diag.arena = arena});
	return true;
}

static bool is_profile(enum read_result result)
{
	return result == READ_OK || result == READ_BROKEN;
}

static bool has_a_profile(const struct pair_job *job)
{
	return is_profile(job->results[BASE]) || is_profile(job->results[CAND]);
}

static bool is_paired(const struct pair_job *job)
{
	return job->diff != NULL ||
	       (job->files.first[BASE] != NULL && job->files.first[CAND] != NULL);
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
		return read_files_sum(reader, &paths, side);
	return paths.len == 1 ? read_file(reader, paths.at[0], side) : READ_NO_PROFILE;
}

/* A file that is a profile in one run must be one in all of that side's. */
static enum read_result read_runs(const struct job_queue *queue, struct reader *reader,
                                  const struct pair_job *job, enum side side)
{
	const struct operands *directories = &queue->request->directories;
	if (!directories->has_runs || job->files.first[side] == NULL ||
	    (directories->may_have_lone_runs && job->files.runs[side][1].len == 0))
		return read_files(reader, &job->files.runs[side][0], side);
	enum read_result failure = READ_OK;
	bool has_profile = false;
	for (size_t index = 0; index < roots_of(&queue->pairing, side)->len; index++) {
		struct diag *diag = reader->diag;
		struct diag own = {.arena = diag->arena};
		reader->diag = &own;
		enum read_result result = read_files(reader, &job->files.runs[side][index], side);
		reader->diag = diag;
		if (job->files.runs[side][index].len == 0)
			fail(&own, "the run %s lacks it",
			     roots_of(&queue->pairing, side)->at[index]);
		diag_append(diag, &own, STR(""));
		has_profile |= is_profile(result);
		failure = failure != READ_OK ? failure : result;
		reader_keep_run(reader, side);
	}
	return failure != READ_OK && has_profile ? READ_BROKEN : failure;
}

static void do_job(struct job_queue *queue, struct pair_job *job)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	struct reader reader;
	reader_start(&reader, &arena, &diag, queue->request->read);
	job->results[BASE] =
	        job->diff != NULL ? named_diff_read(&reader, queue->request->diffs.path, job->diff)
	                          : read_runs(queue, &reader, job, BASE);
	/*
	 * It is no error for both files to be something else, so the candidate is read regardless.
	 */
	struct diag unheard = {.arena = &arena};
	reader.diag = diag.failed ? &unheard : &diag;
	if (job->diff == NULL)
		job->results[CAND] = read_runs(queue, &reader, job, CAND);

	const struct suite_request *request = queue->request;
	struct compared_pair pair = {.sections = {{.arena = &arena}, {.arena = &arena}}};
	bool has_report =
	        is_paired(job) && !diag.failed &&
	        request->compare(request->context, reader.pair, job->files.name, &diag, &pair);
	diag_assign_warnings(&diag, 0, job->files.name);
	const char *prefix = text_printf(&arena, "benchmark %.*s: ", STR_ARG(job->files.name));

	pthread_mutex_lock(&queue->lock);
	for (size_t i = 0; has_report && i < request->diff->only.len; i++)
		queue->only_matched[i] |= pair.report->diff.only_matched[i];
	if (has_report)
		suite_keep(queue->suite, &pair, &job->diag);
	if (has_report || (diag.failed && has_a_profile(job)))
		diag_append(&job->diag, &diag, str_from(prefix));
	else
		job->why_unread =
		        arena_copy(queue->diag->arena, diag.failed ? diag.error : STR(""));
	queue->has_failed |= job->diag.failed;
	pthread_mutex_unlock(&queue->lock);
	arena_free(&arena);
}

/* After an error no job is begun. All earlier ones have been, so the first error is still found. */
static void *work(void *argument)
{
	struct job_queue *queue = argument;
	for (;;) {
		pthread_mutex_lock(&queue->lock);
		size_t next = queue->has_failed ? queue->jobs.len : queue->next_job++;
		pthread_mutex_unlock(&queue->lock);
		if (next >= queue->jobs.len)
			return NULL;
		do_job(queue, &queue->jobs.at[next]);
	}
}

static const struct file *any_file(const struct pair_job *job)
{
	return job->files.first[job->files.first[BASE] != NULL ? BASE : CAND];
}

static bool is_left_empty(const struct pair_job *job)
{
	for (enum side side = BASE; side < SIDES; side++)
		if (job->files.first[side] != NULL && !job->files.first[side]->is_left_empty)
			return false;
	return true;
}

static void skip(struct job_queue *queue, const struct pair_job *job)
{
	const enum read_result *results = job->results;
	VEC_PUSH(queue->diag->arena, queue->suite->skipped, job->files.name);
	size_t warnings = queue->diag->warnings.len;
	/* A benchmark that always dies before its dump would otherwise never be missed. */
	if (is_named_like_a_profile(any_file(job)) && !is_left_empty(job))
		warning_add(queue->diag, WARN_BENCHMARK_SKIPPED,
		            "%.*s is named like a profile, but cannot be read (%.*s); record it "
		            "again, or remove the file if it is no profile",
		            STR_ARG(job->files.name), (int)job->why_unread.len,
		            job->why_unread.ptr);
	else if (results[BASE] == READ_COMPRESSED || results[CAND] == READ_COMPRESSED)
		warning_add(queue->diag, WARN_COMPRESSED_SKIPPED,
		            "%s is compressed, and was skipped; unpack it if it is a profile",
		            any_file(job)->path);
	queue->suite->unreadable += queue->diag->warnings.len > warnings;
}

static void add_unpaired(struct job_queue *queue, struct str name, enum side side)
{
	const struct suite_request *request = queue->request;
	const struct policy *policy = &request->gate->policy;
	struct arena *arena = queue->diag->arena;
	str_list *list = side == CAND ? &queue->suite->added : &queue->suite->removed;
	VEC_PUSH(arena, *list, name);
	struct benchmark_rules rules = gate_rules(arena, request->gate, request->diff,
	                                          (struct benchmark_name){name, STR("")});
	if (policy_accepts_removal(policy, rules.name) || rules.is_report_only || side == CAND)
		return;
	const char *advice =
	        text_printf(arena, ", or if it was removed on purpose, give --accept the line '%s'",
	                    acceptance_line(arena, name, STR("removed")).ptr);
	warning_add(queue->diag, WARN_BENCHMARK_REMOVED,
	            "the benchmark %.*s is missing from %s; check that it still runs%s",
	            STR_ARG(name),
	            request->read.scratch != NULL ? "the candidate"
	                                          : roots_of(&queue->pairing, CAND)->at[0],
	            policy->reads_acceptances ? advice : "");
}

/* A file that was meant to be a profile counts, so that a damaged base is no first run. */
static bool has_results(const struct job_queue *queue, enum side side)
{
	for (size_t i = 0; i < queue->jobs.len; i++) {
		const struct pair_job *job = &queue->jobs.at[i];
		const struct file *file = job->files.first[side];
		if (file != NULL &&
		    (is_profile(job->results[side]) || job->results[side] == READ_COMPRESSED ||
		     is_named_like_a_profile(file)))
			return true;
	}
	return false;
}

static bool fail_for_no_pair(struct job_queue *queue)
{
	const text_list *sides = queue->request->directories.sides;
	if (!has_results(queue, BASE) && queue->suite->added.len > 0)
		return fail_for_no_base(&queue->pairing, queue->diag);
	if (sides[CAND].len == 0)
		return fail(
		        queue->diag,
		        "nothing to compare: %s holds no new profile with an earlier one beside it",
		        sides[BASE].at[0]);
	return fail(queue->diag,
	            "nothing to compare: %s and %s have no profile at the same relative path",
	            sides[BASE].at[0], sides[CAND].at[0]);
}

static bool do_jobs(struct job_queue *queue)
{
	size_t workers = workers_available();
	workers_run(workers < queue->jobs.len ? workers : queue->jobs.len, work, queue);
	for (size_t i = 0; i < queue->jobs.len; i++) {
		const struct pair_job *job = &queue->jobs.at[i];
		const struct file *file = any_file(job);
		/* Logs and notes may share a name, as nothing depends on how they pair. */
		if (!is_paired(job) && file->same_name != NULL && has_a_profile(job))
			fail_for_same_names(file->path, file->same_name, queue->diag);
		diag_append(queue->diag, &job->diag, STR(""));
		if (queue->diag->failed)
			return false;
		if (!has_a_profile(job))
			skip(queue, job);
		else if (!is_paired(job))
			add_unpaired(queue, job->files.name,
			             job->files.first[BASE] != NULL ? BASE : CAND);
	}
	return queue->suite->benchmarks.len > 0 || fail_for_no_pair(queue);
}

bool suite_compare(const struct suite_request *request, struct diag *diag, struct suite *suite)
{
	*suite = (struct suite){.spool.memory.arena = diag->arena,
	                        .gate = request->gate,
	                        .view = request->view,
	                        .diag = diag};
	struct job_queue queue = {.request = request,
	                          .pairing = {request->directories.sides, request->baseline},
	                          .lock = PTHREAD_MUTEX_INITIALIZER,
	                          .only_matched = NEW(diag->arena, bool, request->diff->only.len),
	                          .diag = diag,
	                          .suite = suite};
	size_t earlier_warnings = diag->warnings.len;
	if (!list_jobs(&queue) || !do_jobs(&queue))
		return false;
	suite_summarise(suite);
	size_t count = suite->benchmarks.len;
	if (!gate_check_only(&request->diff->only, 0, queue.only_matched, diag))
		return false;
	if (gate_is_on(suite->gate) && suite->unlimited > 0 &&
	    suite->unlimited + suite->report_only == count)
		return gate_fail_for_no_limit(suite->gate, suite->benchmarks.at[0].name, count,
		                              diag);
	policy_warn_of_unused_lines(&suite->gate->policy, diag);
	suite_decide(suite, earlier_warnings);
	return gate_check_strictly(suite->gate, diag);
}
