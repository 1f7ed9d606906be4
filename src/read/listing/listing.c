/*
 * Finds listings, the output of callgrind_annotate or cg_annotate, in a text that may hold anything
 * else. A listing is a header of labelled fields, a line of totals, a heading, and then the listed
 * rows, which rows.c reads. Rules and newlines may all be gone, so this goes by words alone: the
 * labels, "PROGRAM TOTALS" and "file:function". An excerpt needs only one of the last two.
 */
#include "../format.h"
#include "rows.h"
#include "shape.h"

enum {
	MAX_FIELD_BYTES = 8192
};

struct scanner {
	struct reader *reader;
	const char *path;
	struct tokens *tokens;
	struct found *found;

	enum side label, hint; /* for the next listing; see struct found */
	bool is_hint_sure;
	struct listing_header header;
	enum field field;  /* the one that words are being added to */
	struct buf recent; /* the words since the last rule: an excerpt's event names */
	struct buf ruled;  /* the words before that rule, if another rule stood above them */
	bool follows_rule;
	struct buf totals_events; /* the names of the totals, for rows that have no heading */
	struct listing *listing;  /* the table that is open, or NULL */
	struct diag spare_diag;   /* see has_spare() */
	bool in_rows;             /* of the open table; only a spare stays open after its rows */
	bool in_source;           /* annotated source, whose lines can imitate anything */
};

/*
 * Python lists the same costs by file and then by function, and only the second table has whole
 * functions. The first is kept as a spare, with its own messages, in case the second is missing.
 */
static bool has_spare(const struct scanner *scanner)
{
	return scanner->listing != NULL && scanner->listing->style.by_file;
}

static void clear_header(struct scanner *scanner)
{
	struct listing_header *header = &scanner->header;
	for (size_t i = 0; i < FIELDS; i++)
		header->fields[i].len = 0;
	header->script = SCRIPT_UNKNOWN;
	header->is_difference = false;
	header->total_count = 0;
	scanner->field = FIELD_NONE;
}

static struct str title_of(const struct listing_header *header)
{
	struct str both = listing_field(header, FIELD_FILES_COMPARED);
	struct str quoted = listing_field(header, FIELD_DATA_FILE);
	struct str words = listing_field(header, FIELD_INVOCATION);
	if (both.len > 0)
		return title_of_both(both);
	if (str_eat(&quoted, "'"))
		return str_basename(str_head(quoted, str_find_last_byte(quoted, '\'')));
	if (!str_has(words, " "))
		return str_basename(listing_field(header, FIELD_FILE));
	/* Python's command line ends with the file, or for a difference with the two. */
	size_t space = str_find_last_byte(words, ' ');
	struct str last = str_basename(str_skip(words, space + 1));
	struct str before = str_head(words, space);
	return !header->is_difference || str_equal(str_basename(before), last) ? last : STR("");
}

static void describe_profile(const struct listing_header *header, struct builder *builder)
{
	struct profile *profile = &builder->profile;
	struct str command = listing_field(header, FIELD_COMMAND);
	struct str second = listing_field(header, FIELD_SECOND_COMMAND);
	struct buf both = {.arena = builder->arena};
	command = str_head(command, str_find(command, " (PID "));
	buf_set(&both, command);
	if (second.len > 0 && !str_starts(second, "(same as")) {
		buf_add_text(&both, "; ");
		buf_add(&both, second);
	}
	profile->command = buf_str(&both);
	if (second.len > 0 || str_has(listing_field(header, FIELD_INVOCATION), "--diff")) {
		profile->side_commands[BASE] = str_head(profile->command, command.len);
		profile->side_commands[CAND] = command.len < both.len
		                                       ? str_skip(profile->command, command.len + 2)
		                                       : profile->command;
	}
	profile->title = arena_copy(builder->arena, title_of(header));
	profile->may_lack_generics = true;
	profile->is_from_cachegrind =
	        header->script == SCRIPT_PERL_CACHEGRIND || header->script == SCRIPT_PYTHON;
	builder->may_name_callers =
	        header->script == SCRIPT_CALLGRIND || header->script == SCRIPT_UNKNOWN;

	struct str creator = str_after(listing_field(header, FIELD_DATA_FILE), "(creator: ");
	builder_note_creator(builder, str_next_field(&creator, ')'));
	builder_note_cache(builder, STR("I1 cache"), listing_field(header, FIELD_I1_CACHE));
	builder_note_cache(builder, STR("D1 cache"), listing_field(header, FIELD_D1_CACHE));
	builder_note_cache(builder, STR("LL cache"), listing_field(header, FIELD_LL_CACHE));
}

/* 1 if one of Python's marks comes next, else 0. */
static size_t mark_ahead(struct tokens *tokens)
{
	return tokens_match(tokens, 0, ">") + tokens_match(tokens, 0, "<");
}

/* Empty if there are too few. */
static struct str last_words(struct str words, size_t wanted)
{
	size_t start = words.len;
	for (; wanted > 0 && start > 0; wanted--)
		start = str_find_last_byte(str_head(words, start), ' ');
	return wanted == 0 ? str_skip(words, start) : STR("");
}

/* Failing names above the totals, the first is taken for Ir, as Valgrind has it by default. */
static void name_totals(struct scanner *scanner, size_t count)
{
	bool is_ruled = scanner->recent.len == 0;
	struct str above = buf_str(is_ruled ? &scanner->ruled : &scanner->recent);
	struct str names = last_words(above, count);
	struct str first = str_next_word(&(struct str){names.ptr, names.len});
	buf_set(&scanner->totals_events, names);
	static const char *const events[] = {"Ir", "Dr", "Dw", "Bc", "Bcm", "Bi", "Bim", NULL};
	enum event_subject subject = event_named(first).subject;
	if (str_is_any(first, events) || subject == SUBJECT_HEAP ||
	    subject == SUBJECT_CACHE_MISSES || str_ends(first, "__") ||
	    (is_ruled && names.len > 0 && names.len == above.len && !str_has(names, ":")))
		return;
	buf_set(&scanner->totals_events, STR("Ir"));
	for (size_t i = 2; i <= count; i++)
		buf_printf(&scanner->totals_events, " column%zu", i);
}

/* No second table has come, so the first stands for the listing, or its error does. */
static bool use_spare(struct scanner *scanner)
{
	struct diag *diag = scanner->reader->diag;
	diag_append(diag, &scanner->spare_diag, STR(""));
	scanner->listing->builder.diag = diag;
	return !diag->failed;
}

static bool close_rows(struct scanner *scanner)
{
	struct listing *listing = scanner->listing;
	if (listing == NULL)
		return true;
	if ((has_spare(scanner) && !use_spare(scanner)) || !rows_finish(listing) ||
	    !threshold_settle(listing))
		return false;
	scanner->listing = NULL;
	scanner->in_rows = false;
	struct builder *builder = &listing->builder;
	struct found *found = scanner->found;
	if (found->count == SIDES)
		return BUILDER_FAIL(builder, "the file holds more than two listings; put each pair "
		                             "in a file of its own");
	found->labels[found->count] = scanner->label;
	found->hints[found->count] = scanner->hint;
	found->is_hint_sure[found->count] = scanner->hint != NO_SIDE && scanner->is_hint_sure;
	found->profiles[found->count++] = builder_finish(builder);
	scanner->label = scanner->hint = NO_SIDE;
	clear_header(scanner);
	return true;
}

/* `events` are for an excerpt with no header. */
static bool open_table(struct scanner *scanner, struct row_style style, struct str events,
                       bool is_snipped, uint64_t line)
{
	if (!close_rows(scanner))
		return false;
	struct reader *reader = scanner->reader;
	struct listing *listing = NEW(reader->arena, struct listing, 1);
	scanner->spare_diag = (struct diag){.arena = reader->arena};
	builder_start(&listing->builder, reader->arena,
	              style.by_file ? &scanner->spare_diag : reader->diag, reader->pair->names,
	              scanner->path);
	listing->builder.line = line;
	describe_profile(&scanner->header, &listing->builder);
	if (scanner->header.script == SCRIPT_UNKNOWN)
		scanner->header.is_difference |= reader->options.expects_difference;

	struct str names = listing_field(&scanner->header, FIELD_SHOWN);
	if (!rows_start(listing, &scanner->header, names.len > 0 ? names : events))
		return style.by_file;
	listing->style = style;
	listing->damage.has_gap = is_snipped;
	scanner->listing = listing;
	scanner->in_rows = true;
	return true;
}

/* Ends the current listing, however far it got. It is kept if it reached its totals. */
static bool close_listing(struct scanner *scanner, uint64_t line)
{
	if (scanner->listing == NULL && listing_field(&scanner->header, FIELD_RECORDED).len > 0) {
		if (scanner->header.total_count == 0 ||
		    listing_field(&scanner->header, FIELD_SHOWN).len == 0)
			return fail_at(scanner->reader->diag, scanner->path, line,
			               "the listing is cut short before its PROGRAM TOTALS");
		if (!open_table(scanner, (struct row_style){0}, STR(""), false, line))
			return false;
		scanner->listing->damage.dropped_a_row = true;
	}
	if (!close_rows(scanner))
		return false;
	clear_header(scanner);
	return true;
}

static bool read_label(struct scanner *scanner, const struct label *label, uint64_t line)
{
	bool starts_listing = label->field == FIELD_DATA_FILE || label->field == FIELD_INVOCATION ||
	                      scanner->header.total_count > 0;
	if (starts_listing ? !close_listing(scanner, line) : !close_rows(scanner))
		return false;
	struct listing_header *header = &scanner->header;
	if (label->script != SCRIPT_UNKNOWN)
		header->script = label->script;
	header->is_difference |= label->field == FIELD_FILES_COMPARED;
	header->fields[label->field].len = 0;
	scanner->field = label->field;
	scanner->in_source = false;
	return true;
}

static bool read_totals(struct scanner *scanner, size_t count, uint64_t line)
{
	if (!close_rows(scanner))
		return false;
	for (size_t i = 0; i < count; i++) {
		const struct token *token = tokens_peek(scanner->tokens, i);
		if (token->amount.syntax != COUNT_OK)
			return fail_at(scanner->reader->diag, scanner->path, line,
			               "the total %.*s does not fit in 64 bits",
			               STR_ARG(token->word.text));
		scanner->header.totals[i] = token->amount.count;
	}
	scanner->header.total_count = count;
	scanner->field = FIELD_NONE;
	name_totals(scanner, count);
	scanner->recent.len = 0;
	tokens_skip(scanner->tokens, count + 2);
	/* Two listings side by side have their totals on one line. */
	const struct token *next = tokens_peek(scanner->tokens, 0);
	if (next != NULL && !next->word.starts_line &&
	    (next->word.follows_gap || str_is(next->word.text, "|")))
		for (size_t i = 1; i <= count + 3; i++)
			if (tokens_match(scanner->tokens, i, "PROGRAM TOTALS") > 0)
				return text_diff_refuse(&scanner->tokens->words.text->stream, line);
	return true;
}

static bool read_heading(struct scanner *scanner, bool function_first, uint64_t line)
{
	struct tokens *tokens = scanner->tokens;
	scanner->field = FIELD_NONE;
	bool is_snipped = false;
	tokens_skip(tokens, 1);
	for (const struct token *token;
	     (token = tokens_peek(tokens, 0)) != NULL &&
	     (token->word.is_rule || shape_is_ellipsis(token->word.text));
	     tokens_skip(tokens, 1))
		is_snipped = is_snipped || !token->word.is_rule;
	struct str words = buf_str(&scanner->recent);
	bool by_file =
	        !function_first && (scanner->header.script == SCRIPT_PYTHON ||
	                            tokens_match(tokens, 0, "<") > 0 || str_ends(words, "__"));
	size_t amounts =
	        tokens_amounts(tokens, by_file ? mark_ahead(tokens) : tokens_match(tokens, 0, ">"));
	if (amounts > 0 && function_first && has_spare(scanner)) {
		scanner->listing = NULL;
		scanner->in_rows = false;
	}
	if (amounts == 0 &&
	    (by_file || scanner->listing != NULL || scanner->header.total_count == 0))
		return true; /* only a mention */
	/* With no header, the heading's last words name the events: one for each amount. */
	return open_table(
	        scanner,
	        (struct row_style){.is_grouped = function_first || by_file, .by_file = by_file},
	        last_words(words, amounts > 0 ? amounts : scanner->header.total_count), is_snipped,
	        line);
}

/* Whether the first listed row comes next, after totals and with no heading. */
static bool starts_bare_table(struct scanner *scanner, const struct token *token)
{
	struct tokens *tokens = scanner->tokens;
	size_t columns = scanner->header.total_count;
	if (columns == 0 || scanner->listing != NULL || scanner->in_source ||
	    scanner->spare_diag.failed)
		return false;
	size_t mark = mark_ahead(tokens);
	const struct token *name = tokens_peek(tokens, mark + columns);
	if (tokens_amounts(tokens, mark) != columns || name == NULL ||
	    tokens_totals(tokens, mark) > 0 ||
	    !(token->word.starts_line || scanner->recent.len == 0))
		return false;
	return tokens_peek(tokens, mark)->amount.percentages > 0 || name->word.follows_gap ||
	       str_has(name->word.text, ":");
}

/* Adds a word to the header field that is open, or else to the recent words. */
static void pass_word(struct scanner *scanner, const struct token *token)
{
	struct buf *field = &scanner->header.fields[scanner->field];
	/* What looked like a header, but led up to the listing's first rule, was prose. */
	if (token->word.is_rule && scanner->header.script == SCRIPT_UNKNOWN &&
	    scanner->header.total_count == 0 &&
	    listing_field(&scanner->header, FIELD_SHOWN).len == 0)
		clear_header(scanner);
	if (token->word.is_rule || token->word.ends_block) {
		scanner->field = FIELD_NONE;
		buf_set(&scanner->ruled, token->word.is_rule && scanner->follows_rule
		                                 ? buf_str(&scanner->recent)
		                                 : STR(""));
		scanner->follows_rule = token->word.is_rule;
		scanner->recent.len = 0;
	} else {
		struct buf *into = scanner->field != FIELD_NONE ? field : &scanner->recent;
		if (into == &scanner->recent && into->len > MAX_FIELD_BYTES)
			into->len = 0;
		if (into->len <= MAX_FIELD_BYTES) {
			buf_add_byte(into, ' ');
			buf_add(into, token->word.text);
		}
	}
	/* Wrapping may have joined the option to a neighbour. */
	if (scanner->field == FIELD_INVOCATION &&
	    (str_starts(token->word.text, "--diff") || str_ends(token->word.text, "--diff")))
		scanner->header.is_difference = true;
	tokens_skip(scanner->tokens, 1);
}

static void skip_line(struct tokens *tokens)
{
	do
		tokens_skip(tokens, 1);
	while (tokens_peek(tokens, 0) != NULL && !tokens_peek(tokens, 0)->word.starts_line);
}

static bool starts_source(struct tokens *tokens)
{
	return tokens_match(tokens, 0, "Auto-annotated source:") > 0 ||
	       tokens_match(tokens, 0, "User-annotated source:") > 0 ||
	       tokens_match(tokens, 0, "Annotated source file:") > 0;
}

/* Text that says which side comes next also ends what came before it. */
static bool note_side(struct scanner *scanner, uint64_t line)
{
	enum side label = tokens_side_label(scanner->tokens);
	if (label != NO_SIDE) {
		if (!close_listing(scanner, line))
			return false;
		scanner->label = label;
		scanner->in_source = false;
	}
	bool is_sure = false;
	enum side hint = tokens_side_title(scanner->tokens, &is_sure);
	if (hint == NO_SIDE) {
		hint = tokens_side_hint(scanner->tokens);
		is_sure = hint == scanner->hint && scanner->is_hint_sure; /* a title's last word */
	}
	if (hint == NO_SIDE)
		return true;
	bool is_closed = close_rows(scanner);
	scanner->hint = hint;
	scanner->is_hint_sure = is_sure;
	return is_closed;
}

/* Takes a header label off the tokens, if one comes next; or returns NULL. */
static const struct label *take_label(struct tokens *tokens)
{
	if (!is_upper(str_at(tokens_peek(tokens, 0)->word.text, 0)))
		return NULL;
	for (const struct label *label = labels; label->phrase != NULL; label++) {
		size_t words = tokens_match(tokens, 0, label->phrase);
		if (words > 0) {
			tokens_skip(tokens, words);
			return label;
		}
	}
	return NULL;
}

/* Opens a table, or takes at least one token that is no part of a listed row. */
static bool scan_other(struct scanner *scanner, const struct token *token)
{
	struct tokens *tokens = scanner->tokens;
	uint64_t line = token->word.line;
	if (scanner->in_source && token->word.starts_line && is_amount(token)) {
		skip_line(tokens);
		return true;
	}
	size_t amounts = tokens_amounts(tokens, 0);
	for (size_t i = 1; i < amounts && !token->word.starts_line; i++)
		if (tokens_peek(tokens, i)->word.starts_line)
			amounts = i; /* they end another line, such as "| head -30" */
	if (amounts > 0 && tokens_totals(tokens, 0) == amounts)
		return read_totals(scanner, amounts, line);
	if (starts_bare_table(scanner, token))
		return open_table(scanner,
		                  (struct row_style){.is_grouped = mark_ahead(tokens) > 0,
		                                     .by_file = tokens_match(tokens, 0, "<") > 0},
		                  buf_str(&scanner->totals_events),
		                  shape_is_ellipsis(str_trim(buf_str(&scanner->recent))), line);
	bool function_first = str_is(token->word.text, "function:file");
	if (function_first || str_is(token->word.text, "file:function"))
		return read_heading(scanner, function_first, line);
	if (!note_side(scanner, line))
		return false;
	const struct label *label = take_label(tokens);
	if (label != NULL)
		return read_label(scanner, label, line);

	scanner->in_source = scanner->in_source || starts_source(tokens);
	if (token->word.is_rule || token->word.ends_block || scanner->in_source) {
		scanner->in_rows = false;
		if (!has_spare(scanner) && !close_rows(scanner))
			return false;
	}
	/*
	 * No "PROGRAM TOTALS" follows this run of numbers, so we pass it all, lest its last few be
	 * looked at again. Among listed rows, though, those few may start one.
	 */
	for (size_t n = scanner->in_rows || amounts == 0 ? 1 : amounts; n > 0; n--)
		pass_word(scanner, tokens_peek(tokens, 0));
	return true;
}

bool listing_read(struct reader *reader, struct text *text, struct found *found)
{
	struct scanner scanner = {.reader = reader,
	                          .path = text->stream.input->path,
	                          .tokens = tokens_open(text),
	                          .found = found,
	                          .label = NO_SIDE,
	                          .hint = NO_SIDE,
	                          .recent.arena = reader->arena,
	                          .ruled.arena = reader->arena,
	                          .totals_events.arena = reader->arena};
	for (size_t i = 0; i < FIELDS; i++)
		scanner.header.fields[i].arena = reader->arena;
	uint64_t line = 1;
	for (const struct token *token; (token = tokens_peek(scanner.tokens, 0)) != NULL;) {
		line = token->word.line;
		bool was_row = false;
		if (scanner.in_rows && !rows_read(scanner.listing, scanner.tokens, &was_row)) {
			if (!has_spare(&scanner))
				return false;
			scanner.in_rows = false;
			continue;
		}
		if (was_row)
			text_note_progress(text);
		else if (!scan_other(&scanner, token))
			return false;
	}
	if (reader->diag->failed || !close_listing(&scanner, line))
		return false;
	for (size_t i = 0; i < found->count; i++)
		found->profiles[i].has_doubtful_spaces =
		        scanner.tokens->words.unwrap.has_guessed_a_space;
	return true;
}
