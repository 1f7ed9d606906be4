/* Whether a raw profile is whole. One that is cut short would read as an improvement. */
#include "raw.h"

const char *raw_closing_key(const struct raw_header *header)
{
	if (header->writer == WRITER_CALLGRIND)
		return "totals:";
	return header->writer == WRITER_CACHEGRIND ? "summary:" : NULL;
}

bool raw_cut_short(const struct raw_header *header, struct builder *builder)
{
	const char *missing = header->in_body ? raw_closing_key(header) : "events:";
	return BUILDER_FAIL(builder,
	                    "the profile is cut short: its '%s' line is missing "
	                    "(was the run killed, or the disk full?)",
	                    missing);
}

/* Each part but the first needs an earlier one, and each thread but the first needs the first. */
static bool lacks_a_slice(const struct raw_header *header, struct arena *arena)
{
	struct tuples parts = {.arena = arena, .width = 2};
	bool has_first_thread = header->slices.len == 0;
	for (uint32_t i = 0; i < header->slices.len; i++) {
		const uint32_t *slice = tuples_key(&header->slices, i);
		tuples_add(&parts, slice);
		has_first_thread = has_first_thread || slice[2] <= 1;
	}
	for (uint32_t i = 0; i < parts.len; i++) {
		const uint32_t *part = tuples_key(&parts, i);
		if (part[1] > 1 &&
		    tuples_find(&parts, (const uint32_t[]){part[0], part[1] - 1}) == NONE)
			return true;
	}
	return !has_first_thread || (header->has_trigger && !header->has_termination);
}

static bool calls_an_undefined_function(const struct builder *builder)
{
	const struct profile *profile = &builder->profile;
	bool *defined = NEW(builder->reader->arena, bool, builder->reader->pair->names->texts.len);
	for (size_t i = 0; i < profile->entries.len; i++)
		defined[profile->entries.at[i].place.function] |= profile->entries.at[i].rows > 0;
	for (size_t i = 0; i < profile->calls.len; i++)
		if (!defined[profile->entries.at[profile->calls.at[i].callee].place.function])
			return true;
	return false;
}

/* These writers end with no total, so only circumstances can tell. */
static const char *sign_of_a_cut(const struct builder *builder, bool ends_mid_line)
{
	const struct event *first = &builder->profile.events.at[0];
	if (ends_mid_line)
		return "its last line is unfinished";
	if (first->gross == 0 && builder->profile.entries.len == 0)
		return "it holds no costs";

	return calls_an_undefined_function(builder) ? "it calls a function that it does not hold"
	                                            : NULL;
}

static void warn_of_a_broken_run(const struct raw_header *header, const struct builder *builder,
                                 bool ends_mid_line)
{
	struct diag *diag = builder->reader->diag;
	const char *path = builder->profile.path;
	if (lacks_a_slice(header, builder->reader->arena))
		warning_add(diag, WARN_PARTIAL_RUN,
		            "%s holds only a slice of a run; give all of its dumps and threads as "
		            "one side, as in <(cat callgrind.out.PID*)",
		            path);
	if (header->repeats_a_slice ||
	    ((header->writer == WRITER_XDEBUG || header->writer == WRITER_CACHEGRIND) &&
	     header->runs > 1))
		warning_add(diag, WARN_SEVERAL_RUNS,
		            "%s holds more than one run; they are added up", path);
	if (header->writer == WRITER_XDEBUG && header->summaries < header->runs) {
		warning_add(diag, WARN_NO_SUMMARY,
		            "%s has no summary line, so the request probably did not finish", path);
	} else if (header->is_open && header->writer == WRITER_OTHER &&
	           header->summary - header->summary / 100 > builder->profile.events.at[0].gross) {
		warning_add(diag, WARN_PARTIAL_RUN,
		            "%s is cut short: its costs fall well short of its summary", path);
	} else if (header->is_open) {
		const char *sign = sign_of_a_cut(builder, ends_mid_line);
		if (sign != NULL)
			warning_add(diag, WARN_MAYBE_CUT_SHORT, "%s may be cut short: %s", path,
			            sign);
	}
}

bool raw_finish(const struct raw_header *header, struct builder *builder, bool ends_mid_line)
{
	struct profile *profile = &builder->profile;
	bool lacks_events = profile->events.len == 0 || (header->is_open && !header->in_body);
	if (lacks_events || (header->is_open && raw_closing_key(header) != NULL))
		return raw_cut_short(header, builder);
	for (size_t i = 0; i < profile->events.len; i++) {
		struct event *event = &profile->events.at[i];
		event->total = event->listed;
		if (event->gross != event->listed && raw_closing_key(header) != NULL &&
		    profile->kind != PROFILE_DIFFERENCE)
			return fail(builder->reader->diag,
			            "%s: %.*s has negative costs, but the file is not a difference",
			            profile->path, STR_ARG(event->name));
	}
	profile->has_graph = header->writer != WRITER_CACHEGRIND;
	profile->knows_inlined_homes = profile->has_graph;
	/* gperftools counts samples where calls should be. */
	profile->has_call_counts &= profile->events.at[0].kind != EVENT_SAMPLED;
	warn_of_a_broken_run(header, builder, ends_mid_line);
	return true;
}
