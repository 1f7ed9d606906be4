/*
 * Builds a profile from costs in any order. Entries, calls and sites are numbered as they first
 * come, and each event keeps a column of costs beside them.
 */
#include "profile/builder.h"

#include "base/capacity.h"

void builder_start(struct builder *builder, struct arena *arena, struct diag *diag,
                   struct names *names, const char *path)
{
	*builder = (struct builder){
	        .arena = arena,
	        .diag = diag,
	        .names = names,
	        .profile = {.path = path, .unterminated = NONE},
	        .later_places = {.arena = arena, .width = 4},
	        .call_index = {.arena = arena, .width = 2, .ends_in_an_index = true},
	        .site_index = {.arena = arena, .width = 5},
	        .call_lines = {.arena = arena, .width = 2},
	};
}

static uint32_t within(struct builder *builder, uint32_t id, uint32_t limit, const char *what)
{
	if (id < limit)
		return id;
	BUILDER_FAIL(builder, "more %s than the limit of %s", what, count_text(limit).text);
	return NONE;
}

name_id builder_name(struct builder *builder, struct str text)
{
	if (text.len == 0)
		return NAME_UNKNOWN;
	name_id id = names_add(builder->names, text);
	return within(builder, id, MAX_NAMES, "distinct names");
}

uint32_t builder_event(struct builder *builder, struct str name)
{
	struct arena *arena = builder->arena;
	struct profile *profile = &builder->profile;
	uint32_t id = 0;
	while (id < profile->events.len && !str_equal(profile->events.at[id].name, name))
		id++;
	if (id == profile->events.len) {
		struct event event = event_named(arena_copy(arena, name));
		event.costs = NEW(arena, int64_t, profile->entries.cap);
		event.call_costs = NEW(arena, int64_t, profile->calls.cap);
		event.site_costs = NEW(arena, int64_t, profile->sites.cap);
		VEC_PUSH(arena, profile->events, event);
	}
	return within(builder, id, MAX_EVENTS, "events");
}

/* Columns follow the capacity of the array that they stand beside. */
static void extend_column(struct arena *arena, int64_t **column, size_t at, size_t old_cap,
                          size_t cap)
{
	if (cap != old_cap)
		*column = arena_resize(arena, *column, cap, sizeof **column);
	(*column)[at] = 0;
}

/* The entry of a place, or the next free number. Most functions have just one: no need to hash. */
static uint32_t find_entry(struct builder *builder, struct place place)
{
	struct arena *arena = builder->arena;
	uint32_t fresh = (uint32_t)builder->profile.entries.len;
	while (builder->first_entry.len <= place.function)
		VEC_PUSH(arena, builder->first_entry, NONE);
	uint32_t *first = &builder->first_entry.at[place.function];
	if (*first == NONE)
		return *first = fresh;
	if (memcmp(&builder->profile.entries.at[*first].place, &place, sizeof place) == 0)
		return *first;
	const uint32_t key[] = {place.object, place.defining_file, place.file, place.function};
	uint32_t at = tuples_add(&builder->later_places, key);
	if (at == builder->later_entries.len)
		VEC_PUSH(arena, builder->later_entries, fresh);
	return builder->later_entries.at[at];
}

uint32_t builder_entry(struct builder *builder, struct place place)
{
	struct arena *arena = builder->arena;
	struct profile *profile = &builder->profile;
	uint32_t id = find_entry(builder, place);
	if (id < profile->entries.len)
		return id;
	struct str name = names_text(builder->names, place.function);
	size_t old_cap = profile->entries.cap;
	struct context context =
	        builder->has_no_contexts ? (struct context){.function = name} : context_split(name);
	bool has_context = builder->may_name_callers || context.callers.len == 0;
	VEC_PUSH(arena, profile->entries,
	         (struct entry){.place = place,
	                        .is_nested = context.depth.len > 0,
	                        .name_length =
	                                (uint32_t)(has_context ? context.function : name).len});
	for (size_t i = 0; i < profile->events.len; i++)
		extend_column(arena, &profile->events.at[i].costs, id, old_cap,
		              profile->entries.cap);
	return within(builder, id, MAX_RECORDS, "distinct rows");
}

uint32_t builder_call(struct builder *builder, uint32_t caller, uint32_t callee)
{
	struct arena *arena = builder->arena;
	struct profile *profile = &builder->profile;
	uint32_t id = tuples_add(&builder->call_index, (const uint32_t[]){caller, callee});
	if (id < profile->calls.len)
		return id;
	size_t old_cap = profile->calls.cap;
	VEC_PUSH(arena, profile->calls, (struct call){.caller = caller, .callee = callee});
	for (size_t i = 0; i < profile->events.len; i++)
		extend_column(arena, &profile->events.at[i].call_costs, id, old_cap,
		              profile->calls.cap);
	return within(builder, id, MAX_RECORDS, "distinct calls");
}

uint32_t builder_site(struct builder *builder, const struct site *site)
{
	struct arena *arena = builder->arena;
	struct profile *profile = &builder->profile;
	const uint32_t key[] = {site->entry, site->line, site->callee, site->inlined_at_file,
	                        site->inlined_at_line};
	uint32_t id = tuples_add(&builder->site_index, key);
	if (id < profile->sites.len)
		return id;
	size_t old_cap = profile->sites.cap;
	VEC_PUSH(arena, profile->sites, *site);
	profile->sites.at[id].calls = 0;
	for (size_t i = 0; i < profile->events.len; i++)
		extend_column(arena, &profile->events.at[i].site_costs, id, old_cap,
		              profile->sites.cap);
	return within(builder, id, MAX_SITES, "distinct lines");
}

static void add_to_call_line(struct builder *builder, uint32_t call, uint32_t line, int64_t cost)
{
	uint32_t id = tuples_add(&builder->call_lines, (const uint32_t[]){call, line});
	if (id == builder->call_line_costs.len)
		VEC_PUSH(builder->arena, builder->call_line_costs, 0);
	builder->call_line_costs.at[id] = count_add_clamped(builder->call_line_costs.at[id], cost);
}

void builder_note_other_line(struct builder *builder, uint32_t call, uint32_t line, int64_t before,
                             int64_t cost)
{
	struct call *made = &builder->profile.calls.at[call];
	if (!made->has_other_lines)
		add_to_call_line(builder, call, made->line, before);
	made->has_other_lines = true;
	add_to_call_line(builder, call, line, cost);
}

/* Of lines that cost the same, the first written is kept. */
static void choose_costliest_lines(struct builder *builder)
{
	const int64_t *costs = builder->call_line_costs.at;
	struct call *calls = builder->profile.calls.at;
	for (uint32_t id = 0; id < builder->call_lines.len; id++) {
		const uint32_t *key = tuples_key(&builder->call_lines, id);
		struct call *call = &calls[key[0]];
		if (key[1] != call->line &&
		    costs[id] > costs[tuples_find(&builder->call_lines,
		                                  (const uint32_t[]){key[0], call->line})])
			call->line = key[1];
	}
}

bool builder_add_cost(struct builder *builder, uint32_t entry, uint32_t event, int64_t cost)
{
	struct event *column = &builder->profile.events.at[event];
	if (!count_add(&column->gross, count_abs(cost)))
		return BUILDER_FAIL(builder, "the sum of %.*s does not fit in 64 bits",
		                    STR_ARG(column->name));
	column->listed += cost;
	column->costs[entry] += cost;
	return true;
}

struct str title_of_both(struct str paths)
{
	struct str first = str_basename(str_next_field(&paths, ';'));
	return str_equal(first, str_basename(str_trim(paths))) ? first : STR("");
}

void builder_note_creator(struct builder *builder, struct str creator)
{
	if (builder->profile.valgrind.len == 0 && str_eat(&creator, "callgrind-"))
		builder->profile.valgrind = arena_copy(builder->arena, creator);
}

void builder_note_cache(struct builder *builder, struct str label, struct str value)
{
	enum {
		MOST_BYTES = 1024
	};
	struct str known = builder->profile.caches;
	char wanted[sizeof "D1 cache"] = {0};
	memcpy(wanted, label.ptr, str_head(label, sizeof wanted - 1).len);
	/* A profile in several parts repeats itself. */
	if (str_trim(value).len == 0 || known.len > MOST_BYTES || str_has(known, wanted))
		return;
	struct buf caches = {.arena = builder->arena};
	buf_set(&caches, known);
	buf_printf(&caches, "%s%s", known.len > 0 ? "; " : "", wanted);
	for (struct str word; (word = str_next_word(&value)).len > 0;) {
		buf_add_byte(&caches, ' ');
		buf_add(&caches, word);
	}
	builder->profile.caches = buf_str(&caches);
}

struct profile builder_finish(struct builder *builder)
{
	choose_costliest_lines(builder);
	arena_release(builder->arena, builder->call_line_costs.at);
	tuples_release(&builder->call_lines);
	tuples_release(&builder->site_index);
	arena_release(builder->arena, builder->first_entry.at);
	arena_release(builder->arena, builder->later_entries.at);
	tuples_release(&builder->later_places);
	tuples_release(&builder->call_index);
	return builder->profile;
}
