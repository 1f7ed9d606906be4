/*
 * Criterion. With --profile-time 1 it only warms up: it calls Bencher::iter, or one of its kin, for
 * 1, 2, 4... iterations until a second has passed. Those functions are never inlined, so Callgrind
 * can write a dump on each side of such a batch, whatever became of the benchmark's body.
 */
#include "../workspace/files.h"
#include "harness.h"

enum {
	TITLE_BYTES = 100, /* a longer name is listed cut short, with "..." */
	MOST_BATCHES = 62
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
		if (i == 0) {
			VEC_PUSH(arena, words, "--bench");
			VEC_PUSH(arena, words, "--list");
		}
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
	struct buf pattern = {.arena = arena};
	for (size_t i = 0; i < name.len; i++)
		buf_printf(&pattern, "%s%c", is_one_of(name.ptr[i], "\\.+*?()|[]{}^$") ? "\\" : "",
		           name.ptr[i]);
	return text_printf(arena, "^%s%s", buf_terminated(&pattern), is_cut ? "" : "$");
}

static void ask_for_run(const struct bench_request *request, struct invocation *invocation,
                        text_list *options, struct arena *arena)
{
	/*
	 * Legacy mangling, then v0. Callgrind loses a pattern that has another's text up to a
	 * wildcard, hence the question marks.
	 */
	static const char *const batches[] = {"--dump-before=criterion::bencher::*::iter*",
	                                      "--dump-after=?riterion::bencher::*::iter*",
	                                      "--dump-before=<criterion::bencher::*::iter*",
	                                      "--dump-after=?criterion::bencher::*::iter*"};
	for (size_t i = 0; i < LENGTH(batches); i++)
		VEC_PUSH(arena, *options, batches[i]);
	/* Only for iter_batched: a benchmark that reads the clock would be slowed to a crawl. */
	if (request->attempt > 0)
		VEC_PUSH(arena, *options, "--dump-before=?lock_gettime*");
	const char *const words[] = {invocation->words.at[0], "--bench", "--profile-time", "1",
	                             pattern_for(str_from(request->name), arena)};
	invocation->words = (text_list){0};
	for (size_t i = 0; i < LENGTH(words); i++)
		VEC_PUSH(arena, invocation->words, words[i]);
	/* Or it asks "cargo metadata" where to write, and a profiler's hook writes into the tree.
	 */
	VEC_PUSH(arena, invocation->environment,
	         text_printf(arena, "CRITERION_HOME=%s.criterion", request->report));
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

static void weigh(struct bench_run *run, const struct batch *batch, int weight)
{
	for (size_t i = batch->first; i < batch->end; i++)
		run->dumps.at[i].weight = weight;
}

/*
 * iter_batched reads the clock as it begins and ends, and on each side of the routine. So the
 * routine ends at the third read, the fifth and so on, unless something else reads the clock too.
 */
static bool weigh_timed_parts(struct bench_run *run, batch_list batches)
{
	const struct batch *last = &batches.at[batches.len - 1];
	if (batches.at[0].clock_reads != 4 || last->clock_reads % 2 != 0 ||
	    last->clock_reads > 2 + 2 * (uint64_t)run->iterations)
		return false;
	for (size_t i = last->first, reads = 0; i < last->end; i++) {
		run->dumps.at[i].weight = reads > 0 && reads % 2 == 0 && reads < last->clock_reads;
		reads += ends_at_clock(&run->dumps.at[i]);
	}
	return true;
}

static enum bench_outcome read_run(struct bench_run *run, struct arena *arena)
{
	batch_list batches = find_batches(run, arena);
	if (count_started(run->output) + count_started(run->errors) != 1)
		run->remark =
		        "cannot be run alone; give it a name whose first 100 bytes no other has";
	else if (batches.len == 0)
		run->remark = "has no symbol for Bencher::iter; build it without stripping";
	else if (!do_batches_double(batches))
		run->remark =
		        "does not cost more in step with its iterations, so they cannot be "
		        "counted; have it call Bencher::iter once, and do equal work each time";
	if (run->remark != NULL)
		return BENCH_LEFT_OUT;
	const struct batch *last = &batches.at[batches.len - 1];
	struct str function = run->dumps.at[last->end - 1].trigger;
	run->iterations = INT64_C(1) << (batches.len - 1);
	weigh(run, last, 1);
	if (str_has(function, ">::iter_batched") || str_has(function, ">::iter_with_")) {
		if (weigh_timed_parts(run, batches))
			return BENCH_MEASURED;
		run->remark =
		        "is counted with the set-up of its iter_batched, which can be left out "
		        "only if Criterion alone reads the clock";
		return run->request.attempt == 0 ? BENCH_TOO_SHORT : BENCH_MEASURED;
	}
	if (str_has(function, ">::iter_custom"))
		run->remark = "times itself with iter_custom, so all that its closure does for an "
		              "iteration is counted, timed or not";
	/* What a batch costs whatever its size drops out of the difference. */
	if (batches.len > 2 && last->instructions > last[-1].instructions) {
		weigh(run, last - 1, -1);
		run->iterations /= 2;
	}
	return BENCH_MEASURED;
}

const struct harness criterion = {
        .name = "Criterion",
        .marks = (const char *const[]){"This executable is a Criterion.rs benchmark", NULL},
        .ask_for_list = ask_for_list,
        .read_list = read_list,
        .ask_for_run = ask_for_run,
        .read_run = read_run};
