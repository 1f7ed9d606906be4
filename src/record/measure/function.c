/*
 * --toggle-collect flips collection on entering any symbol that fits. So if one calls another, as f
 * does f.cold or one overload the next, the inner one turns it off, and leaves no trace of that in
 * the profile. We therefore record the whole program first, and choose exact symbols from that.
 */
#include "function.h"

#include <fcntl.h>
#include <unistd.h>

#include "../workspace/files.h"
#include "diff/measured.h"
#include "read/read.h"

enum {
	MOST_NAMES = 4 /* in a message */
};

text_list measured_options(const struct measured_symbols *measured, struct arena *arena)
{
	text_list options = {0};
	for (size_t i = 0; i < measured->symbols.len; i++) {
		struct buf option = {.arena = arena};
		buf_add_text(&option, "--toggle-collect=");
		/* A pointer's star would be a wildcard, and fit the function's lambdas too. */
		for (const char *at = measured->symbols.at[i].ptr; *at != '\0'; at++)
			buf_add_text(&option, *at == '*' ? "?" : (char[]){*at, '\0'});
		VEC_PUSH(arena, options, buf_terminated(&option));
	}
	return options;
}

/* A profile, with its entries gathered into symbols. */
struct view_of_run {
	struct arena *arena;
	const struct names *names;
	const struct profile *profile;
	struct names symbols;
	uint32_t *symbol_of; /* by entry */
	int64_t *costs;      /* by symbol: of the calls to it, with their callees */
	int64_t *calls;
};

static bool read_run(const char *path, struct diag *diag, struct view_of_run *run)
{
	struct input input = {.fd = open(path, O_RDONLY | O_CLOEXEC), .path = path};
	if (input.fd < 0) {
		files_fail("read", path, diag);
		return false;
	}
	struct reader reader;
	reader_start(&reader, diag->arena, diag, (struct read_options){0});
	read_side(&reader, &input, BASE);
	close(input.fd);
	const struct profile *profile = &reader.pair->profiles[BASE];
	*run = (struct view_of_run){diag->arena,
	                            reader.pair->names,
	                            profile,
	                            {.arena = diag->arena},
	                            NEW(diag->arena, uint32_t, profile->entries.len),
	                            NEW(diag->arena, int64_t, profile->entries.len),
	                            NEW(diag->arena, int64_t, profile->entries.len)};
	run->symbols.texts.cap = profile->entries.len;
	run->symbols.texts.at = NEW(diag->arena, struct str, profile->entries.len);
	for (size_t i = 0; i < profile->entries.len; i++)
		run->symbol_of[i] =
		        names_add(&run->symbols, entry_symbol(run->names, &profile->entries.at[i]));
	for (size_t i = 0; i < profile->calls.len; i++) {
		uint32_t callee = profile->calls.at[i].callee;
		if (profile->entries.at[callee].is_nested)
			continue;
		run->costs[run->symbol_of[callee]] += profile->events.at[0].call_costs[i];
		run->calls[run->symbol_of[callee]] += profile->calls.at[i].count;
	}
	return !diag->failed;
}

typedef VEC(uint32_t) symbol_list;

/* Those that fit best, the costliest first. */
static symbol_list find_fitting(const struct view_of_run *run, const char *function)
{
	symbol_list found = {0};
	enum name_fit best = FIT_ENDING;
	for (uint32_t id = 0; id < run->symbols.texts.len; id++) {
		enum name_fit fit =
		        measured_name_fit(str_from(function), names_text(&run->symbols, id));
		if (fit < best || run->costs[id] == 0)
			continue;
		found.len = fit > best ? 0 : found.len;
		best = fit;
		VEC_PUSH(run->arena, found, id);
		for (size_t i = found.len - 1;
		     i > 0 && run->costs[found.at[i - 1]] < run->costs[id]; i--) {
			found.at[i] = found.at[i - 1];
			found.at[i - 1] = id;
		}
	}
	return found;
}

/* "get" may end the names of several classes' functions, which are then not one function. */
static bool check_one_function(const struct view_of_run *run, symbol_list found,
                               const char *function, struct diag *diag)
{
	struct names plain = {.arena = run->arena};
	for (size_t i = 0; i < found.len; i++)
		names_add(&plain,
		          measured_plain_name(run->arena, names_text(&run->symbols, found.at[i])));
	if (plain.texts.len < 2 || strchr(function, '*') != NULL)
		return true;
	struct buf list = {.arena = run->arena};
	for (name_id id = 0; id < plain.texts.len && id < MOST_NAMES; id++)
		buf_printf(&list, "%s%.*s", id > 0 ? ", " : "", STR_ARG(names_text(&plain, id)));
	return fail(diag, "--measure '%s' fits several functions (%s%s); give more of the name",
	            function, buf_terminated(&list),
	            plain.texts.len > MOST_NAMES ? ", and more" : "");
}

/* Whether each symbol was called again, and all cost lies in those calls. */
static bool is_just_the_measured_function(const struct view_of_run *run,
                                          const struct measured_symbols *measured)
{
	int64_t within = 0;
	for (size_t i = 0; i < measured->symbols.len; i++) {
		name_id symbol = names_find(&run->symbols, measured->symbols.at[i]);
		if (symbol == NONE || run->costs[symbol] == 0)
			return false;
		within += run->costs[symbol];
	}
	return within == run->profile->events.at[0].listed;
}

/* Marks what the symbol calls, however indirectly; or with `is_upwards`, what calls it. */
static void mark_relatives(const struct view_of_run *run, uint32_t symbol, bool is_upwards,
                           bool *is_related)
{
	const struct profile *profile = run->profile;
	bool *is_reached = NEW(run->arena, bool, run->symbols.texts.len);
	is_reached[symbol] = true;
	for (bool has_grown = true; has_grown;) {
		has_grown = false;
		for (size_t i = 0; i < profile->calls.len; i++) {
			const struct call *call = &profile->calls.at[i];
			uint32_t from = run->symbol_of[is_upwards ? call->callee : call->caller];
			uint32_t to = run->symbol_of[is_upwards ? call->caller : call->callee];
			if (is_reached[from] && !is_reached[to])
				has_grown = is_reached[to] = is_related[to] = true;
		}
	}
	arena_release(run->arena, is_reached);
}

/* Of symbols that call each other, only the costliest is kept, which is usually the outermost. */
static str_list outer_symbols(const struct view_of_run *run, symbol_list found, struct arena *arena)
{
	bool *is_related = NEW(run->arena, bool, run->symbols.texts.len);
	str_list outer = {0};
	for (size_t i = 0; i < found.len; i++) {
		if (is_related[found.at[i]])
			continue;
		VEC_PUSH(arena, outer, arena_copy(arena, names_text(&run->symbols, found.at[i])));
		mark_relatives(run, found.at[i], false, is_related);
		mark_relatives(run, found.at[i], true, is_related);
	}
	return outer;
}

static struct str last_segment(struct str name)
{
	size_t colon = str_find_last_byte(name, ':');
	return str_skip(name, colon == NOT_FOUND ? 0 : colon + 1);
}

static str_list find_near_names(const struct view_of_run *run, const char *function,
                                struct arena *arena)
{
	struct str wanted = last_segment(measured_plain_name(run->arena, str_from(function)));
	struct names near = {.arena = arena};
	for (size_t most = 0; most <= 1 + wanted.len / 5 && near.texts.len == 0; most++) {
		for (uint32_t id = 0; id < run->symbols.texts.len && near.texts.len < MOST_NAMES;
		     id++) {
			struct str name =
			        measured_plain_name(run->arena, names_text(&run->symbols, id));
			if (str_distance(last_segment(name), wanted) <= most)
				names_add(&near, name);
		}
	}
	return (str_list){near.texts.at, near.texts.len, near.texts.cap};
}

static enum measured_result choose_symbols(struct measured_symbols *measured,
                                           const struct view_of_run *run, struct diag *diag)
{
	symbol_list found = find_fitting(run, measured->function);
	if (!check_one_function(run, found, measured->function, diag))
		return MEASURED_FAILED;
	if (found.len == 0) {
		measured->near_names = find_near_names(run, measured->function, diag->arena);
		return MEASURED_NEVER_RAN;
	}
	measured->symbols = outer_symbols(run, found, diag->arena);
	return MEASURED_RUN_AGAIN;
}

enum measured_result measured_review(struct measured_symbols *measured, const char *profile,
                                     const char *label, struct diag *diag)
{
	struct arena arena = {0};
	struct diag reading = {.arena = &arena};
	struct view_of_run run;
	enum measured_result result = MEASURED_FAILED;
	if (!read_run(profile, &reading, &run))
		fail(diag, "%s: %.*s", label, STR_ARG(reading.error));
	else if (measured->symbols.len == 0)
		result = choose_symbols(measured, &run, diag);
	else if (is_just_the_measured_function(&run, measured))
		result = MEASURED_FOUND;
	else
		fail(diag,
		     "%s: Callgrind did not count just %s; if it has overloads, give its "
		     "parameters, and see that nothing else turns collection on and off",
		     label, measured->function);
	arena_free(&arena);
	return result;
}

const char *measured_description(const struct measured_symbols *measured, struct arena *arena)
{
	struct buf lines = {.arena = arena};
	buf_printf(&lines, "desc: " MEASURED_FUNCTION_LABEL ": %s\n", measured->function);
	for (size_t i = 0; i < measured->symbols.len; i++)
		buf_printf(&lines, "desc: " MEASURED_SYMBOL_LABEL ": %s\n",
		           measured->symbols.at[i].ptr);
	return buf_terminated(&lines);
}
