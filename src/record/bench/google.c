/*
 * Google Benchmark. It tries 1, 10, 100 iterations and so on, until a try lasts long enough, and
 * reports the last. Callgrind dumps wherever the timer starts or stops, so the dumps of that try
 * that end while the timer runs hold its iterations and nothing else.
 */
#include "../workspace/files.h"
#include "base/count.h"
#include "harness.h"

/* The library may have inlined the last two into the first two, which are never in its header. */
#define START "benchmark::State::StartKeepRunning()"
#define FINISH "benchmark::State::FinishKeepRunning()"
#define RESUME "benchmark::State::ResumeTiming()"
#define PAUSE "benchmark::State::PauseTiming()"

#define TRY_IN_LOG "LOG(2): Running "

enum {
	LEAST_MILLISECONDS = 20,
	LONGER_BY = 6, /* at each attempt */
	/* With either, entering and leaving the loop is lost in the iterations. */
	ENOUGH_INSTRUCTIONS = 200000,
	ENOUGH_ITERATIONS = 100000
};

static void ask_for_list(struct invocation *invocation, struct arena *arena)
{
	texts_add(arena, &invocation->words,
	          ARGUMENTS("--benchmark_list_tests=true", "--benchmark_format=console",
	                    "--benchmark_out="));
}

static text_list read_list(struct str output, struct arena *arena)
{
	text_list names = {0};
	while (output.len > 0) {
		struct str line = str_next_field(&output, '\n');
		if (str_trim(line).len > 0)
			VEC_PUSH(arena, names, arena_copy(arena, line).ptr);
	}
	return names;
}

static void ask_for_run(const struct bench_request *request, struct invocation *invocation,
                        text_list *options, struct arena *arena)
{
	const char *filter = text_escaped(arena, str_from(request->name), '\\', ".[\\()*+?{|^$");
	int milliseconds = LEAST_MILLISECONDS * request->stretch;
	for (int i = 0; i < request->attempt; i++)
		milliseconds *= LONGER_BY;
	/* Before 1.8 a unit is an error, and since then its lack is only remarked on. */
	const char *length = text_printf(arena, "--benchmark_min_time=%de-3", milliseconds);
	/* With the user's own number of iterations, as in 1000x, even uneven ones repeat. */
	for (size_t i = 0; i < invocation->words.len; i++) {
		struct str word = str_from(invocation->words.at[i]);
		if (str_starts(word, "--benchmark_min_time=") && str_ends(word, "x"))
			length = word.ptr;
	}
	texts_add(arena, &invocation->words,
	          ARGUMENTS(text_printf(arena, "--benchmark_filter=^%s$", filter), length,
	                    text_printf(arena, "--benchmark_out=%s", request->report),
	                    "--benchmark_out_format=json", "--benchmark_repetitions=1", "--v=2"));
	/* One iteration, to fill caches and pools. As an option, it is an error before 1.7. */
	texts_add(arena, &invocation->environment, ARGUMENTS("BENCHMARK_MIN_WARMUP_TIME=1e-12"));
	/* Zeroing keeps the set-up out of a dump that is written while the timer runs. */
	texts_add(arena, options,
	          ARGUMENTS("--zero-before=" START, "--dump-after=" START, "--zero-before=" RESUME,
	                    "--dump-after=" RESUME, "--dump-before=" FINISH,
	                    "--dump-before=" PAUSE));
}

/* The first value of that key, in JSON that has one on each line; or nothing. */
static struct str value_of(struct str json, const char *key, struct arena *arena)
{
	json = str_after(json, text_printf(arena, " \"%s\": ", key));
	json = str_trim(str_next_field(&json, '\n'));
	str_chop(&json, ",");
	return json;
}

static struct str from_last(struct str text, const char *mark)
{
	struct str found = STR("");
	for (size_t at; (at = str_find(text, mark)) != NOT_FOUND; text = str_skip(found, 1))
		found = str_skip(text, at);
	return found;
}

/* With ReportAggregatesOnly, only the log has them: "Running NAME for 1000". */
static int64_t count_iterations(const struct bench_run *run, struct arena *arena)
{
	struct str digits = value_of(from_last(run->report, "\"run_type\": \"iteration\""),
	                             "iterations", arena);
	if (digits.len == 0) {
		digits = from_last(run->errors, TRY_IN_LOG);
		digits = str_next_field(&digits, '\n');
		digits = str_tail(digits, str_span_back(digits, is_digit));
	}
	int64_t count = 0;
	count_parse(digits, &count);
	return count;
}

/*
 * The last dump of the try that is reported. A MemoryManager and a ProfilerManager each add a try
 * to each repetition, which is not logged.
 */
static size_t find_reported_try(const struct bench_run *run, struct arena *arena)
{
	VEC(size_t) ends = {0};
	for (size_t i = 0; i < run->dumps.len; i++)
		if (str_ends(run->dumps.at[i].trigger, FINISH))
			VEC_PUSH(arena, ends, i);
	size_t logged = 0;
	for (struct str log = run->errors; log.len > 0;)
		logged += str_has(str_next_field(&log, '\n'), TRY_IN_LOG);
	int64_t repetitions = 1;
	count_parse(value_of(run->report, "repetitions", arena), &repetitions);
	size_t added = logged > 0 && logged < ends.len ? ends.len - logged : 0;
	return ends.len > 0 ? ends.at[ends.len - 1 - added / (size_t)count_max(repetitions, 1)] : 0;
}

/* Gives a weight to all that is timed in the try. Returns its instructions, or UNKNOWN. */
static int64_t weigh_try(struct bench_run *run, size_t last)
{
	struct bench_dump *dumps = run->dumps.at;
	size_t first = last;
	while (first > 0 && !str_ends(dumps[first - 1].trigger, START))
		first--;
	if (first == 0)
		return UNKNOWN;
	int64_t instructions = 0;
	bool is_timed = true;
	for (size_t i = first; i <= last; i++) {
		dumps[i].weight = is_timed;
		instructions += is_timed ? dumps[i].instructions : 0;
		if (is_timed && str_has(dumps[i].trigger, "clone"))
			run->remark = "starts threads or processes, whose work counts while its "
			              "timer runs";
		is_timed = str_ends(dumps[i].trigger, RESUME) ||
		           (is_timed && !str_ends(dumps[i].trigger, PAUSE));
	}
	return instructions;
}

static const char *why_left_out(const struct bench_run *run, struct arena *arena)
{
	struct str error = value_of(run->report, "error_message", arena);
	struct str skip = value_of(run->report, "skip_message", arena);
	struct str threads = value_of(run->report, "threads", arena);
	if (error.len > 0 || skip.len > 0)
		return text_printf(arena, "%s, saying %.*s",
		                   error.len > 0 ? "failed" : "was skipped",
		                   STR_ARG(error.len > 0 ? error : skip));
	if (threads.len > 0 && !str_is(threads, "1"))
		return "runs in several threads, whose timers overlap";
	return run->iterations == 0 ? "was listed, but did not run" : NULL;
}

static enum bench_outcome read_run(struct bench_run *run, struct arena *arena)
{
	run->iterations = count_iterations(run, arena);
	run->remark = why_left_out(run, arena);
	if (run->remark != NULL)
		return BENCH_LEFT_OUT;
	if (!str_equal(value_of(run->report, "run_name", arena),
	               value_of(from_last(run->report, " \"run_name\": "), "run_name", arena))) {
		run->remark = "ran with other benchmarks; have main() obey --benchmark_filter";
		return BENCH_ERROR;
	}
	int64_t instructions = weigh_try(run, find_reported_try(run, arena));
	if (instructions == UNKNOWN) {
		run->remark =
		        "ran, but Callgrind did not see " START
		        "; do not strip the program, or link the benchmark library with -flto";
		return BENCH_ERROR;
	}
	bool is_fixed = strstr(run->request.name, "/iterations:") != NULL ||
	                strstr(run->request.name, "/min_time:") != NULL;
	return is_fixed || instructions >= ENOUGH_INSTRUCTIONS ||
	                       run->iterations >= ENOUGH_ITERATIONS
	               ? BENCH_MEASURED
	               : BENCH_TOO_SHORT;
}

/* Of a program with the library in it, and of one that loads it. */
static const char *const marks[] = {"benchmark_list_tests", "libbenchmark.so",
                                    "libbenchmark_main.so", NULL};

const struct harness google_benchmark = {"Google Benchmark", marks,       ask_for_list,
                                         read_list,          ask_for_run, read_run};
