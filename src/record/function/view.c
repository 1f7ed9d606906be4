#include "view.h"

#include "read/files.h"

bool view_read(const char *path, bool keeps_lines, struct diag *diag, struct view_of_run *run)
{
	struct reader reader;
	reader_start(&reader, diag->arena, diag, (struct read_options){.keep_lines = keeps_lines});
	if (read_file(&reader, path, BASE) != READ_OK)
		return false;
	const struct profile *profile = &reader.pair->profiles[BASE];
	*run = (struct view_of_run){diag->arena,
	                            reader.pair->names,
	                            profile,
	                            {.arena = diag->arena},
	                            NEW(diag->arena, uint32_t, profile->entries.len),
	                            NEW(diag->arena, int64_t, profile->entries.len),
	                            NEW(diag->arena, int64_t, profile->entries.len),
	                            NEW(diag->arena, bool, profile->entries.len)};
	run->symbols.texts.cap = profile->entries.len;
	run->symbols.texts.at = NEW(diag->arena, struct str, profile->entries.len);
	for (size_t i = 0; i < profile->entries.len; i++)
		run->symbol_of[i] =
		        names_add(&run->symbols, entry_symbol(run->names, &profile->entries.at[i]));
	for (size_t i = 0; i < profile->entries.len; i++)
		run->has_self_cost[run->symbol_of[i]] |= profile->events.at[0].costs[i] > 0;
	for (size_t i = 0; i < profile->calls.len; i++) {
		uint32_t callee = profile->calls.at[i].callee;
		if (profile->entries.at[callee].is_nested)
			continue;
		run->costs[run->symbol_of[callee]] += profile->events.at[0].call_costs[i];
		run->calls[run->symbol_of[callee]] += profile->calls.at[i].count;
	}
	return true;
}

struct call_totals view_totals(const struct view_of_run *run, str_list symbols)
{
	struct call_totals totals = {0};
	for (size_t i = 0; i < symbols.len; i++) {
		name_id symbol = names_find(&run->symbols, symbols.at[i]);
		totals.cost += symbol != NONE ? run->costs[symbol] : 0;
		totals.calls += symbol != NONE ? run->calls[symbol] : 0;
	}
	return totals;
}

void view_mark_relatives(const struct view_of_run *run, uint32_t symbol, bool is_upwards,
                         const bool *is_barred, bool *is_related)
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
			if (is_reached[from] && !is_reached[to] &&
			    (is_barred == NULL || !is_barred[to]))
				has_grown = is_reached[to] = is_related[to] = true;
		}
	}
	arena_release(run->arena, is_reached);
}

bool view_has_any(const struct view_of_run *run, const char *const *beginnings)
{
	for (name_id id = 0; id < run->symbols.texts.len; id++)
		if (run->has_self_cost[id] &&
		    str_starts_any(names_text(&run->symbols, id), beginnings))
			return true;
	return false;
}
