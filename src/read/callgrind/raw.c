/*
 * Goes through a raw profile line by line. Lines such as "fl=a.c" and "fn=main" set the current
 * place, and are read here. Costs and calls go to costs.c, and all other lines to header.c.
 */
#include "../format.h"
#include "../listing/labels.h"
#include "../paste/markup.h"
#include "costs.h"

static const struct place no_callee = {NONE, NONE, NONE, NONE};

enum effect {
	NO_EFFECT,
	SET_FUNCTION,
	SET_DEFINING_FILE,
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
        {"cfn=", 4, SET_CALLEE, FUNCTIONS},   {"fn=", 3, SET_FUNCTION, FUNCTIONS},
        {"cfi=", 4, SET_CALLEE, FILES},       {"cob=", 4, SET_CALLEE, OBJECTS},
        {"fl=", 3, SET_DEFINING_FILE, FILES}, {"fi=", 3, SET_FILE, FILES},
        {"fe=", 3, SET_FILE, FILES},          {"cfl=", 4, SET_CALLEE, FILES},
        {"ob=", 3, SET_OBJECT, OBJECTS},      {"jfi=", 4, NO_EFFECT, FILES},
        {"jfn=", 4, NO_EFFECT, FUNCTIONS},
};

static inline const struct name_key *find_name_key(struct str line)
{
	char key[4];
	if (line.len > 2 && line.ptr[2] == '=')
		memcpy(key, (const char[]){line.ptr[0], line.ptr[1], '=', '\0'}, 4);
	else if (line.len > 3 && line.ptr[3] == '=')
		memcpy(key, line.ptr, 4);
	else
		return NULL;
	for (size_t i = 0; i < LENGTH(name_keys); i++)
		if (memcmp(key, name_keys[i].text, sizeof key) == 0)
			return &name_keys[i];
	return NULL;
}

static inline bool apply_name(struct raw *raw, enum effect effect, enum name_kind kind,
                              struct raw_name name)
{
	if (effect == SET_CALLEE) {
		raw->header.awaits_call = true;
		*(kind == FUNCTIONS ? &raw->callee.function
		  : kind == FILES   ? &raw->callee.file
		                    : &raw->callee.object) = name.id;
	}
	if (effect == NO_EFFECT || effect == SET_CALLEE)
		return true;
	if (!costs_flush(raw))
		return false;
	if (effect == SET_FILE)
		costs_note_inlined_at(raw);
	raw->entry = NONE;
	if (effect == SET_OBJECT) {
		raw->place.object = name.id;
	} else if (effect == SET_FILE) {
		raw->place.file = name.id;
	} else if (effect == SET_DEFINING_FILE) {
		raw->place.file = raw->place.defining_file = name.id;
		if (raw->header.profiler == PROFILER_CACHEGRIND)
			raw->place.function = NONE;
	} else {
		raw->place.function = name.id;
		raw->place.file = raw->place.defining_file;
		raw->inlined_at_line = 0;
		raw->lost_callers = name.lost_callers;
		raw->in_function = raw->header.has_functions = true;
		raw->header.has_positions = raw->header.awaits_call = false;
		raw->lacks_lines |= raw->header.line_position == 0;
		raw->callee = no_callee;
		return !raw->keep_lines || sites_end_block(&raw->sites);
	}
	return true;
}

/* Cachegrind numbers no names, and knows of no objects, calls or jumps. */
static bool is_beyond_cachegrind(enum effect effect, struct str value)
{
	return effect == NO_EFFECT || effect == SET_OBJECT || effect == SET_CALLEE ||
	       (str_at(value, 0) == '(' && is_digit(str_at(value, 1)));
}

static bool read_name(struct raw *raw, enum effect effect, enum name_kind kind, struct str value)
{
	if (raw->header.profiler == PROFILER_CACHEGRIND && is_beyond_cachegrind(effect, value))
		raw->header.profiler = PROFILER_OTHER;
	if (raw->cleans_names) {
		struct str cleaned = markup_remove(value, &raw->cleaned_name);
		/* Where the header has no colour codes, one in a name is part of it. */
		if (cleaned.len != value.len && str_find_byte(value, '\033') == NOT_FOUND)
			value = cleaned;
	}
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
		return costs_read_calls(raw, line);
	const struct name_key *key = find_name_key(line);
	if (key != NULL)
		return read_name(raw, key->effect, key->kind, str_skip(line, key->size));
	/* CodSpeed's cfni= is no call; it names the function whose inlined lines follow. */
	if (str_eat(&line, "frfn=") || str_eat(&line, "cfni="))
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
	if (!costs_flush(raw) || !sites_end_block(&raw->sites) ||
	    !raw_header_line(&raw->header, &raw->builder, line, &known))
		return false;
	/* A measured function's call sites show whether it can be compared per call. */
	raw->keep_lines |= raw->builder.profile.measured.function.len > 0 && !in_body &&
	                   raw->builder.profile.entries.len == 0;
	const struct raw_header *header = &raw->header;
	plain_costs_reset(&raw->pending,
	                  (struct cost_layout){.positions = header->positions,
	                                       .columns = header->columns,
	                                       .line_position = header->line_position,
	                                       .only_self_costs_move =
	                                               header->profiler == PROFILER_CALLGRIND});
	raw->builder.may_name_callers = header->profiler == PROFILER_CALLGRIND;
	/* A file that does not say who wrote it may still mark recursion as Callgrind does. */
	raw->builder.has_no_contexts = header->profiler != PROFILER_CALLGRIND &&
	                               (header->profiler != PROFILER_OTHER || header->has_creator);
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

static bool is_coloured_comment(struct raw *raw, struct str line)
{
	if (line.ptr[0] != '\033')
		return false;
	line = str_trim(markup_remove(line, &raw->cleaned_name));
	return line.len == 0 || line.ptr[0] == '#';
}

static bool read_line(struct raw *raw, struct str line)
{
	bool in_body = raw->header.in_body;
	if (line.ptr[0] == '#' || is_coloured_comment(raw, line)) {
		if (raw->header.profiler == PROFILER_CACHEGRIND && !in_body &&
		    str_is(line, "# callgrind format"))
			raw->header.profiler = PROFILER_OTHER;
		return true;
	}
	raw->has_progressed |= in_body;
	if (in_body && starts_position(line.ptr[0]))
		return costs_read_line(raw, line);
	if (raw->after_calls)
		return BUILDER_FAIL(&raw->builder, "expected the cost of a call, found '%.*s'",
		                    STR_ARG(line));
	bool known = false;
	if (in_body && !read_assignment(raw, line, &known))
		return false;
	return known || read_other_line(raw, line);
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
		    !costs_read_plain(raw, &lines))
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

struct raw *callgrind_start(struct reader *reader, struct arena *scratch, const char *path)
{
	struct raw *raw = NEW(scratch, struct raw, 1);
	builder_start(&raw->builder, reader->arena, reader->diag, reader->pair->names, path);
	raw->keep_callers = reader->options.keep_callers;
	raw->keep_lines = reader->options.keep_lines;
	raw->sites = (struct sites){&raw->builder, &raw->header,
	                            .waiting = {.arena = scratch, .width = 3}};
	raw->header.descriptions.arena = scratch;
	raw->header.part_ids = (struct tuples){.arena = scratch, .width = 3};
	raw->cleaned_name.arena = scratch;
	return raw;
}

bool callgrind_add(struct raw *raw, struct text *text)
{
	/* Each file numbers its own names and lines. */
	struct arena *scratch = raw->cleaned_name.arena;
	raw->names = (struct raw_names){.sparse_numbers = {.arena = scratch, .width = 3},
	                                .expanded.arena = scratch};
	raw->builder.profile.path = text->stream.input->path;
	raw->builder.line = 0;
	raw->cleans_names = !text->is_damaged;
	raw->place = (struct place){0};
	raw->callee = no_callee;
	raw->entry = NONE;
	raw->in_function = false;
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
	if (raw->builder.diag->failed || !costs_flush(raw) || !sites_end_block(&raw->sites))
		return false;
	if (raw->after_calls)
		return BUILDER_FAIL(&raw->builder,
		                    "the profile is cut short in the middle of a call");
	raw->header.is_open = raw->header.is_open || ends_in_header;
	return raw_end_file(&raw->header, &raw->builder, text->lacks_final_newline);
}

struct profile callgrind_finish(struct raw *raw, const char *path)
{
	struct profile *profile = &raw->builder.profile;
	profile->path = path;
	profile->has_sites =
	        raw->keep_lines && !raw->lacks_lines && profile->kind != PROFILE_DIFFERENCE;
	if (!profile->has_sites)
		profile->sites.len = 0;
	if (!raw->builder.diag->failed)
		raw_finish(&raw->header, &raw->builder);
	return builder_finish(&raw->builder);
}

bool callgrind_read(struct reader *reader, struct text *text, struct found *found)
{
	const char *path = text->stream.input->path;
	struct raw *raw = callgrind_start(reader, text->arena, path);
	callgrind_add(raw, text);
	found->profiles[found->count++] = callgrind_finish(raw, path);
	return !reader->diag->failed;
}
