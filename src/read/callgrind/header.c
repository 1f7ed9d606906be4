/*
 * A raw profile's header fields and totals, and whether it is whole. A file is one or more parts,
 * each a header, a body and, from most writers, a closing total. A profile that is cut short would
 * read as an improvement, so a missing or wrong total is an error; for writers that give none, we
 * warn on circumstantial signs.
 */
#include "raw.h"

static enum count_syntax parse_hexadecimal(struct str digits, int64_t *count)
{
	*count = 0;
	for (size_t i = 0; i < digits.len; i++) {
		uint32_t digit = digit_value(digits.ptr[i]);
		if (digit >= 16)
			return COUNT_MALFORMED;
		if (*count > INT64_MAX / 16)
			return COUNT_TOO_LARGE;
		*count = *count * 16 + digit;
	}
	return digits.len > 0 ? COUNT_OK : COUNT_MALFORMED;
}

bool raw_count(struct builder *builder, struct str field, int64_t *count)
{
	*count = 0;
	if (str_is(field, "."))
		return true;
	enum count_syntax syntax = str_starts(field, "0x")
	                                   ? parse_hexadecimal(str_skip(field, 2), count)
	                                   : count_parse(field, count);
	if (syntax == COUNT_TOO_LARGE)
		return BUILDER_FAIL(builder, "the count %.*s does not fit in 64 bits",
		                    STR_ARG(field));
	return syntax == COUNT_OK ||
	       BUILDER_FAIL(builder, "expected a count, found '%.*s'", STR_ARG(field));
}

/* The key of the line that must close a part, or NULL if this writer has none. */
static const char *closing_key(const struct raw_header *header)
{
	if (header->writer == WRITER_CALLGRIND)
		return "totals:";
	return header->writer == WRITER_CACHEGRIND ? "summary:" : NULL;
}

static bool fail_cut_short(const struct raw_header *header, struct builder *builder)
{
	const char *missing = header->in_body ? closing_key(header) : "events:";
	return BUILDER_FAIL(builder,
	                    "the profile is cut short: its '%s' line is missing "
	                    "(was the run killed, or the disk full?)",
	                    missing);
}

static struct str find_description(struct str descriptions, struct str name)
{
	while (descriptions.len > 0) {
		struct str line = str_next_field(&descriptions, '\n');
		if (str_equal(str_trim(str_next_field(&line, ':')), name))
			return str_trim(line);
	}
	return STR("");
}

static void note_slice(struct raw_header *header)
{
	if (header->writer != WRITER_CALLGRIND || header->part == 0)
		return;
	const uint32_t key[] = {header->pid, header->part, header->thread};
	if (header->pid != 0 && tuples_find(&header->slices, key) != NONE)
		header->repeats_a_slice = true;
	tuples_add(&header->slices, key);
}

static bool read_events(struct raw_header *header, struct builder *builder, struct str value)
{
	if (header->writer == WRITER_CACHEGRIND && !header->has_command)
		header->writer = WRITER_OTHER;
	header->columns = 0;
	for (struct str name; (name = str_next_word(&value)).len > 0; header->columns++) {
		uint32_t id = builder_event(builder, name);
		if (id == NONE)
			return false;
		for (size_t i = 0; i < header->columns; i++)
			if (header->column_events[i] == id)
				return BUILDER_FAIL(builder, "the event %.*s is named twice",
				                    STR_ARG(name));
		struct event *event = &builder->profile.events.at[id];
		struct str description = find_description(buf_str(&header->descriptions), name);
		if (event->unit.len == 0 && event_description_has_unit(description))
			event->unit = arena_copy(builder->arena, description);
		header->column_events[header->columns] = id;
		header->listed_before[header->columns] = event->listed;
	}
	header->descriptions.len = 0;
	header->in_body = true;
	header->runs++;
	note_slice(header);
	return header->columns > 0 || BUILDER_FAIL(builder, "the 'events:' line names no event");
}

static bool check_total(struct raw_header *header, struct builder *builder, struct str value)
{
	for (size_t i = 0; i < header->columns; i++) {
		const struct event *event = &builder->profile.events.at[header->column_events[i]];
		struct str field = str_next_word(&value);
		int64_t stated = 0;
		if (field.len > 0 && !raw_count(builder, field, &stated))
			return false;
		int64_t sum = event->listed - header->listed_before[i];
		if (stated != sum)
			return BUILDER_FAIL(
			        builder,
			        "the total of %.*s is given as %s, but the costs add up "
			        "to %s: the profile is damaged or cut short",
			        STR_ARG(event->name), count_text(stated).text,
			        count_text(sum).text);
	}
	header->is_open = false;
	header->in_body = false;
	return true;
}

/* Only Cachegrind's summary is a sum: Callgrind's is often a little off, and Xdebug's a peak. */
static bool read_total(struct raw_header *header, struct builder *builder, struct str key,
                       struct str value)
{
	if (!header->in_body)
		return true;
	if (str_is(key, "totals") || header->writer == WRITER_CACHEGRIND)
		return check_total(header, builder, value);
	header->summaries++;
	struct str first = str_next_word(&value);
	return first.len == 0 || raw_count(builder, first, &header->summary);
}

static void read_description(struct raw_header *header, struct builder *builder, struct str value)
{
	struct str label = str_next_field(&value, ':');
	if (str_is(label, "Files compared")) {
		builder->profile.kind = PROFILE_DIFFERENCE;
	} else if (str_is(label, "Trigger")) {
		header->has_trigger = true;
		header->has_termination |= str_is(str_trim(value), "Program termination");
	} else if (str_ends(label, " cache") && label.len == strlen("D1 cache")) {
		builder_note_cache(builder, label, value);
	}
}

static uint32_t small_number(struct str value)
{
	int64_t n = 0;
	return count_parse(value, &n) == COUNT_OK ? (uint32_t)n : 0;
}

static bool read_positions(struct raw_header *header, struct builder *builder, struct str value)
{
	header->positions = header->line_position = 0;
	for (struct str kind; (kind = str_next_word(&value)).len > 0;) {
		header->positions++;
		if (str_is(kind, "line"))
			header->line_position = header->positions;
	}
	return (header->positions >= 1 && header->positions <= 3) ||
	       BUILDER_FAIL(builder, "expected one to three kinds of position");
}

static bool read_field(struct raw_header *header, struct builder *builder, struct str key,
                       struct str value)
{
	struct profile *profile = &builder->profile;
	if (str_is(key, "events"))
		return read_events(header, builder, value);
	if (str_is(key, "desc")) {
		read_description(header, builder, value);
		return true;
	}
	if (str_is(key, "cmd")) {
		if (!header->has_command)
			profile->command = arena_copy(builder->arena, value);
		header->has_command = true;
		return true;
	}
	/* Cachegrind writes no other field. */
	if (header->writer == WRITER_CACHEGRIND)
		header->writer = WRITER_OTHER;
	if (str_is(key, "creator")) {
		builder_note_creator(builder, value);
		header->writer = str_starts(value, "callgrind-") ? WRITER_CALLGRIND
		                 : str_starts(value, "xdebug")   ? WRITER_XDEBUG
		                                                 : WRITER_OTHER;
	} else if (str_is(key, "positions")) {
		return read_positions(header, builder, value);
	} else if (str_is(key, "event") && header->descriptions.len < MAX_NAME_BYTES) {
		buf_printf(&header->descriptions, "%.*s\n", STR_ARG(value));
	} else if (str_is(key, "pid")) {
		header->pid = small_number(value);
	} else if (str_is(key, "part")) {
		header->part = small_number(value);
	} else if (str_is(key, "thread")) {
		header->thread = small_number(value);
	}
	return true;
}

bool raw_header_line(struct raw_header *header, struct builder *builder, struct str line,
                     bool *known)
{
	static const char *const keys[] = {"version", "creator", "pid",       "cmd",
	                                   "part",    "thread",  "positions", "desc",
	                                   "event",   "events",  NULL};
	struct str key = str_next_field(&line, ':');
	struct str value = str_trim(line);
	*known = true;
	if (str_is(key, "totals") || str_is(key, "summary"))
		return read_total(header, builder, key, value);
	*known = str_is_any(key, keys);
	if (!*known)
		return true;
	/* The format lets these two follow "events:"; any other field begins a new part. */
	bool may_follow = str_is(key, "positions") || str_is(key, "event") || str_is(key, "desc");
	if (header->in_body && !may_follow) {
		if (closing_key(header) != NULL)
			return fail_cut_short(header, builder);
		header->in_body = false;
		header->is_open = false;
	}
	if (!header->is_open) {
		header->positions = header->line_position = 1;
		header->thread = 0;
	}
	header->is_open = true;
	return read_field(header, builder, key, value);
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
	bool *defined = NEW(builder->arena, bool, builder->names->texts.len);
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
	struct diag *diag = builder->diag;
	const char *path = builder->profile.path;
	if (lacks_a_slice(header, builder->arena))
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
	if (lacks_events || (header->is_open && closing_key(header) != NULL))
		return fail_cut_short(header, builder);
	for (size_t i = 0; i < profile->events.len; i++) {
		struct event *event = &profile->events.at[i];
		event->total = event->listed;
		if (event->gross != event->listed && closing_key(header) != NULL &&
		    profile->kind != PROFILE_DIFFERENCE)
			return fail(builder->diag,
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
