/*
 * Decides each function's package, once, from all of its entries on both sides. A large profile
 * has tens of thousands of functions of which few changed, so each is decided when first asked for.
 */
#include "matcher.h"

enum file_kind {
	FILE_NOT_JUDGED,
	FILE_OWN,
	FILE_LIBRARY
};

struct packages {
	struct package *by_function;
	uint32_t *first_entry[SIDES], *next_entry[SIDES]; /* a list for each function */
	name_id programs[SIDES]; /* the object that holds main; or NAME_UNKNOWN */
	uint8_t *file_kinds;     /* by written path */
};

static bool is_library_file(const struct matching *matching, name_id file)
{
	uint8_t *kind = &matching->packages->file_kinds[file];
	if (*kind == FILE_NOT_JUDGED)
		*kind = path_is_library(names_text(matching->pair->names, file)) ? FILE_LIBRARY
		                                                                 : FILE_OWN;
	return *kind == FILE_LIBRARY;
}

/* A function can begin with inlined code, so a program's file outranks the defining file. */
static struct package_evidence gather_evidence(const struct matching *matching, uint32_t function)
{
	const struct packages *packages = matching->packages;
	name_id object = NAME_UNKNOWN, file = NAME_UNKNOWN;
	int best = 0;
	for (enum side side = BASE; side < SIDES; side++) {
		const struct entry *entries = matching->pair->profiles[side].entries.at;
		for (uint32_t i = packages->first_entry[side][function]; i != NONE;
		     i = packages->next_entry[side][i]) {
			struct place place = entries[i].place;
			int rank = place.file == NAME_UNKNOWN
			                   ? 0
			                   : 1 + (place.defining_file == place.file) +
			                             2 * !is_library_file(matching, place.file);
			file = rank > best ? place.file : file;
			best = rank > best ? rank : best;
			/* The loader has its own copies of some of libc, such as strdup. */
			if (place.object != NAME_UNKNOWN && place.object != object &&
			    (object == NAME_UNKNOWN ||
			     !object_is_startup(names_text(matching->pair->names, place.object))))
				object = place.object;
		}
	}
	/* ./old and ./new are one package. */
	if (object == packages->programs[BASE] && object != NAME_UNKNOWN)
		object = packages->programs[CAND];
	return (struct package_evidence){.name = matching->functions.at[function].name,
	                                 .object = names_text(matching->pair->names, object),
	                                 .file = names_text(matching->pair->names, file),
	                                 .has_own_lines = !is_library_file(matching, file)};
}

const struct package *matching_package(const struct matching *matching, uint32_t function)
{
	struct package *package = &matching->packages->by_function[function];
	if (package->role == ROLE_UNKNOWN) {
		struct package_evidence evidence = gather_evidence(matching, function);
		*package = package_of(&evidence);
	}
	return package;
}

/* The C library's paths are relative, like a project's, so the function's role decides. */
bool matching_is_own_code(const struct matching *matching, enum side side, size_t entry)
{
	if (is_library_file(matching, matching->pair->profiles[side].entries.at[entry].place.file))
		return false;
	enum role role = matching_role(matching, matching->entries[side][entry].function);
	return role != ROLE_RUNTIME && role != ROLE_STARTUP;
}

static uint32_t find_function(const struct matching *matching, struct str name)
{
	for (uint32_t i = 0; i < matching->functions.len; i++)
		if (str_equal(matching->functions.at[i].name, name))
			return i;
	return NONE;
}

static void find_programs(const struct matching *matching)
{
	struct packages *packages = matching->packages;
	uint32_t start = find_function(matching, STR("main"));
	for (enum side side = BASE; side < SIDES && start != NONE; side++)
		for (uint32_t i = packages->first_entry[side][start];
		     i != NONE && packages->programs[side] == NAME_UNKNOWN;
		     i = packages->next_entry[side][i])
			packages->programs[side] =
			        matching->pair->profiles[side].entries.at[i].place.object;
	if (packages->programs[CAND] == NAME_UNKNOWN)
		packages->programs[BASE] = NAME_UNKNOWN;
}

/* Takes the mark off each function that has a caller outside start-up. False if none lost it. */
static bool drop_those_called_later(const struct matching *matching, enum side side,
                                    bool *is_marked)
{
	const struct profile *profile = &matching->pair->profiles[side];
	bool has_dropped = false;
	for (size_t i = 0; i < profile->calls.len; i++) {
		uint32_t caller = matching->entries[side][profile->calls.at[i].caller].function;
		uint32_t callee = matching->entries[side][profile->calls.at[i].callee].function;
		if (is_marked[callee] && !is_marked[caller] &&
		    matching_role(matching, caller) != ROLE_STARTUP) {
			is_marked[callee] = false;
			has_dropped = true;
		}
	}
	return has_dropped;
}

/*
 * Before main, Rust calls pthread_getattr_np, which parses /proc/self/maps with scanf. That costs
 * more or less with the length of a path. A call graph shows whether anything else uses scanf.
 * Without one, it is probably start-up's if pthread_getattr_np changed too.
 */
static void find_reading_of_maps(struct matcher *matcher)
{
	const struct matching *matching = &matcher->result;
	uint32_t asker = find_function(matching, STR("pthread_getattr_np"));
	if (asker == NONE)
		return;
	bool has_graph = true;
	int64_t costs[SIDES] = {0, 0};
	for (enum side side = first_side(matching->pair); side < SIDES; side++) {
		has_graph &= matching->pair->profiles[side].calls.len > 0;
		for (uint32_t i = matching->packages->first_entry[side][asker]; i != NONE;
		     i = matching->packages->next_entry[side][i])
			costs[side] += matcher->metric->events[side]->costs[i];
	}
	if (!has_graph && costs[BASE] == costs[CAND])
		return;
	bool *is_marked = NEW(&matcher->scratch, bool, matching->functions.len);
	for (uint32_t i = 0; i < matching->functions.len; i++)
		is_marked[i] = is_one_of(str_at(matching->functions.at[i].name, 0), "_gs") &&
		               function_reads_maps(matching->functions.at[i].name) &&
		               matching_role(matching, i) == ROLE_RUNTIME;
	while (has_graph && (drop_those_called_later(matching, BASE, is_marked) ||
	                     drop_those_called_later(matching, CAND, is_marked)))
		continue;
	for (uint32_t i = 0; i < matching->functions.len; i++)
		if (is_marked[i])
			matching->packages->by_function[i] =
			        (struct package){has_graph ? STR(PACKAGE_STARTUP)
			                                   : STR(PACKAGE_STARTUP " (probably)"),
			                         ROLE_STARTUP};
}

void prepare_packages(struct matcher *matcher)
{
	struct matching *matching = &matcher->result;
	struct arena *arena = matcher->arena;
	struct packages *packages = matching->packages = NEW(arena, struct packages, 1);
	packages->by_function = NEW(arena, struct package, matching->functions.len);
	packages->file_kinds = NEW(arena, uint8_t, matching->pair->names->texts.len);
	for (enum side side = BASE; side < SIDES; side++) {
		size_t count = matching->pair->profiles[side].entries.len;
		packages->first_entry[side] = ids_new(arena, matching->functions.len);
		packages->next_entry[side] = arena_resize(arena, NULL, count, sizeof(uint32_t));
		for (uint32_t i = (uint32_t)count; i-- > 0;) {
			uint32_t *first =
			        &packages->first_entry[side][matching->entries[side][i].function];
			packages->next_entry[side][i] = *first;
			*first = i;
		}
	}
	find_programs(matching);
	find_reading_of_maps(matcher);
}
