/*
 * --toggle-collect flips collection on entering any symbol that fits. So if one calls another, as f
 * does f.cold or one overload the next, the inner one turns it off, and leaves no trace of that in
 * the profile. We therefore record the whole program first, and choose exact symbols from that.
 */
#include "function.h"

#include "view.h"

enum {
	MOST_NAMES = 4 /* in a message */
};

bool measured_is_sought(const struct measured_symbols *measured)
{
	return measured->function != NULL && measured->symbols.len == 0;
}

text_list measured_options(const struct measured_symbols *measured, struct arena *arena)
{
	text_list options = {0};
	if (measured_is_sought(measured))
		elsewhere_add_options(arena, &options);
	VEC_APPEND(arena, options, measured->options);
	return options;
}

bool measured_refuse_go(struct diag *diag)
{
	return fail(diag,
	            "--measure cannot follow calls in Go, which switches stacks; leave it out, "
	            "and fix the iterations in --run, as with -test.benchtime=1000x");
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
	return fail(diag, "--measure '%s' matches several functions (%s%s); give more of the name",
	            function, buf_terminated(&list),
	            plain.texts.len > MOST_NAMES ? ", and more" : "");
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
		view_mark_relatives(run, found.at[i], false, NULL, is_related);
		view_mark_relatives(run, found.at[i], true, NULL, is_related);
	}
	return outer;
}

/* Whether each symbol was called again, and all cost lies in those calls. */
static bool is_just_the_measured_function(const struct view_of_run *run, str_list symbols)
{
	for (size_t i = 0; i < symbols.len; i++)
		if (view_totals(run, (str_list){&symbols.at[i], 1, 1}).cost == 0)
			return false;
	return view_totals(run, symbols).cost == run->profile->events.at[0].listed;
}

static struct str defining_file_of(const struct view_of_run *run, uint32_t symbol)
{
	size_t entry = 0;
	while (run->symbol_of[entry] != symbol)
		entry++;
	struct place place = run->profile->entries.at[entry].place;
	return str_basename(names_text(run->names, place.defining_file != NONE ? place.defining_file
	                                                                       : place.file));
}

static void choose_symbols(struct measured_symbols *measured, const struct view_of_run *run,
                           text_list dumps, struct diag *diag)
{
	static const char *const go_runtime[] = {"runtime.mstart", "runtime.newproc", NULL};
	struct arena *arena = diag->arena;
	symbol_list found = find_fitting(run, measured->function);
	if (view_has_any(run, go_runtime))
		measured_refuse_go(diag);
	if (diag->failed || !check_one_function(run, found, measured->function, diag))
		return;
	if (found.len == 0) {
		measured->offers = missing_offers(run, measured->function, arena);
		measured->inlined_from = missing_inlined_from(dumps, measured->function, arena);
		return;
	}
	str_list fitting = {0};
	for (size_t i = 0; i < found.len; i++)
		VEC_PUSH(run->arena, fitting, names_text(&run->symbols, found.at[i]));
	measured->symbols = outer_symbols(run, found, arena);
	measured->options = patterns_to_collect(run, measured->symbols, arena);
	measured->defining_file = arena_copy(arena, defining_file_of(run, found.at[0]));
	measured->account = account_open(run, dumps, fitting, measured->symbols, arena);
}

bool measured_review(struct measured_symbols *measured, const char *profile, text_list dumps,
                     const char *label, struct diag *diag)
{
	struct arena arena = {0};
	struct diag reading = {.arena = &arena};
	struct view_of_run run;
	if (!view_read(profile, false, &reading, &run))
		fail(diag, "%s: %.*s", label, STR_ARG(reading.error));
	else if (measured_is_sought(measured))
		choose_symbols(measured, &run, dumps, diag);
	else if (is_just_the_measured_function(&run, measured->symbols))
		account_add_run(measured->account, &run, measured->symbols);
	else
		fail(diag,
		     "%s: Callgrind did not count just %s; if it has overloads, give its "
		     "parameters, and see that nothing else turns collection on and off",
		     label, measured->function);
	arena_free(&arena);
	return !diag->failed;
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
