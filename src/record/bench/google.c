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

enum {
	LEAST_MILLISECONDS = 20,
	LONGER_BY = 6, /* at each attempt */
	/* With either, entering and leaving the loop is lost in the iterations. */
	ENOUGH_INSTRUCTIONS = 200000,
	ENOUGH_ITERATIONS = 100000
};

static void ask_for_list(struct invocation *invocation, struct arena *arena)
{
	texts_append(arena, &invocation->words, "--benchmark_list_tests=true");
	texts_append(arena, &invocation->words, "--benchmark_format=console");
	texts_append(arena, &invocation->words, "--benchmark_out=");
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
	struct buf filter = {.arena = arena};
	for (const char *at = request->name; *at != '\0'; at++)
		buf_printf(&filter, "%s%c", is_one_of(*at, ".[\\()*+?{|^$") ? "\\" : "", *at);
	int milliseconds = LEAST_MILLISECONDS * request->stretch;
	for (int i = 0; i < request->attempt; i++)
		milliseconds *= LONGER_BY;
	const char *const arguments[] = {
	        text_printf(arena, "--benchmark_filter=^%s$", buf_terminated(&filter)),
	        /* Before 1.8 a unit is an error, and since then its lack is only remarked on. */
	        text_printf(arena, "--benchmark_min_time=%de-3", milliseconds),
	        text_printf(arena, "--benchmark_out=%s", request->report),
	        "--benchmark_out_format=json", "--benchmark_repetitions=1", "--v=2"};
	for (size_t i = 0; i < LENGTH(arguments); i++)
		texts_append(arena, &invocation->words, arguments[i]);
	/* One iteration, to fill caches and pools. As an option, it would be an error before 1.7.
	 */
	texts_append(arena, &invocation->environment, "BENCHMARK_MIN_WARMUP_TIME=1e-12");
	/* Zeroing keeps the set-up out of a dump that is written while the timer runs. */
	static const char *const points[] = {"--zero-before=" START,  "--dump-after=" START,
	                                     "--zero-before=" RESUME, "--dump-after=" RESUME,
	                                     "--dump-before=" FINISH, "--dump-before=" PAUSE};
	for (size_t i = 0; i < LENGTH(points); i++)
		VEC_PUSH(arena, *options, points[i]);
}

/* The first value of that key, in JSON that has one on each line; or nothing. */
static struct str value_of(struct str json, const char *key, struct arena *arena)
{
	json = str_skip(json, str_find(json, text_printf(arena, " \"%s\": ", key)));
	str_next_field(&json, ':');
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
		digits = from_last(run->errors, "LOG(2): Running ");
		digits = str_next_field(&digits, '\n');
		digits = str_tail(digits, str_span_back(digits, is_digit));
	}
	int64_t count = 0;
	count_parse(digits, &count);
	return count;
}

/* The dumps of one try. */
struct
try {
	size_t first, end;
	int64_t instructions;
};

/* Gives a weight to all that is timed in the last try before `end`. */
static struct try weigh_try(struct bench_run *run, size_t end)
{
	struct bench_dump *dumps = run->dumps.at;
	while (end > 0 && !str_ends(dumps[end - 1].trigger, FINISH))
		end--;
	struct try try = {end, end};
	while (try.first > 0 && !str_ends(dumps[try.first - 1].trigger, START))
		try.first--;
	bool is_timed = true;
	for (size_t i = try.first; i < end && try.first > 0; i++) {
		dumps[i].weight = is_timed;
		try.instructions += is_timed ? dumps[i].instructions : 0;
		if (is_timed && str_has(dumps[i].trigger, "clone"))
			run->remark = "starts threads or processes; their work counts while its "
			              "timer runs";
		is_timed = str_ends(dumps[i].trigger, RESUME) ||
		           (is_timed && !str_ends(dumps[i].trigger, PAUSE));
	}
	return try;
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
		run->remark = "ran among others; have main() obey --benchmark_filter";
		return BENCH_ERROR;
	}
	struct try try = weigh_try(run, run->dumps.len);
	if (str_has(run->report, "\"allocs_per_iter\"") && try.first > 0) {
		/* A MemoryManager has one more try made, of at most 16 iterations. */
		for (size_t i = try.first; i < try.end; i++)
			run->dumps.at[i].weight = 0;
		try = weigh_try(run, try.first);
	}
	if (try.first == 0) {
		run->remark = "ran, but Callgrind did not see " START "; do not strip the "
		              "program, or optimise the library with it at link time";
		return BENCH_ERROR;
	}
	bool is_fixed = strstr(run->request.name, "/iterations:") != NULL ||
	                strstr(run->request.name, "/min_time:") != NULL;
	return is_fixed || try.instructions >= ENOUGH_INSTRUCTIONS ||
	                       run->iterations >= ENOUGH_ITERATIONS
	               ? BENCH_MEASURED
	               : BENCH_TOO_SHORT;
}

/* Of a program with the library in it, and of one that loads it. */
static const char *const marks[] = {"benchmark_list_tests", "libbenchmark.so",
                                    "libbenchmark_main.so", NULL};

const struct harness google_benchmark = {"Google Benchmark", marks,       ask_for_list,
                                         read_list,          ask_for_run, read_run};
