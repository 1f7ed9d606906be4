/*
 * Criterion. With --profile-time 1 it only warms up: it calls Bencher::iter, or one of its kin, for
 * 1, 2, 4... iterations until a second has passed. Those functions are never inlined, so Callgrind
 * can write a dump on each side of such a batch, whatever became of the benchmark's body.
 */
#include "../workspace/files.h"
#include "harness.h"

enum {
	TITLE_BYTES = 100, /* a longer name is listed cut short, with "..." */
	MOST_BATCHES = 62,
	/* From 128 iterations on, two batches of iter_batched read the clock equally often. */
	STEADY_BATCHES = 8
};

static void ask_for_list(struct invocation *invocation, struct arena *arena)
{
	static const char *const modes[] = {"--bench", "--test", "--list", NULL};
	text_list given = invocation->words, words = {0};
	for (size_t i = 0; i < given.len; i++) {
		struct str word = str_from(given.at[i]);
		if (str_starts(word, "--profile-time"))
			i += !str_has(word, "=");
		else if (!str_is_any(word, modes))
			VEC_PUSH(arena, words, given.at[i]);
		if (i == invocation->program)
			texts_add(arena, &words, ARGUMENTS("--bench", "--list"));
	}
	invocation->words = words;
}

static text_list read_list(struct str output, struct arena *arena)
{
	text_list names = {0};
	while (output.len > 0) {
		struct str line = str_next_field(&output, '\n');
		if (str_chop(&line, ": benchmark") || str_chop(&line, ": bench"))
			VEC_PUSH(arena, names, arena_copy(arena, line).ptr);
	}
	return names;
}

/* Older releases have no --exact. */
static const char *pattern_for(struct str name, struct arena *arena)
{
	bool is_cut = name.len >= TITLE_BYTES && str_chop(&name, "...");
	const char *literal = text_escaped(arena, name, '\\', "\\.+*?()|[]{}^$");
	return text_printf(arena, "^%s%s", literal, is_cut ? "" : "$");
}

static void ask_for_run(const struct bench_request *request, struct invocation *invocation,
                        text_list *options, struct arena *arena)
{
	/*
	 * Legacy mangling, then v0. Callgrind loses a pattern that has another's text up to a
	 * wildcard, hence the question marks.
	 */
	texts_add(arena, options,
	          ARGUMENTS("--dump-before=criterion::bencher::*::iter*",
	                    "--dump-after=?riterion::bencher::*::iter*",
	                    "--dump-before=<criterion::bencher::*::iter*",
	                    "--dump-after=?criterion::bencher::*::iter*"));
	/* It asks gnuplot for its version, which would take seconds under Valgrind. */
	VEC_PUSH(arena, *options, "--trace-children-skip=*/gnuplot");
	/* Only for iter_batched: a benchmark that reads the clock would be slowed to a crawl. */
	if (request->attempt > 0)
		VEC_PUSH(arena, *options, "--dump-before=?lock_gettime*");
	invocation->words.len = invocation->program + 1;
	texts_add(arena, &invocation->words,
	          ARGUMENTS("--bench", "--profile-time", "1",
	                    pattern_for(str_from(request->name), arena)));
	/* Or it asks "cargo metadata" where to write, and a profiler's hook writes in the tree. */
	texts_add(arena, &invocation->environment,
	          ARGUMENTS(text_printf(arena, "CRITERION_HOME=%s.criterion", request->report)));
}

/* One outermost call of an iter function: the dumps from `first` up to `end`. */
struct batch {
	size_t first, end;
	size_t clock_reads;
	int64_t instructions;
};

typedef VEC(struct batch) batch_list;

static bool ends_at_clock(const struct bench_dump *dump)
{
	return str_starts(dump->trigger, "--dump-before=clock_gettime");
}

static batch_list find_batches(const struct bench_run *run, struct arena *arena)
{
	batch_list batches = {0};
	struct batch batch = {0};
	size_t depth = 0;
	for (size_t i = 0; i < run->dumps.len; i++) {
		const struct bench_dump *dump = &run->dumps.at[i];
		batch.instructions += dump->instructions;
		batch.clock_reads += ends_at_clock(dump);
		batch.end = i + 1;
		if (!str_has(dump->trigger, "criterion::bencher::"))
			continue;
		if (str_starts(dump->trigger, "--dump-before=")) {
			if (depth++ == 0)
				batch = (struct batch){.first = i + 1};
		} else if (depth > 0 && --depth == 0) {
			VEC_PUSH(arena, batches, batch);
		}
	}
	return batches;
}

/*
 * The count of iterations rests on this. Two batches on, cost should rise four times as much; it
 * rises twice as much if iter is called twice. The first batch may hold one-off work.
 */
static bool do_batches_double(batch_list batches)
{
	if (batches.len < 6)
		return true;
	const struct batch *last = &batches.at[batches.len - 1];
	int64_t rise = last[0].instructions - last[-2].instructions;
	return batches.len <= MOST_BATCHES && rise > last[0].instructions / 100 &&
	       rise > 3 * (last[-2].instructions - last[-4].instructions);
}

static size_t count_started(struct str text)
{
	size_t count = 0;
	while (text.len > 0)
		count += str_has(str_next_field(&text, '\n'), ": Profiling for ");
	return count;
}

/*
 * iter_batched reads the clock as it begins and ends, and on each side of the routine. So the
 * routine ends at the third read, the fifth and so on. Returns the instructions that it weighed.
 */
static int64_t weigh(struct bench_run *run, const struct batch *batch, bool skips_set_up,
                     int weight)
{
	int64_t instructions = 0;
	for (size_t i = batch->first, reads = 0; i < batch->end; i++) {
		struct bench_dump *dump = &run->dumps.at[i];
		if (!skips_set_up || (reads > 0 && reads % 2 == 0 && reads < batch->clock_reads)) {
			dump->weight = weight;
			instructions += dump->instructions;
		}
		reads += ends_at_clock(dump);
	}
	return instructions;
}

static const char *why_left_out(const struct bench_run *run, batch_list batches)
{
	if (count_started(run->output) + count_started(run->errors) != 1)
		return "cannot be run alone (give it a name whose first 100 bytes no other has)";
	if (batches.len == 0)
		return "has no symbol for Bencher::iter (build it without stripping)";
	if (run->request.attempt == 0 && !do_batches_double(batches))
		return "has a cost that is not proportional to its iterations (have it call "
		       "Bencher::iter once, and do equal work in each)";
	return NULL;
}

static enum bench_outcome read_run(struct bench_run *run, struct arena *arena)
{
	batch_list batches = find_batches(run, arena);
	run->remark = why_left_out(run, batches);
	if (run->remark != NULL)
		return BENCH_LEFT_OUT;
	/* Every other run counts fewer iterations, so that uneven ones show as noise. */
	bool is_short = run->request.attempt > 0 && batches.len < STEADY_BATCHES;
	batches.len -= batches.len > 3 && run->request.stretch % 2 == 0 && !is_short;
	const struct batch *last = &batches.at[batches.len - 1];
	run->iterations = INT64_C(1) << (batches.len - 1);
	struct str function = run->dumps.at[last->end - 1].trigger;
	bool has_set_up =
	        str_has(function, ">::iter_batched") || str_has(function, ">::iter_with_");
	if (has_set_up && run->request.attempt == 0)
		return BENCH_TOO_SHORT;
	bool skips_set_up = has_set_up && batches.at[0].clock_reads == 4 &&
	                    last->clock_reads % 2 == 0 &&
	                    last->clock_reads <= 2 + 2 * (uint64_t)run->iterations;
	if (has_set_up && !skips_set_up)
		run->remark =
		        "is counted with the set-up of its iter_batched, which can be left out "
		        "only if Criterion alone reads the clock";
	else if (run->has_threads)
		run->remark =
		        "runs with several threads, whose work counts only until its loop ends";
	else if (str_has(function, ">::iter_custom"))
		run->remark = "times itself with iter_custom, so all that its closure does for an "
		              "iteration is counted, timed or not";
	/* What a batch costs whatever its size drops out of the difference. */
	int64_t instructions = weigh(run, last, skips_set_up, 1);
	if (batches.len > 2 && weigh(run, last - 1, skips_set_up, 0) < instructions) {
		weigh(run, last - 1, skips_set_up, -1);
		run->iterations /= 2;
	}
	/* On a busy machine, the dumps themselves can use up the second. */
	return is_short ? BENCH_TOO_SHORT : BENCH_MEASURED;
}

const struct harness criterion = {
        .name = "Criterion",
        .marks = (const char *const[]){"This executable is a Criterion.rs benchmark", NULL},
        .ask_for_list = ask_for_list,
        .read_list = read_list,
        .ask_for_run = ask_for_run,
        .read_run = read_run};
