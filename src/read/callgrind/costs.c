/*
 * The costs of a raw profile. Each line of numbers is a position and then the current place's self
 * costs. After "calls=", the next such line is instead the inclusive cost of calls to the function
 * that "cfn=" named. plain_costs.c is a fast way through the commonest lines.
 *
 * The source line is always followed, since it says where functions begin and calls are made. Each
 * line's costs go to sites.c only if the reader was asked to keep lines.
 */
#include "costs.h"

/* So far from any line that no relative position leads back to one. */
#define NO_LINE (UINT64_C(1) << 62)

static uint32_t line_or_zero(uint64_t line)
{
	return line <= UINT32_MAX ? (uint32_t)line : 0;
}

/* The source line that the positions at the start of the text name. */
static uint64_t decode_line(const struct raw *raw, struct str text)
{
	uint64_t line;
	if (plain_costs_position(&raw->pending, text.ptr, &line))
		return line;
	text = str_next_field(&text, '\n');
	struct str field = STR("0");
	for (size_t i = 0; i < raw->header.line_position; i++)
		field = str_next_word(&text);
	if (str_is(field, "*"))
		return raw->pending.line;
	bool is_back = str_eat(&field, "-");
	bool is_relative = is_back || str_eat(&field, "+");
	uint32_t base = str_eat(&field, "0x") ? 16 : 10;
	uint64_t size = field.len > 0 ? 0 : NO_LINE;
	for (size_t i = 0; i < field.len && size <= UINT32_MAX; i++)
		size = digit_value(field.ptr[i]) < base ? size * base + digit_value(field.ptr[i])
		                                        : NO_LINE;
	if (size > UINT32_MAX)
		return NO_LINE;
	return !is_relative ? size : is_back ? raw->pending.line - size : raw->pending.line + size;
}

/* `site` lacks its line. */
static bool add_site(struct raw *raw, struct site site, uint64_t line, const int64_t *costs)
{
	if (line > UINT32_MAX)
		return BUILDER_FAIL(&raw->builder, "the position is not a line number from 0 to %s",
		                    count_text(UINT32_MAX).text);
	site.line = (uint32_t)line;
	return sites_add(&raw->sites, site, costs);
}

static uint32_t current_entry(struct raw *raw)
{
	if (raw->entry != NONE)
		return raw->entry;
	struct place place = raw->place;
	if (raw->header.profiler == PROFILER_CACHEGRIND)
		place.defining_file = place.file;
	if (place.function == NONE) /* cg_annotate's name for it */
		place.function = builder_name(&raw->builder, STR("<unspecified>"));
	uint32_t id = place.function != NONE ? builder_entry(&raw->builder, place) : NONE;
	if (id != NONE) {
		struct entry *entry = &raw->builder.profile.entries.at[id];
		entry->rows = 1;
		entry->is_pool = entry->is_pool || raw->lost_callers;
	}
	return raw->entry = id;
}

/* Until a call says where it arrives, an entry begins at the first line written for it. */
static bool begin_entry(struct raw *raw, struct str text)
{
	if (current_entry(raw) == NONE)
		return false;
	struct entry *entry = &raw->builder.profile.entries.at[raw->entry];
	if (entry->first_line == 0)
		entry->first_line = line_or_zero(decode_line(raw, text));
	return true;
}

static bool add_self_costs(struct raw *raw, uint64_t line, const int64_t *costs)
{
	for (size_t i = 0; i < raw->header.columns; i++)
		if (costs[i] != 0 && !builder_add_cost(&raw->builder, raw->entry,
		                                       raw->header.column_events[i], costs[i]))
			return false;
	return !raw->keep_lines ||
	       add_site(raw, (struct site){.entry = raw->entry, .callee = NONE}, line, costs);
}

bool costs_add_pending(struct raw *raw)
{
	raw->has_pending = false;
	bool is_added = add_self_costs(raw, raw->pending.line, (const int64_t *)raw->pending.sums);
	raw->pending.sums[0] = 0;
	for (size_t i = 1; i < raw->header.columns; i++)
		raw->pending.sums[i] = 0;
	return is_added;
}

void costs_note_inlined_at(struct raw *raw)
{
	uint32_t line = line_or_zero(raw->pending.line);
	if (raw->entry != NONE && sites_is_own_line(&raw->sites, raw->place.file, line)) {
		raw->inlined_at = raw->entry;
		raw->inlined_at_line = line;
	}
}

static bool find_call(struct raw *raw)
{
	struct builder *builder = &raw->builder;
	struct place callee = raw->callee;
	callee.object = callee.object != NONE ? callee.object : raw->place.object;
	callee.file = callee.file != NONE ? callee.file : raw->place.file;
	callee.defining_file = callee.file;
	/* A callee's name carries over to the next call, but its object and file do not. */
	raw->callee.object = raw->callee.file = NONE;

	size_t known_calls = builder->profile.calls.len;
	uint32_t from = current_entry(raw);
	uint32_t to = from != NONE ? builder_entry(builder, callee) : NONE;
	raw->call = to != NONE ? builder_call(builder, from, to) : NONE;
	raw->is_new_call = raw->call == known_calls;
	return raw->call != NONE;
}

/* The costliest call site is chosen by the first event. */
static void note_call_lines(struct raw *raw, uint32_t line, int64_t cost)
{
	struct profile *profile = &raw->builder.profile;
	struct call *call = &profile->calls.at[raw->call];
	if (profile->entries.at[call->caller].first_line == 0)
		profile->entries.at[call->caller].first_line = line;
	if (raw->is_new_call) {
		call->line = line;
		call->inlined_at = raw->inlined_at;
		call->inlined_at_line = raw->inlined_at_line;
		/* ruby-prof repeats the caller's line where the target should be. */
		if (raw->target_line != 0 &&
		    (raw->target_line != line || raw->header.profiler == PROFILER_CALLGRIND))
			profile->entries.at[call->callee].first_line = raw->target_line;
	} else if (call->has_other_lines || line != call->line) {
		builder_note_other_line(
		        &raw->builder, raw->call, line,
		        profile->events.at[raw->header.column_events[0]].call_costs[raw->call],
		        cost);
	}
}

static bool add_call(struct raw *raw, uint64_t line, const int64_t *costs)
{
	struct profile *profile = &raw->builder.profile;
	struct call *call = &profile->calls.at[raw->call];
	raw->after_calls = false;
	if (!raw->pending.layout.only_self_costs_move)
		raw->pending.line = line;
	note_call_lines(raw, line_or_zero(line), costs[0]);
	profile->has_call_counts = profile->has_call_counts || raw->call_count > 0;
	bool fits = count_add(&call->count, raw->call_count);
	for (size_t i = 0; i < raw->header.columns; i++)
		fits = fits && count_add(&profile->events.at[raw->header.column_events[i]]
		                                  .call_costs[raw->call],
		                         costs[i]);
	if (!fits)
		return BUILDER_FAIL(&raw->builder,
		                    "the sum of these calls does not fit in 64 bits");
	return !raw->keep_lines || add_site(raw,
	                                    (struct site){.entry = call->caller,
	                                                  .callee = call->callee,
	                                                  .calls = raw->call_count},
	                                    line, costs);
}

static bool is_position(struct str field)
{
	if (str_is(field, "*"))
		return true;
	if (!str_eat(&field, "+"))
		str_eat(&field, "-");
	bool is_hexadecimal = str_eat(&field, "0x");
	return str_all(field, is_hexadecimal ? is_any_hex : is_digit);
}

bool costs_read_line(struct raw *raw, struct str line)
{
	struct builder *builder = &raw->builder;
	if (!raw->in_function)
		return BUILDER_FAIL(builder, "a cost line comes before any 'fn=' line");
	if (raw->entry == NONE && !begin_entry(raw, line))
		return false;
	uint64_t source_line = decode_line(raw, line);
	for (size_t i = 0; i < raw->header.positions; i++) {
		struct str field = str_next_word(&line);
		if (!is_position(field))
			return BUILDER_FAIL(builder, "expected a position, found '%.*s'",
			                    STR_ARG(field));
	}
	if (line.len == 0 && raw->pending.layout.only_self_costs_move)
		source_line = raw->pending.line;
	int64_t costs[MAX_EVENTS] = {0};
	size_t columns = raw->header.columns;
	for (size_t i = 0; i < columns; i++) {
		struct str field = str_next_word(&line);
		if (field.len > 0 && !raw_count(builder, field, &costs[i]))
			return false;
	}
	if (str_next_word(&line).len > 0)
		return BUILDER_FAIL(builder, "the line has more counts than there are events");
	if (raw->after_calls)
		return add_call(raw, source_line, costs);
	raw->pending.line = source_line;
	return add_self_costs(raw, source_line, costs);
}

bool costs_read_calls(struct raw *raw, struct str value)
{
	if (raw->callee.function == NONE)
		return BUILDER_FAIL(&raw->builder, "a 'calls=' line comes before any 'cfn=' line");
	if (!raw->in_function)
		return BUILDER_FAIL(&raw->builder, "a 'calls=' line comes before any 'fn=' line");
	raw->after_calls = true;
	raw->header.awaits_call = false;
	/* Most counts have one digit. */
	if (is_digit(str_at(value, 0)) && str_at(value, 1) == ' ') {
		raw->call_count = value.ptr[0] - '0';
		value = str_skip(value, 2);
	} else if (!raw_count(&raw->builder, str_next_word(&value), &raw->call_count)) {
		return false;
	}
	if (raw->call_count < 0)
		return BUILDER_FAIL(&raw->builder, "a negative number of calls");
	if (!find_call(raw))
		return false;
	if (raw->is_new_call)
		raw->target_line = line_or_zero(decode_line(raw, value));
	return true;
}

bool costs_read_plain(struct raw *raw, struct str *lines)
{
	raw->has_progressed = true;
	if (raw->after_calls) {
		uint64_t counts[MAX_EVENTS];
		uint64_t line;
		const char *after = plain_costs_line(&raw->pending, lines->ptr, &line, counts);
		if (after == NULL)
			return true;
		*lines = str_skip(*lines, (size_t)(after - lines->ptr));
		raw->builder.line++;
		if (!add_call(raw, line, (const int64_t *)counts))
			return false;
		if (!starts_position(lines->ptr[0]))
			return true;
	}
	if (raw->entry == NONE && !begin_entry(raw, *lines))
		return false;
	if (!raw->keep_lines) {
		raw->builder.line += plain_costs_run(&raw->pending, lines);
		raw->has_pending = true;
		return true;
	}
	for (uint64_t count; starts_position(lines->ptr[0]) &&
	                     (count = plain_costs_run_of_a_line(&raw->pending, lines)) > 0;) {
		raw->builder.line += count;
		raw->has_pending = true;
		if (!costs_add_pending(raw))
			return false;
	}
	return true;
}
