/*
 * The body of a raw profile. Lines such as "fl=a.c" and "fn=main" set the current place, and each
 * line of numbers after them is a position and then that place's self costs. After "calls=", the
 * next such line is instead the inclusive cost of calls to the function that "cfn=" named. header.c
 * reads all other lines; plain_costs.c is a fast way through the commonest.
 *
 * The source line is always followed, since it says where functions begin and calls are made. Each
 * line's costs go to sites.c only if the reader was asked to keep lines.
 */
#include "raw.h"

#include "../format.h"
#include "../listing/labels.h"
#include "plain_costs.h"
#include "sites.h"

struct raw {
	struct builder builder;
	struct raw_header header;
	struct raw_names names;
	struct sites sites;
	bool keep_callers, keep_lines; /* as the reader was asked */
	bool lacks_lines;              /* in any part */

	struct place place;
	uint32_t entry; /* of that place, or NONE until it is needed */
	bool in_function;
	bool lost_callers;
	struct place callee; /* NONE where the call does not say */
	bool after_calls;    /* the next cost line is the callee's, not the function's own */
	uint32_t call;
	bool is_new_call;
	int64_t call_count;
	uint32_t target_line; /* of a new call */

	/* Own costs since the place last changed: most lines need only add to these. */
	struct plain_costs pending;
	bool has_pending;
	bool has_progressed; /* in the lines at hand */
};

static const struct place no_callee = {NONE, NONE, NONE, NONE};

bool callgrind_sniff(struct str preview)
{
	static const char *const sure_starts[] = {
	        "# callgrind format", "creator: callgrind-",   "creator: xdebug",
	        "desc: I1 cache:",    "desc: Files compared:", NULL};
	static const char *const body_starts[] = {"fn=", "fl=", "ob=", "summary:", "totals:", NULL};
	bool has_command = false;
	bool has_events = false;
	while (preview.len > 0) {
		struct str line = str_trim(str_next_field(&preview, '\n'));
		if (str_starts_any(line, sure_starts) ||
		    (has_events && str_starts_any(line, body_starts)))
			return true;
		if (labels_reveal_listing(line))
			return false;
		has_command = has_command || str_starts(line, "cmd: ");
		has_events =
		        has_events || (str_starts(line, "events:") && is_blank(str_at(line, 7)));
		/* A command can be long enough to fill the preview. */
		if (has_command && preview.len == 0 && (has_events || line.len > 4096))
			return true;
	}
	return false;
}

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
	if (raw->header.writer == WRITER_CACHEGRIND) /* its fl= is just any file that was inlined */
		place.home = NONE;
	uint32_t id = builder_entry(&raw->builder, place);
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

static bool add_own_costs(struct raw *raw, uint64_t line, const int64_t *costs)
{
	for (size_t i = 0; i < raw->header.columns; i++)
		if (costs[i] != 0 && !builder_add_cost(&raw->builder, raw->entry,
		                                       raw->header.column_events[i], costs[i]))
			return false;
	return !raw->keep_lines ||
	       add_site(raw, (struct site){.entry = raw->entry, .callee = NONE}, line, costs);
}

static bool flush_pending(struct raw *raw)
{
	if (!raw->has_pending)
		return true;
	raw->has_pending = false;
	bool is_added = add_own_costs(raw, raw->pending.line, (const int64_t *)raw->pending.sums);
	raw->pending.sums[0] = 0;
	for (size_t i = 1; i < raw->header.columns; i++)
		raw->pending.sums[i] = 0;
	return is_added;
}

static bool find_call(struct raw *raw)
{
	struct builder *builder = &raw->builder;
	struct place callee = raw->callee;
	callee.object = callee.object != NONE ? callee.object : raw->place.object;
	callee.file = callee.file != NONE ? callee.file : raw->place.file;
	callee.home = callee.file;
	/* A callee's name carries over to the next call, but its object and file do not. */
	raw->callee.object = raw->callee.file = NONE;

	size_t known_calls = builder->profile.calls.len;
	uint32_t from = current_entry(raw);
	uint32_t to = from != NONE ? builder_entry(builder, callee) : NONE;
	raw->call = to != NONE ? builder_call(builder, from, to) : NONE;
	raw->is_new_call = raw->call == known_calls;
	return raw->call != NONE;
}

/* Which line is the dearest goes by the first event. */
static void note_call_lines(struct raw *raw, uint32_t line, int64_t cost)
{
	struct profile *profile = &raw->builder.profile;
	struct call *call = &profile->calls.at[raw->call];
	if (profile->entries.at[call->caller].first_line == 0)
		profile->entries.at[call->caller].first_line = line;
	if (raw->is_new_call) {
		call->line = line;
		/* ruby-prof repeats the caller's line where the target should be. */
		if (raw->target_line != 0 &&
		    (raw->target_line != line || raw->header.writer == WRITER_CALLGRIND))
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
	if (!raw->pending.layout.only_own_costs_move)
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

/* The careful way through a cost line: it takes every form, and says what is wrong with one. */
static bool read_cost_line(struct raw *raw, struct str line)
{
	struct builder *builder = &raw->builder;
	if (!raw->in_function)
		return BUILDER_FAIL(builder, "a cost line comes before any 'fn=' line");
	if (raw->entry == NONE && !begin_entry(raw, line))
		return false;
	uint64_t source_line = decode_line(raw, line);
	for (size_t i = 0; i < raw->header.positions; i++) {
		struct str field = str_next_word(&line);
		if (!starts_position(str_at(field, 0)) ||
		    str_span(str_skip(field, 1), is_alnum) + 1 < field.len)
			return BUILDER_FAIL(builder, "expected a position, found '%.*s'",
			                    STR_ARG(field));
	}
	if (line.len == 0 && raw->pending.layout.only_own_costs_move)
		source_line = raw->pending.line;
	int64_t costs[MAX_EVENTS];
	costs[0] = 0;
	size_t columns = raw->header.columns;
	for (size_t i = 0; i < columns; i++) {
		struct str field = str_next_word(&line);
		costs[i] = 0;
		if (field.len > 0 && !raw_count(builder, field, &costs[i]))
			return false;
	}
	if (str_next_word(&line).len > 0)
		return BUILDER_FAIL(builder, "the line has more counts than there are events");
	if (raw->after_calls)
		return add_call(raw, source_line, costs);
	raw->pending.line = source_line;
	return add_own_costs(raw, source_line, costs);
}

/* "calls=" has a count, and then the position at which the calls arrive. */
static bool read_calls(struct raw *raw, struct str value)
{
	if (raw->callee.function == NONE)
		return BUILDER_FAIL(&raw->builder, "a 'calls=' line comes before any 'cfn=' line");
	if (!raw->in_function)
		return BUILDER_FAIL(&raw->builder, "a 'calls=' line comes before any 'fn=' line");
	raw->after_calls = true;
	/* One call from each place is by far the commonest. */
	raw->call_count = 1;
	if (!str_eat(&value, "1 ") &&
	    !raw_count(&raw->builder, str_next_word(&value), &raw->call_count))
		return false;
	if (raw->call_count < 0)
		return BUILDER_FAIL(&raw->builder, "a negative number of calls");
	if (!find_call(raw))
		return false;
	if (raw->is_new_call)
		raw->target_line = line_or_zero(decode_line(raw, value));
	return true;
}

enum effect {
	NO_EFFECT,
	SET_FUNCTION,
	SET_HOME,
	SET_FILE,
	SET_OBJECT,
	SET_CALLEE
};

struct name_key {
	char text[5];
	unsigned char size;
	enum effect effect;
	enum name_kind kind;
};

/* The commonest come first. */
static const struct name_key name_keys[] = {
        {"cfn=", 4, SET_CALLEE, FUNCTIONS}, {"fn=", 3, SET_FUNCTION, FUNCTIONS},
        {"cfi=", 4, SET_CALLEE, FILES},     {"cob=", 4, SET_CALLEE, OBJECTS},
        {"fl=", 3, SET_HOME, FILES},        {"fi=", 3, SET_FILE, FILES},
        {"fe=", 3, SET_FILE, FILES},        {"cfl=", 4, SET_CALLEE, FILES},
        {"ob=", 3, SET_OBJECT, OBJECTS},    {"jfi=", 4, NO_EFFECT, FILES},
        {"jfn=", 4, NO_EFFECT, FUNCTIONS},
};

static inline const struct name_key *find_name_key(struct str line)
{
	char key[4] = {0};
	if (line.len > 3 && line.ptr[3] == '=')
		memcpy(key, line.ptr, 4);
	if (line.len > 2 && line.ptr[2] == '=')
		memcpy(key, (const char[]){line.ptr[0], line.ptr[1], '=', '\0'}, 4);
	for (size_t i = 0; key[0] != '\0' && i < LENGTH(name_keys); i++)
		if (memcmp(key, name_keys[i].text, sizeof key) == 0)
			return &name_keys[i];
	return NULL;
}

static inline bool apply_name(struct raw *raw, enum effect effect, enum name_kind kind,
                              struct raw_name name)
{
	if (effect == SET_CALLEE)
		*(kind == FUNCTIONS ? &raw->callee.function
		  : kind == FILES   ? &raw->callee.file
		                    : &raw->callee.object) = name.id;
	if (effect == NO_EFFECT || effect == SET_CALLEE)
		return true;
	if (!flush_pending(raw))
		return false;
	raw->entry = NONE;
	if (effect == SET_OBJECT) {
		raw->place.object = name.id;
	} else if (effect == SET_FILE) {
		raw->place.file = name.id;
	} else if (effect == SET_HOME) {
		raw->place.file = raw->place.home = name.id;
	} else {
		raw->place.function = name.id;
		raw->place.file = raw->place.home;
		raw->lost_callers = name.lost_callers;
		raw->in_function = true;
		raw->lacks_lines |= raw->header.line_position == 0;
		raw->callee = no_callee;
		return !raw->keep_lines || sites_end_block(&raw->sites);
	}
	return true;
}

static bool read_name(struct raw *raw, enum effect effect, enum name_kind kind, struct str value)
{
	struct raw_name name;
	return raw_name_read(&raw->names, &raw->builder, kind, value, &name) &&
	       apply_name(raw, effect, kind, name);
}

/* Sets *known to whether this is a KEY=VALUE line. */
static bool read_assignment(struct raw *raw, struct str line, bool *known)
{
	static const char *const ignored[] = {"jcnd=", "jump=", "rec=", "bb=", "ln=", NULL};
	*known = true;
	if (str_eat(&line, "calls="))
		return read_calls(raw, line);
	const struct name_key *key = find_name_key(line);
	if (key != NULL)
		return read_name(raw, key->effect, key->kind, str_skip(line, key->size));
	if (str_eat(&line, "frfn="))
		return read_name(raw, NO_EFFECT, FUNCTIONS, line);
	*known = str_starts_any(line, ignored);
	return true;
}

/* Text before the first part or after the last is passed over, unless it holds costs. */
static bool skip_foreign_line(struct raw *raw, struct str line)
{
	static const char *const body_starts[] = {"fn=", "fl=", "cfn=", "calls=", NULL};
	struct builder *builder = &raw->builder;
	bool has_begun = builder->profile.events.len > 0;
	if (str_starts_any(line, body_starts))
		return BUILDER_FAIL(builder, "costs stand outside the profile's %s",
		                    has_begun ? "total" : "header");
	if (labels_reveal_listing(line) || (has_begun && str_has(line, " output:")))
		return BUILDER_FAIL(builder, "a raw profile must have a file to itself");
	return true;
}

/* A header field or a total, either of which can start or end a part; or foreign text. */
static bool read_other_line(struct raw *raw, struct str line)
{
	bool known = false;
	bool in_body = raw->header.in_body;
	if (!flush_pending(raw) || !sites_end_block(&raw->sites) ||
	    !raw_header_line(&raw->header, &raw->builder, line, &known))
		return false;
	const struct raw_header *header = &raw->header;
	plain_costs_reset(&raw->pending, (struct layout){.positions = header->positions,
	                                                 .columns = header->columns,
	                                                 .line_position = header->line_position,
	                                                 .only_own_costs_move = header->writer ==
	                                                                        WRITER_CALLGRIND});
	sites_set_columns(&raw->sites, header->column_events, header->columns);
	raw->builder.may_name_callers = raw->header.writer != WRITER_CACHEGRIND;
	raw->names.keeps_callers = raw->keep_callers || !raw->builder.may_name_callers;
	raw->in_function = raw->in_function && raw->header.in_body;
	raw->entry = NONE;
	if (known && (str_starts(line, "cmd:") || str_starts(line, "version:")))
		raw->place = (struct place){0}; /* another file of the same run begins */
	if (known || str_starts(line, "====") || str_starts(line, "```"))
		return true;
	return in_body ? BUILDER_FAIL(&raw->builder, "not a line of a profile: '%.*s'",
	                              STR_ARG(line))
	               : skip_foreign_line(raw, line);
}

static bool read_line(struct raw *raw, struct str line)
{
	bool in_body = raw->header.in_body;
	if (line.ptr[0] == '#')
		return true;
	raw->has_progressed |= in_body;
	if (in_body && starts_position(line.ptr[0]))
		return read_cost_line(raw, line);
	if (raw->after_calls)
		return BUILDER_FAIL(&raw->builder, "expected the cost of a call, found '%.*s'",
		                    STR_ARG(line));
	bool known = false;
	if (in_body && !read_assignment(raw, line, &known))
		return false;
	return known || read_other_line(raw, line);
}

static bool read_plain_lines(struct raw *raw, struct str *lines)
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
		if (!flush_pending(raw))
			return false;
	}
	return true;
}

/* The fast way through lines such as "cfn=(7)", which are most of those that hold no costs. */
static bool read_known_names(struct raw *raw, struct str *lines)
{
	for (const struct name_key *key; (key = find_name_key(*lines)) != NULL;) {
		struct str rest = {lines->ptr + key->size, lines->len - key->size};
		struct raw_name name;
		if (!raw_name_take_known(&raw->names, key->kind, &rest, &name))
			break;
		*lines = rest;
		raw->builder.line++;
		raw->has_progressed = true;
		if (!apply_name(raw, key->effect, key->kind, name))
			return false;
	}
	return true;
}

/* Jumps say nothing of costs, and can be the second commonest line. */
static bool skip_jump(struct raw *raw, struct str *lines)
{
	if (!str_starts(*lines, "jcnd=") && !str_starts(*lines, "jump="))
		return false;
	str_next_field(lines, '\n');
	raw->builder.line++;
	return true;
}

static bool read_lines(struct raw *raw, struct str lines, struct str *last)
{
	while (lines.len > 0) {
		size_t unread = lines.len;
		if (raw->in_function && starts_position(lines.ptr[0]) &&
		    !read_plain_lines(raw, &lines))
			return false;
		if (raw->in_function && !raw->after_calls && skip_jump(raw, &lines))
			continue;
		if (raw->in_function && !raw->after_calls && !read_known_names(raw, &lines))
			return false;
		if (lines.len == 0)
			break;
		/* A cost line goes the careful way only once the fast ways make no progress. */
		if (lines.len != unread && starts_position(lines.ptr[0]))
			continue;
		*last = str_next_field(&lines, '\n');
		raw->builder.line++;
		*last = str_trim(*last);
		if (last->len > 0 && !read_line(raw, *last))
			return false;
	}
	return true;
}

/* Whether what follows a finished part is the first few bytes of another. */
static bool is_start_of_a_header(struct str line)
{
	static const char *const starts[] = {"# callgrind format", "part", "desc", "cmd"};
	for (size_t i = 0; i < LENGTH(starts); i++)
		if (line.len > 0 && str_has_prefix(str_from(starts[i]), line))
			return true;
	return false;
}

static bool read_all(struct raw *raw, struct text *text)
{
	bool ends_in_header = false;
	for (struct str lines; text_lines(text, &lines);) {
		struct str last = STR("");
		if (!read_lines(raw, lines, &last))
			return false;
		ends_in_header = is_start_of_a_header(last);
		if (raw->has_progressed)
			text_note_progress(text);
		raw->has_progressed = false;
	}
	if (raw->builder.diag->failed || !flush_pending(raw) || !sites_end_block(&raw->sites))
		return false;
	if (raw->after_calls)
		return BUILDER_FAIL(&raw->builder,
		                    "the profile is cut short in the middle of a call");
	raw->header.is_open = raw->header.is_open || ends_in_header;
	struct profile *profile = &raw->builder.profile;
	profile->has_sites =
	        raw->keep_lines && !raw->lacks_lines && profile->kind != PROFILE_DIFFERENCE;
	if (!profile->has_sites)
		profile->sites.len = 0;
	return raw_finish(&raw->header, &raw->builder, text->lacks_final_newline);
}

bool callgrind_read(struct reader *reader, struct text *text, struct found *found)
{
	struct arena scratch = {0};
	struct raw *raw = NEW(&scratch, struct raw, 1);
	builder_start(&raw->builder, reader->arena, reader->diag, reader->pair->names,
	              text->stream.input->path);
	raw->keep_callers = reader->options.keep_callers;
	raw->keep_lines = reader->options.keep_lines;
	sites_start(&raw->sites, &raw->builder, &scratch);
	raw->header.descriptions.arena = &scratch;
	raw->header.slices = (struct tuples){.arena = &scratch, .width = 3};
	raw->names.sparse_numbers = (struct tuples){.arena = &scratch, .width = 3};
	raw->names.expanded.arena = &scratch;
	raw->callee = no_callee;
	raw->entry = NONE;
	bool is_read = read_all(raw, text);
	found->profiles[found->count++] = builder_finish(&raw->builder);
	arena_free(&scratch);
	return is_read;
}
