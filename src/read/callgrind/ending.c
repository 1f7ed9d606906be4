/*
 * Whether a raw profile is whole. One that is cut short would read as an improvement, so a missing
 * or wrong total is an error; if the profiler writes no total, we look for other clues.
 */
#include "raw.h"

/* The key of the line that must close a part, or NULL if this profiler writes none. */
static const char *closing_key(const struct raw_header *header)
{
	if (header->profiler == PROFILER_CALLGRIND || header->profiler == PROFILER_STACKPROF)
		return "totals:";
	if (header->profiler == PROFILER_MEMPROF)
		return "total:";
	return header->profiler == PROFILER_CACHEGRIND ? "summary:" : NULL;
}

static bool fail_cut_short(struct builder *builder, const char *missing)
{
	return BUILDER_FAIL(builder,
	                    "the profile is cut short: its '%s' line is missing "
	                    "(was the run killed, or the disk full?)",
	                    missing);
}

bool raw_check_total(struct raw_header *header, struct builder *builder)
{
	for (size_t i = 0; i < header->columns; i++) {
		struct event *event = &builder->profile.events.at[header->column_events[i]];
		int64_t stated = header->stated[i];
		int64_t sum = event->listed - header->listed_before[i];
		/* stackprof's total includes samples in C functions, which have no cost line. */
		if (header->profiler == PROFILER_STACKPROF && stated < sum)
			header->has_wrong_summary = true;
		else if (stated != sum && header->profiler != PROFILER_STACKPROF)
			return BUILDER_FAIL(
			        builder,
			        "the total of %.*s is given as %s, but the costs add up "
			        "to %s: the profile is damaged or cut short",
			        STR_ARG(event->name), count_text(stated).text,
			        count_text(sum).text);
		else if (sum >= 0) /* until raw_finish(), `total` holds only what is not listed */
			event->total = count_add_clamped(event->total, stated - sum);
	}
	header->is_open = header->in_body = header->has_early_total = header->has_positions = false;
	return true;
}

bool raw_end_part(struct raw_header *header, struct builder *builder)
{
	if (header->has_early_total)
		return raw_check_total(header, builder);
	if (closing_key(header) != NULL)
		return fail_cut_short(builder, closing_key(header));
	header->is_open = header->in_body = false;
	return true;
}

/* Each part but the first needs an earlier one, and each thread but the first needs the first. */
static bool lacks_a_part(const struct raw_header *header, struct arena *arena)
{
	struct tuples parts = {.arena = arena, .width = 2};
	bool has_first_thread = false;
	for (uint32_t i = 0; i < header->part_ids.len; i++) {
		const uint32_t *id = tuples_key(&header->part_ids, i);
		tuples_add(&parts, id);
		has_first_thread = has_first_thread || id[2] <= 1;
	}
	for (uint32_t i = 0; i < parts.len; i++) {
		const uint32_t *part = tuples_key(&parts, i);
		if (part[1] > 1 &&
		    tuples_find(&parts, (const uint32_t[]){part[0], part[1] - 1}) == NONE)
			return true;
	}
	return !has_first_thread || (header->has_trigger && !header->has_termination);
}

/* Other profilers may repeat a header for each thread, so only the other side can tell. */
static bool holds_several_runs(const struct raw_header *header)
{
	if (header->profiler == PROFILER_CALLGRIND)
		return header->repeated_parts > 0 && header->pid != 0 && header->part != 0;
	return (header->profiler == PROFILER_XDEBUG || header->profiler == PROFILER_CACHEGRIND) &&
	       header->runs > header->files;
}

static void count_processes(const struct raw_header *header, struct builder *builder)
{
	struct tuples processes = {.arena = builder->arena, .width = 1};
	struct tuples threads = {.arena = builder->arena, .width = 2};
	for (uint32_t i = 0; i < header->part_ids.len; i++) {
		const uint32_t *id = tuples_key(&header->part_ids, i);
		tuples_add(&processes, id);
		if (id[2] != 0)
			tuples_add(&threads, (const uint32_t[]){id[0], id[2]});
	}
	builder->profile.processes =
	        (uint32_t)processes.len + (holds_several_runs(header) ? 0 : header->repeated_parts);
	builder->profile.threads = (uint32_t)threads.len;
}

/* Whether some call has a cost that the file gives to no function. */
static bool calls_what_it_lacks(const struct builder *builder)
{
	const struct profile *profile = &builder->profile;
	bool *is_held = NEW(builder->arena, bool, builder->names->texts.len);
	for (size_t i = 0; i < profile->entries.len; i++)
		is_held[profile->entries.at[i].place.function] |= profile->entries.at[i].rows > 0;
	for (size_t i = 0; i < profile->calls.len; i++) {
		if (is_held[profile->entries.at[profile->calls.at[i].callee].place.function])
			continue;
		for (size_t e = 0; e < profile->events.len; e++)
			if (profile->events.at[e].call_costs[i] != 0)
				return true;
	}
	return false;
}

/* For a file that ends with no total, so that only indirect clues show it to be cut short. */
static void warn_if_cut_short(const struct raw_header *header, const struct builder *builder,
                              bool ends_mid_line)
{
	struct diag *diag = builder->diag;
	const struct profile *profile = &builder->profile;
	if (header->profiler == PROFILER_XDEBUG && header->summaries < header->runs)
		warning_add(diag, WARN_NO_SUMMARY,
		            "%s has no summary line, so the request probably did not finish; "
		            "profile the request again, and let it run to its end",
		            profile->path);
	else if (header->profiler != PROFILER_XDEBUG &&
	         header->summary - header->summary / 100 > profile->events.at[0].gross)
		warning_add(diag, WARN_PARTIAL_RUN,
		            "%s is cut short: its costs fall well short of its summary; copy or "
		            "record the profile again",
		            profile->path);
	/* pprofile leaves out the files that it was told to, but not the calls into them. */
	else if (header->profiler != PROFILER_PPROFILE && calls_what_it_lacks(builder))
		warning_add(diag, WARN_PARTIAL_RUN,
		            "%s is cut short: it has calls to a function whose costs are missing; "
		            "copy or record the profile again",
		            profile->path);
	else if (header->awaits_call && !ends_mid_line)
		warning_add(diag, WARN_PARTIAL_RUN,
		            "%s is cut short: it ends in the middle of a call; copy or record the "
		            "profile again",
		            profile->path);
	else if (ends_mid_line && header->profiler != PROFILER_YAPPI) /* which never ends it */
		warning_add(diag, WARN_MAYBE_CUT_SHORT,
		            "%s may be cut short: its last line is unfinished; copy or record the "
		            "profile again, or add a newline if that line is whole",
		            profile->path);
	else if (profile->entries.len == 0 && header->summaries == 0)
		warning_add(
		        diag, WARN_MAYBE_CUT_SHORT,
		        "%s may be cut short: it holds no costs; copy or record the profile again",
		        profile->path);
}

static void warn_of_a_broken_run(const struct raw_header *header, const struct builder *builder)
{
	struct diag *diag = builder->diag;
	const char *path = builder->profile.path;
	if (header->profiler == PROFILER_CALLGRIND && lacks_a_part(header, builder->arena))
		warning_add(diag, WARN_PARTIAL_RUN,
		            "%s holds only part of a run; give all of its dumps and threads as "
		            "one side, as in <(cat callgrind.out.PID*)",
		            path);
	if (holds_several_runs(header))
		warning_add(diag, WARN_SEVERAL_RUNS,
		            "%s holds more than one run, and the runs are added up; record each "
		            "run into a file of its own",
		            path);
	if (header->has_wrong_summary)
		warning_add(diag, WARN_SUMMARY_MISMATCH,
		            "%s has a summary that disagrees with its costs, which are what is "
		            "reported; if the file was edited or damaged, record it again",
		            path);
}

/* cg_annotate takes negative costs, but only a difference has a negative total. */
static bool is_wrongly_negative(const struct raw_header *header, const struct event *event)
{
	return header->profiler == PROFILER_CACHEGRIND
	               ? event->listed < 0
	               : closing_key(header) != NULL && event->gross != event->listed;
}

static bool set_totals(const struct raw_header *header, struct builder *builder)
{
	struct profile *profile = &builder->profile;
	for (size_t i = 0; i < profile->events.len; i++) {
		struct event *event = &profile->events.at[i];
		if (!count_add(&event->total, event->listed))
			return BUILDER_FAIL(builder, "the sum of %.*s does not fit in 64 bits",
			                    STR_ARG(event->name));
		if (profile->kind != PROFILE_DIFFERENCE && is_wrongly_negative(header, event))
			return fail(builder->diag,
			            "%s: %.*s has negative costs, but the file is not a difference",
			            profile->path, STR_ARG(event->name));
		if (header->profiler ==
		    PROFILER_STACKPROF) /* which calls its samples "Instructions" */
			event->kind = EVENT_SAMPLED;
	}
	return true;
}

bool raw_end_file(struct raw_header *header, struct builder *builder, bool ends_mid_line)
{
	if (header->runs == header->runs_in_earlier_files || (header->is_open && !header->in_body))
		return fail_cut_short(builder, "events:");
	bool needs_closing = header->has_early_total || closing_key(header) != NULL;
	if (header->is_open && needs_closing && !raw_end_part(header, builder))
		return false;
	if (header->is_open)
		warn_if_cut_short(header, builder, ends_mid_line);
	header->is_open = header->in_body = false;
	header->runs_in_earlier_files = header->runs;
	header->files++;
	return true;
}

bool raw_finish(struct raw_header *header, struct builder *builder)
{
	struct profile *profile = &builder->profile;
	if (!set_totals(header, builder))
		return false;
	profile->is_from_cachegrind = header->profiler == PROFILER_CACHEGRIND;
	profile->has_graph = !profile->is_from_cachegrind;
	profile->knows_inlined_defining_files = profile->has_graph;
	/* Cachegrind's fl= is just any file that was inlined. */
	for (size_t i = 0; !profile->knows_inlined_defining_files && i < profile->entries.len; i++)
		profile->entries.at[i].place.defining_file = NONE;
	/* gperftools and stackprof count samples where calls should be. */
	profile->has_call_counts &= profile->events.at[0].kind != EVENT_SAMPLED;
	count_processes(header, builder);
	warn_of_a_broken_run(header, builder);
	raw_describe_events(builder, buf_str(&header->descriptions));
	return true;
}
