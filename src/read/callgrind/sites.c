/*
 * Finds each site's inlined-at line, which profile.h defines. A block is all that follows one "fn="
 * line. Within it, that is the latest line of the program's own code. Sites that come before the
 * first such line wait for it, or for the end of the block, and are merged meanwhile, so that a
 * long block takes no more memory than its distinct lines.
 */
#include "sites.h"

#include "profile/package.h"

enum file_owner {
	OWNER_UNKNOWN,
	OWNER_PROGRAM,
	OWNER_LIBRARY
};

bool sites_is_own_line(struct sites *sites, name_id file, uint32_t line)
{
	while (sites->file_owners.len <= file)
		VEC_PUSH(sites->waiting.arena, sites->file_owners, OWNER_UNKNOWN);
	uint8_t *owner = &sites->file_owners.at[file];
	if (*owner == OWNER_UNKNOWN)
		*owner = path_is_library(names_text(sites->builder->names, file)) ? OWNER_LIBRARY
		                                                                  : OWNER_PROGRAM;
	return line != 0 && *owner == OWNER_PROGRAM;
}

static bool overflows(struct builder *builder)
{
	return BUILDER_FAIL(builder, "the sum of a line's calls does not fit in 64 bits");
}

static bool store(struct sites *sites, const struct site *site, const int64_t *costs)
{
	struct profile *profile = &sites->builder->profile;
	uint32_t id = builder_site(sites->builder, site);
	if (id == NONE)
		return false;
	bool fits = count_add(&profile->sites.at[id].calls, site->calls);
	for (size_t i = 0; i < sites->header->columns; i++)
		fits = fits &&
		       count_add(
		               &profile->events.at[sites->header->column_events[i]].site_costs[id],
		               costs[i]);
	return fits || overflows(sites->builder);
}

static bool wait_for_own_line(struct sites *sites, const struct site *site, const int64_t *costs)
{
	size_t width = 1 + sites->header->columns;
	size_t id = tuples_add(&sites->waiting,
	                       (const uint32_t[]){site->entry, site->line, site->callee});
	if (id >= MAX_SITES)
		return BUILDER_FAIL(sites->builder, "more distinct lines than the limit of %s",
		                    count_text(MAX_SITES).text);
	while (sites->waiting_counts.len < (id + 1) * width)
		VEC_PUSH(sites->waiting.arena, sites->waiting_counts, 0);
	int64_t *counts = &sites->waiting_counts.at[id * width];
	bool fits = count_add(&counts[0], site->calls);
	for (size_t i = 0; i < sites->header->columns; i++)
		fits = fits && count_add(&counts[1 + i], costs[i]);
	return fits || overflows(sites->builder);
}

static bool store_waiting(struct sites *sites)
{
	for (uint32_t id = 0; id < sites->waiting.len; id++) {
		const uint32_t *key = tuples_key(&sites->waiting, id);
		const int64_t *counts =
		        &sites->waiting_counts.at[id * (1 + sites->header->columns)];
		struct site site = {.entry = key[0],
		                    .line = key[1],
		                    .callee = key[2],
		                    .inlined_at_file = sites->inlined_at_file,
		                    .inlined_at_line = sites->inlined_at_line,
		                    .calls = counts[0]};
		if (!store(sites, &site, counts + 1))
			return false;
	}
	tuples_release(&sites->waiting);
	sites->waiting_counts.len = 0;
	return true;
}

static bool is_empty(const struct sites *sites, const struct site *site, const int64_t *costs)
{
	for (size_t i = 0; i < sites->header->columns; i++)
		if (costs[i] != 0)
			return false;
	return site->callee == NONE;
}

bool sites_add(struct sites *sites, struct site site, const int64_t *costs)
{
	name_id file = sites->builder->profile.entries.at[site.entry].place.file;
	if (sites_is_own_line(sites, file, site.line)) {
		sites->inlined_at_file = file;
		sites->inlined_at_line = site.line;
		if (sites->waiting.len > 0 && !store_waiting(sites))
			return false;
	} else if (sites->inlined_at_line == 0) {
		return is_empty(sites, &site, costs) || wait_for_own_line(sites, &site, costs);
	} else {
		site.inlined_at_file = sites->inlined_at_file;
		site.inlined_at_line = sites->inlined_at_line;
	}
	return is_empty(sites, &site, costs) || store(sites, &site, costs);
}

bool sites_end_block(struct sites *sites)
{
	sites->inlined_at_file = NAME_UNKNOWN;
	sites->inlined_at_line = 0;
	return sites->waiting.len == 0 || store_waiting(sites);
}
