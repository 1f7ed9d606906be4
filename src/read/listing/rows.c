/*
 * The listed rows: where each begins and ends, and what it adds to the profile. One is an amount
 * for each event, and then a name:
 *
 *   1,200 (60.0%)  src/words.c:add_word [/bin/app]
 *
 * Line breaks may be gone, names may hold numbers and blanks, and prose may stand in between. So a
 * listed row is recognised by its amounts, above all by their percentages. Where counts cannot be
 * told from names, we refuse rather than guess.
 */
#include <inttypes.h>

#include "profile/symbol.h"
#include "rows.h"
#include "shape.h"

static bool is_underscore(char c)
{
	return c == '_';
}

/* Line numbers and other margins that were left in the header would pass for more events. */
static bool is_event(const struct listing_header *header, struct str name)
{
	struct str recorded = listing_field(header, FIELD_RECORDED);
	bool is_recorded = recorded.len == 0;
	while (!is_recorded && recorded.len > 0)
		is_recorded = str_equal(str_next_word(&recorded), name);
	return is_recorded && !shape_is_only_counts(name) && !is_digit(str_at(name, 0));
}

bool rows_start(struct listing *listing, const struct listing_header *header, struct str events)
{
	struct builder *builder = &listing->builder;
	listing->header = header;
	listing->held = &listing->rows[0];
	listing->fresh = &listing->rows[1];
	listing->held->text.arena = listing->fresh->text.arena = builder->arena;
	listing->order.last_cost = UNKNOWN;
	listing->group = NONE;

	struct str sort_order = listing_field(header, FIELD_SORT_ORDER);
	struct str sort_event = str_next_word(&sort_order);
	listing->order.column = sort_event.len > 0 ? NOT_FOUND : 0;
	for (struct str name; (name = str_next_word(&events)).len > 0; listing->columns++) {
		if (!is_event(header, name))
			return BUILDER_FAIL(
			        builder,
			        "the header shows '%.*s', which is no recorded event; if the "
			        "lines have numbers or other text before them, remove that",
			        STR_ARG(name));
		name.len -= str_span_back(name, is_underscore);
		if (builder_event(builder, name) != listing->columns)
			return BUILDER_FAIL(builder, "the event %.*s is named twice",
			                    STR_ARG(name));
		if (str_equal(name, sort_event))
			listing->order.column = listing->columns;
	}
	if (listing->columns == 0)
		return BUILDER_FAIL(builder, "the table's heading does not name its events");
	size_t totals = header->total_count;
	if (totals != 0 && totals != listing->columns)
		return BUILDER_FAIL(builder, "the listing shows %zu events, but has %zu totals",
		                    listing->columns, totals);
	return true;
}

static bool is_symbol(const struct token *token, const char *symbols)
{
	return token != NULL && token->word.text.len == 1 &&
	       is_one_of(token->word.text.ptr[0], symbols);
}

/* 1 at a mark, else 0. Python marks a function's own line with ">", and a file's with "<". */
static size_t marker_length(const struct listing *listing, struct tokens *tokens)
{
	return listing->style.is_grouped &&
	       is_symbol(tokens_peek(tokens, 0), listing->style.by_file ? "<" : ">");
}

/* What the amounts at the next token look like, if there is one for each event. */
enum amounts {
	NO_AMOUNTS,
	BARE_AMOUNTS, /* no percentages, so they may be just numbers */
	ZERO_AMOUNTS, /* the scripts print no percentage after a zero */
	PERCENT_AMOUNTS
};

/*
 * Whether a number after the last column starts the name, as in "3,000  1 intro/a.c:f". The columns
 * before it must have their percentages, or else the wide gap before a name must precede it.
 */
static bool number_starts_name(const struct listing *listing, struct tokens *tokens, size_t at)
{
	const struct token *number = tokens_peek(tokens, at);
	const struct token *next = tokens_peek(tokens, at + 1);
	if (!str_all(number->word.text, is_digit) || number->amount.percentages > 0 ||
	    number->word.starts_line || next == NULL || is_amount(next) || next->word.starts_line ||
	    next->word.follows_gap || tokens_match(tokens, at + 1, "PROGRAM TOTALS") > 0)
		return false;
	size_t percentages = 0;
	bool lacks_one = false;
	for (size_t i = at - listing->columns; i < at; i++) {
		const struct amount *amount = &tokens_peek(tokens, i)->amount;
		percentages += amount->percentages;
		lacks_one |= amount->percentages == 0 && amount->count != 0;
	}
	return percentages > 0 ? !lacks_one : number->word.follows_gap;
}

static inline enum amounts look_at_amounts(const struct listing *listing, struct tokens *tokens)
{
	size_t from = marker_length(listing, tokens);
	bool has_percentage = false;
	bool all_zero = true;
	for (size_t i = 0; i < listing->columns; i++) {
		const struct token *token = tokens_peek(tokens, from + i);
		if (!is_amount(token))
			return NO_AMOUNTS;
		has_percentage = has_percentage || token->amount.percentages > 0;
		all_zero = all_zero && token->amount.count == 0;
	}
	size_t end = from + listing->columns;
	if (is_amount(tokens_peek(tokens, end)) ? !number_starts_name(listing, tokens, end)
	                                        : tokens_match(tokens, end, "PROGRAM TOTALS") > 0)
		return NO_AMOUNTS;
	return has_percentage ? PERCENT_AMOUNTS : all_zero ? ZERO_AMOUNTS : BARE_AMOUNTS;
}

/* A name can hold numbers, so within a line only a percentage or a file marks the next row. */
static enum amounts row_within_line(const struct listing *listing, struct tokens *tokens)
{
	enum amounts amounts = look_at_amounts(listing, tokens);
	if (amounts == NO_AMOUNTS || amounts == PERCENT_AMOUNTS)
		return amounts;
	const struct token *next =
	        tokens_peek(tokens, marker_length(listing, tokens) + listing->columns);
	struct str text = next != NULL ? next->word.text : STR("");
	struct location location;
	bool names_a_file = str_has(text, "/") || str_starts(text, UNKNOWN_TEXT) ||
	                    location_file_first(text, &location) ||
	                    (listing->style.is_grouped &&
	                     (str_ends(text, ":") || marker_length(listing, tokens) > 0));
	return names_a_file || is_symbol(next, "*") ? amounts : NO_AMOUNTS;
}

static bool no_boundary(struct listing *listing)
{
	return BUILDER_FAIL(&listing->builder,
	                    "the rows have lost their line breaks and have no percentages, so "
	                    "counts cannot be told from names; paste the listing with its lines");
}

static bool ends_rows(struct tokens *tokens, const struct token *token)
{
	return token->word.is_rule || token->word.ends_block ||
	       tokens_side_label(tokens) != NO_SIDE ||
	       (tokens_totals(tokens, 1) > 0 && tokens_side_hint(tokens) != NO_SIDE) ||
	       tokens_match(tokens, 0, "Profile data file") > 0 ||
	       tokens_match(tokens, 0, "Function:file summary") > 0;
}

/*
 * Takes a word into the name. True if it closes "[/path/to/object]", which nothing can follow.
 * *object_from is where in the name an object could open: NOT_FOUND until a word has had a colon.
 */
static bool extend_name(struct listed_row *row, struct str word, size_t *object_from)
{
	if (row->text.len > 0)
		buf_add_byte(&row->text, ' ');
	if (*object_from == NOT_FOUND && str_find_byte(word, ':') != NOT_FOUND)
		*object_from = row->text.len;
	buf_add(&row->text, word);
	if (*object_from == NOT_FOUND || str_last(word) != ']' || !str_has(word, "/"))
		return false;
	struct str unsearched = str_skip(buf_str(&row->text), *object_from);
	*object_from = row->text.len;
	return str_has(unsearched, "[/");
}

/* Whether a remark starts here, after a name: at a sign like "#" or "<-", or a wide gap. */
static bool starts_remark(const struct listed_row *row, const struct word *word)
{
	static const char *const signs[] = {
	        "#", "//", "<-", "<==", "--", "\xe2\x86\x90", "\xe2\x80\x94", NULL};
	struct str name = buf_str(&row->text);
	char first = word->text.ptr[0];
	if (name.len == 0 || first == '[' || word->is_rule)
		return false;
	bool is_apart = word->follows_gap && !shape_is_only_counts(word->text) &&
	                !str_has(str_head(word->text, word->text.len - 1), ":") &&
	                !str_has(str_skip(word->text, 1), "(") && !is_one_of(first, "<>");
	return (is_apart || str_starts_any(word->text, signs)) &&
	       symbol_depth_after(name, 0) == 0 && !str_ends(name, "operator") &&
	       (str_has(name, ":") || !str_has(name, "/"));
}

/* A remark runs to the end of its line, or to the next listed row. It may quote an amount. */
static void skip_remark(const struct listing *listing, struct tokens *tokens)
{
	for (const struct token *token; (token = tokens_peek(tokens, 0)) != NULL;
	     tokens_skip(tokens, 1)) {
		const struct token *name = tokens_peek(tokens, listing->columns);
		bool may_be_row =
		        listing->style.is_collapsed ||
		        (name != NULL && !name->word.starts_line && str_has(name->word.text, ":"));
		if (token->word.starts_line || ends_rows(tokens, token) ||
		    tokens_totals(tokens, 0) > 0 ||
		    (may_be_row && row_within_line(listing, tokens) != NO_AMOUNTS))
			return;
	}
}

/* A name runs to the end of its line or its object; in collapsed text, to whatever comes next. */
static bool read_name(struct listing *listing, struct tokens *tokens, struct listed_row *row)
{
	struct row_style *style = &listing->style;
	size_t object_from = NOT_FOUND;
	row->text.len = 0;
	row->is_last_word = true;
	uint64_t last_line = row->line;
	bool is_done = false;
	row->has_gap_before_name =
	        tokens_peek(tokens, 0) != NULL && tokens_peek(tokens, 0)->word.follows_gap;
	while (!is_done && tokens_peek(tokens, 0) != NULL) {
		const struct token *token = tokens_peek(tokens, 0);
		row->is_last_word = false;
		if (token->word.starts_line && row->text.len > 0)
			break;
		/* No name ends before its colon, whatever numbers its path holds. */
		bool may_end = style->is_grouped ? row->text.len > 0 : object_from != NOT_FOUND;
		may_end = may_end && (is_amount(token) || style->is_grouped);
		enum amounts next_row = may_end ? row_within_line(listing, tokens) : NO_AMOUNTS;
		if (next_row == BARE_AMOUNTS && !style->has_percentages)
			return no_boundary(listing);
		if (next_row == ZERO_AMOUNTS || next_row == PERCENT_AMOUNTS) {
			style->is_collapsed = true;
			break;
		}
		if ((style->is_collapsed || token->word.starts_line) && ends_rows(tokens, token))
			break;
		bool is_plain = !token->word.follows_gap && is_alnum(token->word.text.ptr[0]);
		/* A percentage here is of a listed row that lacks some amounts. */
		if (token->amount.percentages > 0 ||
		    (!is_plain && row->text.len > 0 && starts_remark(row, &token->word)))
			break;
		is_done = extend_name(row, token->word.text, &object_from);
		row->is_last_word = token->word.ends_input;
		last_line = token->word.line;
		tokens_skip(tokens, 1);
		if (row->text.len > MAX_NAME_BYTES)
			return BUILDER_FAIL(&listing->builder,
			                    "a name is longer than the limit of %d bytes",
			                    MAX_NAME_BYTES);
	}
	const struct token *next = tokens_peek(tokens, 0);
	if (next != NULL && !next->word.starts_line &&
	    ((is_done && next->word.text.ptr[0] == '(') || starts_remark(row, &next->word))) {
		skip_remark(listing, tokens);
		next = tokens_peek(tokens, 0);
	}
	uint64_t next_line = next != NULL ? next->word.line : tokens->words.text->lines.line + 1;
	/* A terminal that cuts a long line still ends it with a newline. */
	row->may_be_cut = next != NULL ? style->is_collapsed && next->word.starts_line
	                               : style->is_collapsed || row->is_last_word ||
	                                         !tokens->words.piece.ends_line;
	row->precedes_blank_line = !row->is_last_word && next_line > last_line + 1;
	return true;
}

/* A percentage is never used, but one that disagrees shows that a count was damaged. */
static void check_percentages(struct listing *listing, const struct listed_row *row)
{
	for (size_t i = 0; i < listing->header->total_count && !listing->damage.doubts_a_percentage;
	     i++) {
		const struct amount *amount = &row->amounts[i];
		double total = (double)listing->header->totals[i];
		if (amount->precision == 0 || total == 0)
			continue;
		double share = magnitude(100 * (double)amount->count / total);
		if (magnitude(share - magnitude(amount->percent)) <=
		    1.01 * amount->precision + share * 1e-9)
			continue;
		listing->damage.doubts_a_percentage = true;
		warning_add(listing->builder.diag, WARN_PERCENT_MISMATCH,
		            "%s:%" PRIu64
		            ": %s is not %g%% of the total, so the text may be damaged; copy the "
		            "listing again, or give the raw profile",
		            listing->builder.profile.path, row->line,
		            count_text(amount->count).text, amount->percent);
	}
}

static bool add_entry(struct listing *listing, struct place place, const int64_t *costs,
                      bool is_pool)
{
	if (place.object == NONE || place.file == NONE || place.function == NONE)
		return false;
	uint32_t id = builder_entry(&listing->builder, place);
	if (id == NONE)
		return false;
	struct entry *entry = &listing->builder.profile.entries.at[id];
	entry->rows += entry->rows < UINT32_MAX / 2;
	entry->is_pool = entry->is_pool || is_pool;
	for (uint32_t i = 0; i < listing->columns; i++)
		if (!builder_add_cost(&listing->builder, id, i, costs[i]))
			return false;
	if (listing->held->is_last_word && place.defining_file == NONE &&
	    (!listing->style.is_grouped || listing->style.by_file))
		listing->builder.profile.unterminated = id;
	return true;
}

/*
 * Python leaves out a function's smallest files, but its own line has the whole cost. The
 * difference becomes an entry with no file.
 */
static bool close_function(struct listing *listing)
{
	bool has_rest = false;
	for (size_t i = 0; i < listing->columns; i++)
		has_rest = has_rest || listing->unaccounted[i] != 0;
	struct place place = {NAME_UNKNOWN, NONE, NAME_UNKNOWN, listing->group};
	listing->group = NONE;
	return place.function == NONE || !has_rest || listing->style.by_file ||
	       add_entry(listing, place, listing->unaccounted, true);
}

static bool add_function_first(struct listing *listing, const struct listed_row *row)
{
	struct builder *builder = &listing->builder;
	const int64_t *costs = row->costs;
	struct location location = row->location;
	if (row->is_outer) {
		if (!close_function(listing))
			return false;
		if (str_is(location.function, "<unspecified>") && costs[0] == 0)
			return true;
		listing->group = builder_name(builder, location.function);
		memcpy(listing->unaccounted, costs, listing->columns * sizeof *costs);
	}
	/* A cost above what is left of the function's is prose that begins with a number. */
	bool is_prose = !listing->header->is_difference && listing->unaccounted[0] >= 0 &&
	                costs[0] > listing->unaccounted[0] &&
	                listing->header->script == SCRIPT_PYTHON;
	if (location.file.len == 0 || listing->group == NONE || is_prose)
		return !builder->diag->failed;
	for (size_t i = 0; i < listing->columns; i++)
		if (!count_add(&listing->unaccounted[i], -costs[i]))
			return BUILDER_FAIL(builder, "the function's sum does not fit in 64 bits");
	struct place place = {NAME_UNKNOWN, NONE, builder_name(builder, location.file),
	                      listing->group};
	return add_entry(listing, place, costs, false);
}

/* The part of a file's cost that its listed functions do not cover is below the threshold. */
static bool add_by_file(struct listing *listing, const struct listed_row *row)
{
	struct builder *builder = &listing->builder;
	if (row->is_outer)
		listing->group = builder_name(builder, row->location.file);
	if (row->location.function.len == 0 ||
	    (str_is(row->location.function, "<unspecified>") && row->costs[0] == 0))
		return !builder->diag->failed;
	struct place place = {NAME_UNKNOWN, NONE,
	                      listing->group != NONE ? listing->group : NAME_UNKNOWN,
	                      builder_name(builder, row->location.function)};
	return add_entry(listing, place, row->costs, false);
}

/* Only callgrind_annotate shows objects. For the others, a final bracket is part of the name. */
static bool locate_file_first(const struct listing *listing, struct str text,
                              struct location *location)
{
	if (!location_file_first(text, location))
		return false;
	if (location->object.len > 0 &&
	    (listing->style.by_file || listing->header->script == SCRIPT_PERL_CACHEGRIND))
		*location = (struct location){
		        .file = location->file,
		        .function = str_trim(str_skip(text, location->file.len + 1))};
	return true;
}

/*
 * Writers cut the files off some rows, or all, to make them fit. What is left must be no prose, and
 * no path that a terminal cut.
 */
static bool is_lone_function(const struct listing *listing, const struct listed_row *row)
{
	struct str name = row->location.function;
	if (name.len == 0 || listing->style.by_file ||
	    str_has(str_head(name, str_find_byte(name, ':')), "/"))
		return false;
	if (str_has(name, "::") || row->location.object.len > 0)
		return true;
	bool is_aligned =
	        row->has_gap_before_name || (listing->style.has_percentages && !row->follows_text);
	bool has_extension = str_ends(
	        str_head(name, name.len - str_span_back(str_tail(name, 3), is_alpha)), ".");
	if (listing->style.names_files &&
	    (!is_aligned || has_extension || row->may_be_cut || listing->style.is_collapsed))
		return false;
	return (listing->held->is_present || !row->is_last_word) &&
	       (listing->style.is_collapsed || location_without_prose(name).len == name.len);
}

static bool locate(struct listing *listing, struct listed_row *row)
{
	struct str text = location_without_remark(buf_str(&row->text));
	struct location *location = &row->location;
	if (listing->style.is_grouped && !row->is_outer) {
		*location = listing->style.by_file ? (struct location){.function = text}
		                                   : (struct location){.file = text};
		return text.len > 0;
	}
	bool has_file = listing->style.is_grouped && !listing->style.by_file
	                        ? location_function_first(text, location)
	                        : locate_file_first(listing, text, location);
	listing->style.names_files |= has_file;
	return has_file || is_lone_function(listing, row);
}

static bool add_held_row(struct listing *listing, bool is_last)
{
	struct builder *builder = &listing->builder;
	struct listed_row *row = listing->held;
	if (!row->is_present)
		return true;
	row->is_present = false;
	builder->line = row->line;
	check_percentages(listing, row);
	const int64_t *costs = row->costs;
	if (listing->order.column != NOT_FOUND && (row->is_outer || !listing->style.is_grouped)) {
		int64_t cost = count_abs(costs[listing->order.column]);
		if (listing->order.last_cost != UNKNOWN && cost > listing->order.last_cost)
			listing->order.has_risen = true;
		listing->order.last_cost = cost;
	}
	/* The text may stand for the line of another group, to which the next parts then belong. */
	if (row->follows_text && !close_function(listing))
		return false;
	if (listing->style.by_file)
		return add_by_file(listing, row);
	if (listing->style.is_grouped)
		return add_function_first(listing, row);
	struct location location = row->location;
	if (is_last && listing->style.is_collapsed && location.object.len == 0) {
		struct str text = location_without_remark(buf_str(&row->text));
		text.len -= location.function.len - location_without_prose(location.function).len;
		locate_file_first(listing, text, &location);
	}
	struct place place = {builder_name(builder, location.object), NONE,
	                      builder_name(builder, location.file),
	                      builder_name(builder, location.function)};
	/* Only the row of a function's own file shows its object. */
	place.defining_file = location.object.len > 0 ? place.file : NONE;
	return add_entry(listing, place, costs, false);
}

/*
 * After other text, what looks like a listed row may be somebody quoting one. It is believed if it
 * starts a line and keeps the costs falling.
 */
static bool resumes_rows(const struct listing *listing, struct tokens *tokens)
{
	if (!tokens_peek(tokens, 0)->word.starts_line)
		return false;
	if (listing->style.is_grouped || listing->order.column == NOT_FOUND ||
	    !listing->held->is_present)
		return listing->style.has_percentages || !listing->has_rows ||
		       marker_length(listing, tokens) > 0;
	int64_t cost = tokens_peek(tokens, listing->order.column)->amount.count;
	return count_abs(cost) <= count_abs(listing->held->amounts[listing->order.column].count);
}

static bool starts_row(const struct listing *listing, struct tokens *tokens, enum amounts amounts)
{
	if (amounts == NO_AMOUNTS || (amounts == BARE_AMOUNTS && listing->style.has_percentages))
		return false;
	return !listing->is_interrupted || resumes_rows(listing, tokens);
}

/* A stray percentage, on the line where the listed rows broke off, is part of a damaged row. */
static void note_interruption(struct listing *listing, struct tokens *tokens)
{
	const struct token *token = tokens_peek(tokens, 0);
	const struct word *word = &token->word;
	if (!listing->is_interrupted)
		listing->builder.line = word->line;
	listing->is_interrupted = true;
	bool has_percentage = token->amount.percentages > 0 || str_ends(word->text, "%)");
	if (has_percentage && word->line == listing->builder.line &&
	    listing->damage.unreadable_line == 0 && tokens_totals(tokens, 0) == 0)
		listing->damage.unreadable_line = word->line;
}

static bool read_amounts(struct listing *listing, struct tokens *tokens, struct listed_row *row)
{
	const struct token *first = tokens_peek(tokens, 0);
	listing->builder.line = row->line = first->word.line;
	if (!first->word.starts_line && !listing->has_rows) {
		listing->style.is_collapsed = true;
		if (look_at_amounts(listing, tokens) == BARE_AMOUNTS)
			return no_boundary(listing);
	}
	row->is_outer = marker_length(listing, tokens) > 0;
	tokens_skip(tokens, row->is_outer);
	for (size_t i = 0; i < listing->columns; i++) {
		const struct token *token = tokens_peek(tokens, i);
		if (token->amount.syntax != COUNT_OK)
			return BUILDER_FAIL(&listing->builder,
			                    "the count %.*s does not fit in 64 bits",
			                    STR_ARG(token->word.text));
		row->amounts[i] = token->amount;
		row->costs[i] = token->amount.count;
		row->is_outer = row->is_outer || token->amount.percentages > 1;
	}
	tokens_skip(tokens, listing->columns);
	if (listing->style.is_grouped && !listing->has_rows && !row->is_outer &&
	    !listing->damage.has_gap)
		return BUILDER_FAIL(&listing->builder,
		                    "the rows have lost their '>' marks, so functions "
		                    "cannot be told from files");
	listing->has_rows = true;
	return true;
}

/* Whether a line where the next listed row is due has too many amounts, and then a name. */
static bool has_extra_columns(const struct listing *listing, struct tokens *tokens)
{
	const struct token *first = tokens_peek(tokens, 0);
	if (listing->is_interrupted || !first->word.starts_line || first->amount.percentages > 0)
		return false;
	size_t n = tokens_amounts(tokens, 0);
	const struct token *name = tokens_peek(tokens, n);
	struct location location;
	return n > listing->columns && name != NULL && !name->word.starts_line &&
	       location_file_first(name->word.text, &location) && location.function.len > 0;
}

bool rows_read(struct listing *listing, struct tokens *tokens, bool *was_row)
{
	enum amounts amounts = look_at_amounts(listing, tokens);
	*was_row = starts_row(listing, tokens, amounts);
	if (!*was_row && has_extra_columns(listing, tokens)) {
		listing->builder.line = tokens_peek(tokens, 0)->word.line;
		return BUILDER_FAIL(
		        &listing->builder,
		        "a row is damaged: it has more numbers than the header has events "
		        "(%zu); if the lines are numbered, remove the numbers",
		        listing->columns);
	}
	if (!*was_row) {
		note_interruption(listing, tokens);
		return true;
	}
	listing->damage.has_gap |= listing->is_interrupted && listing->has_rows;
	listing->style.has_percentages |= amounts == PERCENT_AMOUNTS;
	struct listed_row *row = listing->fresh;
	row->follows_text = listing->is_interrupted;
	listing->is_interrupted = false;
	if (!read_amounts(listing, tokens, row))
		return false;
	/* With --tree, callers (<) and callees (>) stand round each function's own row (*). */
	bool is_neighbour = !listing->style.is_grouped && is_symbol(tokens_peek(tokens, 0), "<>");
	if (is_neighbour || is_symbol(tokens_peek(tokens, 0), "*"))
		tokens_skip(tokens, 1);
	if (!read_name(listing, tokens, row))
		return false;
	if (is_neighbour)
		return true;

	if (!locate(listing, row) || str_has(buf_str(&row->text), "%) ")) {
		bool is_certainly_a_row =
		        listing->style.has_percentages || row->is_last_word || row->is_outer;
		if (is_certainly_a_row && listing->damage.unreadable_line == 0)
			listing->damage.unreadable_line = row->line;
		listing->is_interrupted = true;
		return true;
	}
	if (listing->damage.unreadable_line != 0) {
		listing->builder.line = listing->damage.unreadable_line;
		return BUILDER_FAIL(&listing->builder, "a row is damaged: expected %zu %s, then %s",
		                    listing->columns, listing->columns == 1 ? "count" : "counts",
		                    listing->style.is_grouped ? "function:file" : "file:function");
	}
	if (!add_held_row(listing, false))
		return false;
	row->is_present = true;
	listing->fresh = listing->held;
	listing->held = row;
	return true;
}

/* Whether the last listed row was cut off in its name, which would then match nothing. */
static bool held_row_is_broken(const struct listing *listing)
{
	const struct listed_row *row = listing->held;
	struct str text = buf_str(&row->text);
	if (!row->is_present || location_ends_with_object(text))
		return false;
	if (listing->style.is_grouped) /* its files must follow "function:" */
		return (row->is_outer && str_last(text) == ':') ||
		       (listing->style.by_file && row->may_be_cut &&
		        threshold_falls_short(listing));
	if (str_has(text, " [/") || str_ends(text, " [") || str_has(text, " [?"))
		return true;
	struct str last_word = str_tail(text, str_span_back(text, is_not_blank));
	if (str_starts(last_word, "[") && !str_has(last_word, "]"))
		return true;
	return row->may_be_cut && (str_last(text) == ':' || threshold_falls_short(listing));
}

bool rows_finish(struct listing *listing)
{
	if (held_row_is_broken(listing)) {
		listing->held->is_present = false;
		listing->damage.dropped_a_row = true;
	}
	listing->damage.dropped_a_row =
	        listing->damage.dropped_a_row || listing->damage.unreadable_line != 0;
	return add_held_row(listing, true) && close_function(listing);
}
