/*
 * Work that a measured function may have handed to another thread or process. A profile has no
 * times. But each thread dumps its costs as it starts or awaits another, and as it ends, so the
 * order of the dumps shows which work was over before the first call.
 */
#include "../workspace/files.h"
#include "view.h"

enum {
	MOST_HEADER_BYTES = 1 << 16,
	/* Instructions that it takes just to start, wait and end. */
	IDLE_THREAD = 5000,
	IDLE_PROCESSES = 100000 /* a shell and the program that it runs */
};

void elsewhere_add_options(struct arena *arena, text_list *options)
{
	texts_add(arena, options,
	          ARGUMENTS("--separate-threads=yes", "--collect-systime=yes", "--collect-bus=yes",
	                    "--dump-before=__call_tls_dtors", "--dump-after=pthread_join*",
	                    "--dump-after=wait4"));
}

/* What one thread did between two of its dumps. */
struct stretch {
	uint32_t thread;
	size_t start; /* how many dumps are known to have been written before it */
	int64_t cost;
	bool is_of_main_thread, has_function;
};

static uint32_t header_number(struct str header, const char *key)
{
	struct str rest = str_after(header, key);
	int64_t number = 0;
	count_parse(str_trim(str_next_field(&rest, '\n')), &number);
	return (uint32_t)number;
}

static struct stretch identify(const char *dump, struct tuples *threads)
{
	struct arena arena = {0};
	struct str header = files_head(&arena, dump, MOST_HEADER_BYTES);
	const uint32_t key[] = {header_number(header, "\npid:"),
	                        header_number(header, "\nthread:")};
	arena_free(&arena);
	return (struct stretch){.thread = tuples_add(threads, key),
	                        .is_of_main_thread = key[1] == 1};
}

static struct str object_of(const struct view_of_run *run, size_t entry)
{
	return str_basename(names_text(run->names, run->profile->entries.at[entry].place.object));
}

/* Loading a program is no work that was handed to it. */
static void read_stretch(const char *dump, str_list symbols, struct stretch *stretch)
{
	struct arena arena = {0};
	struct view_of_run run;
	if (view_read(dump, false, &(struct diag){.arena = &arena}, &run)) {
		stretch->has_function = view_totals(&run, symbols).cost > 0;
		for (size_t i = 0; i < run.profile->entries.len; i++)
			if (!str_starts(object_of(&run, i), "ld-"))
				stretch->cost += run.profile->events.at[0].costs[i];
	}
	arena_free(&arena);
}

int64_t elsewhere_cost(text_list dumps, str_list symbols)
{
	struct arena arena = {0};
	struct tuples threads = {.arena = &arena, .width = 2};
	struct stretch *stretches = NEW(&arena, struct stretch, dumps.len);
	size_t *dumped = NEW(&arena, size_t, dumps.len); /* by thread, as is the next */
	bool *is_caller = NEW(&arena, bool, dumps.len), has_several = false;
	for (size_t i = 0; i < dumps.len; i++) {
		stretches[i] = identify(dumps.at[i], &threads);
		uint32_t thread = stretches[i].thread;
		stretches[i].start = dumped[thread];
		dumped[thread] = i + 1;
		has_several |= thread > 0;
	}
	size_t first = dumps.len, last = 0;
	for (size_t i = 0; i < dumps.len && has_several; i++) {
		read_stretch(dumps.at[i], symbols, &stretches[i]);
		if (!stretches[i].has_function)
			continue;
		is_caller[stretches[i].thread] = true;
		first = stretches[i].start < first ? stretches[i].start : first;
		last = i;
	}
	int64_t of_threads = 0, of_processes = 0;
	for (size_t i = first; i < dumps.len; i++) {
		const struct stretch *stretch = &stretches[i];
		if (is_caller[stretch->thread] || stretch->start > last)
			continue;
		if (stretch->is_of_main_thread)
			of_processes += stretch->cost;
		else if (stretch->cost > IDLE_THREAD)
			of_threads += stretch->cost;
	}
	arena_free(&arena);
	return of_threads + (of_processes > IDLE_PROCESSES ? of_processes : 0);
}

/* The C library's allocator, loader and clock use both means, and reach no other thread by them. */
static bool is_private(const struct view_of_run *run, size_t entry)
{
	static const char *const parts[] = {"alloc",    "free", "brk",    "map",  "madvise",
	                                    "mprotect", "time", "random", "arena"};
	struct str symbol = names_text(&run->symbols, run->symbol_of[entry]);
	for (size_t i = 0; i < LENGTH(parts) && str_starts(object_of(run, entry), "libc."); i++)
		if (str_has(symbol, parts[i]) && !str_has(symbol, "timed"))
			return true;
	return str_starts(object_of(run, entry), "ld-");
}

/*
 * Callgrind books a call that blocked to whichever thread ran last. So outside the C library, only
 * a function that has about one for each of its own calls is taken to make them.
 */
static bool makes_system_calls(const struct view_of_run *run, size_t entry, int64_t count)
{
	return str_starts(object_of(run, entry), "libc.") ||
	       2 * count > run->calls[run->symbol_of[entry]];
}

str_list elsewhere_channels(const struct view_of_run *whole, struct arena *arena)
{
	const struct profile *profile = whole->profile;
	struct names channels = {.arena = arena};
	for (const struct event *event = profile->events.at; event != VEC_END(profile->events);
	     event++) {
		if (!str_is(event->name, "sysCount") && !str_is(event->name, "Ge"))
			continue;
		for (size_t i = 0; i < profile->entries.len; i++)
			if (event->costs[i] > 0 && !is_private(whole, i) &&
			    (!str_is(event->name, "sysCount") ||
			     makes_system_calls(whole, i, event->costs[i])))
				names_add(&channels,
				          names_text(&whole->symbols, whole->symbol_of[i]));
	}
	return (str_list){channels.texts.at, channels.texts.len, channels.texts.cap};
}
