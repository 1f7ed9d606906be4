/* What a run of the whole program says of a function that has no symbol in it. */
#include "../workspace/files.h"
#include "view.h"

enum {
	MOST_OFFERS = 4,
	MOST_SOURCE_BYTES = 1 << 22
};

/* As "get" for "a::Index<T>::get(T)". */
static struct str last_segment(struct arena *arena, struct str symbol)
{
	struct str name = measured_plain_name(arena, symbol);
	size_t colon = str_find_last_byte(name, ':');
	return str_skip(name, colon == NOT_FOUND ? 0 : colon + 1);
}

static void offer(const struct view_of_run *run, name_id symbol, struct names *offers)
{
	names_add(offers, measured_plain_name(run->arena, names_text(&run->symbols, symbol)));
}

static struct names find_near_names(const struct view_of_run *run, const char *function)
{
	struct str wanted = last_segment(run->arena, str_from(function));
	struct names near = {.arena = run->arena};
	for (size_t most = 0; most <= 1 + wanted.len / 5 && near.texts.len == 0; most++)
		for (name_id id = 0; id < run->symbols.texts.len && near.texts.len < MOST_OFFERS;
		     id++)
			if (str_distance(last_segment(run->arena, names_text(&run->symbols, id)),
			                 wanted) <= most)
				offer(run, id, &near);
	return near;
}

/* The program's own, and not those that start it or time it. */
static bool is_worth_offering(const struct view_of_run *run, size_t entry)
{
	static const char *const system[] = {"/lib", "/usr/lib", "/usr/libexec", NULL};
	static const char *const scaffolding[] = {"0x",          "(below", "_start",
	                                          "std::",       "core::", "benchmark::",
	                                          "criterion::", "test::", NULL};
	struct str name =
	        measured_plain_name(run->arena, names_text(&run->symbols, run->symbol_of[entry]));
	name_id object = run->profile->entries.at[entry].place.object;
	return name.len > 0 && !str_is(name, "main") && !str_starts_any(name, scaffolding) &&
	       !str_starts_any(names_text(run->names, object), system);
}

/* What a loop calls comes before what ran only once, which is set-up or holds the loop. */
static struct names find_costliest(const struct view_of_run *run)
{
	int64_t *ranks = NEW(run->arena, int64_t, run->symbols.texts.len);
	for (size_t i = 0; i < run->profile->entries.len; i++) {
		uint32_t id = run->symbol_of[i];
		if (is_worth_offering(run, i))
			ranks[id] = run->costs[id] +
			            (run->calls[id] > 1 ? run->profile->events.at[0].listed : 0);
	}
	struct names costliest = {.arena = run->arena};
	while (costliest.texts.len < MOST_OFFERS && run->symbols.texts.len > 0) {
		name_id best = 0;
		for (name_id id = 0; id < run->symbols.texts.len; id++)
			best = ranks[id] > ranks[best] ? id : best;
		if (ranks[best] == 0)
			break;
		offer(run, best, &costliest);
		ranks[best] = 0;
	}
	return costliest;
}

static void add_names(struct buf *text, const char *start, struct names names)
{
	for (name_id id = 0; id < names.texts.len; id++)
		buf_printf(text, "%s%.*s", id == 0 ? start : ", ", STR_ARG(names_text(&names, id)));
}

const char *missing_offers(const struct view_of_run *whole, const char *function,
                           struct arena *arena)
{
	struct buf text = {.arena = arena};
	add_names(&text, "; these did run: ", find_near_names(whole, function));
	add_names(&text, "; the costliest that ran: ", find_costliest(whole));
	return buf_terminated(&text);
}

static bool names_function(struct str line, struct str name)
{
	while (line.len > 0) {
		struct str word = str_head(line, str_span(line, is_identifier));
		line = str_skip(line, word.len > 0 ? word.len : 1);
		if (str_equal(word, name) && is_one_of(str_at(str_trim(line), 0), "(<"))
			return true;
	}
	return false;
}

/* Whether a line ran, from one that names the function to the end of its statement or body. */
static bool ran_in_file(const struct tuples *ran, name_id file, struct str source, struct str name)
{
	bool is_within = false;
	int64_t depth = 0;
	for (uint32_t number = 1; source.len > 0; number++) {
		struct str line = str_next_field(&source, '\n');
		depth = is_within ? depth : 0;
		is_within |= names_function(line, name);
		if (is_within && tuples_find(ran, (const uint32_t[]){file, number}) != NONE)
			return true;
		for (size_t i = 0; i < line.len; i++)
			depth += (line.ptr[i] == '{') - (line.ptr[i] == '}');
		is_within &= depth > 0 || !(str_has(line, ";") || str_has(line, "}"));
	}
	return false;
}

static void add_inlined_from(const struct view_of_run *run, const char *function,
                             struct names *found)
{
	const struct profile *profile = run->profile;
	struct tuples ran = {.arena = run->arena, .width = 2};
	bool *has_run = NEW(run->arena, bool, run->names->texts.len);
	for (const struct site *site = profile->sites.at; site != VEC_END(profile->sites); site++) {
		name_id file = profile->entries.at[site->entry].place.file;
		tuples_add(&ran, (const uint32_t[]){file, site->line});
		has_run[file] = true;
	}
	struct str name = last_segment(run->arena, str_from(function));
	for (name_id file = 0; file < run->names->texts.len; file++) {
		struct arena passing = {0};
		struct str path = arena_copy(&passing, names_text(run->names, file));
		if (has_run[file] &&
		    ran_in_file(&ran, file, files_head(&passing, path.ptr, MOST_SOURCE_BYTES),
		                name))
			names_add(found, str_basename(path));
		arena_free(&passing);
	}
}

/* Unlike the recording, the dumps name the files in the side's own tree. */
str_list missing_inlined_from(text_list dumps, const char *function, struct arena *arena)
{
	struct names found = {.arena = arena};
	for (size_t i = 0; i < dumps.len; i++) {
		struct arena passing = {0};
		struct view_of_run run;
		if (view_read(dumps.at[i], true, &(struct diag){.arena = &passing}, &run))
			add_inlined_from(&run, function, &found);
		arena_free(&passing);
	}
	return (str_list){found.texts.at, found.texts.len, found.texts.cap};
}
