/*
 * A raw profile's header fields and totals. A file is one or more parts, each a header, a body and,
 * from most profilers, a closing total. ending.c judges whether they are whole.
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

static bool read_events(struct raw_header *header, struct builder *builder, struct str value)
{
	if (header->profiler == PROFILER_CACHEGRIND && !header->has_command)
		header->profiler = PROFILER_OTHER;
	header->columns = 0;
	for (struct str name; (name = str_next_word(&value)).len > 0; header->columns++) {
		uint32_t id = builder_event(builder, name);
		if (id == NONE)
			return false;
		for (size_t i = 0; i < header->columns; i++)
			if (header->column_events[i] == id)
				return BUILDER_FAIL(builder, "the event %.*s is named twice",
				                    STR_ARG(name));
		/* php-memprof states no creator. */
		if (header->profiler == PROFILER_OTHER && str_is(name, "BlocksCount"))
			header->profiler = PROFILER_MEMPROF;
		header->column_events[header->columns] = id;
		header->listed_before[header->columns] = builder->profile.events.at[id].listed;
	}
	header->has_summary = header->has_functions = header->has_positions = false;
	header->in_body = true;
	header->runs++;
	size_t known = header->part_ids.len;
	const uint32_t part[] = {header->pid, header->part, header->thread};
	header->repeated_parts += tuples_add(&header->part_ids, part) < known;
	return header->columns > 0 || BUILDER_FAIL(builder, "the 'events:' line names no event");
}

static bool read_total(struct raw_header *header, struct builder *builder, struct str value)
{
	str_chop(&value, "(null)"); /* Massif's total for a process that allocated nothing */
	bool is_zero = true;
	for (size_t i = 0; i < header->columns; i++) {
		struct str field = str_next_word(&value);
		header->stated[i] = 0;
		if (field.len > 0 && !raw_count(builder, field, &header->stated[i]))
			return false;
		is_zero = is_zero && header->stated[i] == 0;
	}
	header->has_early_total = !header->has_functions && !is_zero;
	return header->has_early_total || raw_check_total(header, builder);
}

/* Only Cachegrind's summary is a sum: Callgrind's is often a little off, and Xdebug's a peak. */
static bool read_summary(struct raw_header *header, struct builder *builder, struct str value)
{
	/* Cachegrind's comes last. A difference may have no rows before it. */
	if (header->profiler == PROFILER_CACHEGRIND && !header->has_functions &&
	    builder->profile.kind != PROFILE_DIFFERENCE)
		header->profiler = PROFILER_OTHER;
	if (header->profiler == PROFILER_CACHEGRIND)
		return read_total(header, builder, value);
	int64_t summary = 0;
	struct str first = str_next_word(&value);
	if (first.len > 0 && !raw_count(builder, first, &summary))
		return false;
	header->has_wrong_summary |= header->has_summary && summary != header->summary;
	header->summaries += !header->has_summary;
	header->has_summary = true;
	header->summary = summary;
	return true;
}

static void read_description(struct raw_header *header, struct builder *builder, struct str value)
{
	struct str label = str_next_field(&value, ':');
	if (str_is(label, "Files compared")) {
		builder->profile.kind = PROFILE_DIFFERENCE;
		builder->profile.title = arena_copy(builder->arena, title_of_both(str_trim(value)));
	} else if (str_is(label, MEASURED_FUNCTION_LABEL)) {
		builder->profile.measured.function = arena_copy(builder->arena, str_trim(value));
	} else if (str_is(label, ITERATIONS_LABEL) && builder->profile.measured.function.len > 0) {
		builder->profile.measured.is_benchmark = true;
		count_parse(str_trim(value), &builder->profile.measured.calls);
	} else if (str_is(label, MEASURED_SYMBOL_LABEL)) {
		VEC_PUSH(builder->arena, builder->profile.measured.symbols,
		         arena_copy(builder->arena, str_trim(value)));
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

static enum profiler profiler_named(struct str creator)
{
	static const struct {
		const char *start;
		enum profiler profiler;
	} creators[] = {{"callgrind-", PROFILER_CALLGRIND},
	                {"xdebug", PROFILER_XDEBUG},
	                {"stackprof", PROFILER_STACKPROF},
	                {"pprofile", PROFILER_PPROFILE},
	                {"yappi", PROFILER_YAPPI}};
	for (size_t i = 0; i < LENGTH(creators); i++)
		if (str_starts(creator, creators[i].start))
			return creators[i].profiler;
	return PROFILER_OTHER;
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
	if (header->profiler == PROFILER_CACHEGRIND)
		header->profiler = PROFILER_OTHER;
	if (str_is(key, "creator")) {
		builder_note_creator(builder, value);
		header->has_creator = true;
		header->profiler = profiler_named(value);
	} else if (str_is(key, "positions")) {
		header->has_positions = true;
		return read_positions(header, builder, value);
	} else if (str_is(key, "event") && header->descriptions.len < MAX_NAME_BYTES) {
		buf_add(&header->descriptions, value);
		buf_add_byte(&header->descriptions, '\n');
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
	if (str_is(key, "totals") || str_is(key, "total"))
		return !header->in_body || read_total(header, builder, value);
	if (str_is(key, "summary"))
		return !header->in_body || read_summary(header, builder, value);
	bool is_before_body = header->in_body && !header->has_functions;
	if (!str_is_any(key, keys)) {
		/* Like KCachegrind, we pass over a header field that we do not know. */
		*known = is_before_body && value.len > 0 && str_all(key, is_alnum);
		return true;
	}
	/* A header's fields come in any order. After the body, most begin a new part. */
	bool continues = is_before_body ? !str_is(key, "events") && !str_is(key, "version")
	                                : str_is(key, "positions") || str_is(key, "event") ||
	                                          str_is(key, "desc");
	if (header->in_body && !continues && !raw_end_part(header, builder))
		return false;
	if (!header->is_open) {
		if (!header->has_positions)
			header->positions = header->line_position = 1;
		header->thread = 0;
	}
	header->is_open = true;
	return read_field(header, builder, key, value);
}
