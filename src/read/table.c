/* The rows of a listing's table: where each begins and ends, and what it adds to the profile. */
#include <inttypes.h>

#include "listing.h"

static bool is_symbol(const struct token *token, const char *symbols)
{
	return token != NULL && token->word.text.len == 1 &&
	       is_one_of(token->word.text.ptr[0], symbols);
}

static size_t marker_length(const struct table *table, struct tokens *tokens)
{
	return table->function_first && is_symbol(tokens_peek(tokens, 0), ">");
}

/* What the cells at the next token look like, if there is one for each event. */
enum cells {
	NO_CELLS,
	BARE_CELLS,
	ZERO_CELLS,
	PERCENT_CELLS
};

static enum cells look_at_cells(const struct table *table, struct tokens *tokens)
{
	size_t from = marker_length(table, tokens);
	bool has_percentage = false;
	bool all_zero = true;
	for (size_t i = 0; i < table->columns; i++) {
		const struct token *token = tokens_peek(tokens, from + i);
		if (!is_cell(token))
			return NO_CELLS;
		has_percentage = has_percentage || token->cell.percentages > 0;
		all_zero = all_zero && token->cell.count == 0;
	}
	if (is_cell(tokens_peek(tokens, from + table->columns)) ||
	    tokens_match(tokens, from + table->columns, "PROGRAM TOTALS") > 0)
		return NO_CELLS;
	return has_percentage ? PERCENT_CELLS : all_zero ? ZERO_CELLS : BARE_CELLS;
}

/* A name can hold numbers, so within a line only a percentage or a file marks the next row. */
static enum cells row_within_line(const struct table *table, struct tokens *tokens)
{
	enum cells cells = look_at_cells(table, tokens);
	if (cells == NO_CELLS || cells == PERCENT_CELLS)
		return cells;
	const struct token *next =
	        tokens_peek(tokens, marker_length(table, tokens) + table->columns);
	struct str text = next != NULL ? next->word.text : STR("");
	struct location location;
	bool names_a_file = str_has(text, "/") || str_starts(text, UNKNOWN_TEXT);
	if (!names_a_file && location_file_first(text, &location)) /* std::max names none */
		names_a_file =
		        str_has(location.file, ".") || str_at(text, location.file.len + 1) != ':';
	names_a_file = names_a_file || (table->function_first &&
	                                (str_ends(text, ":") || marker_length(table, tokens) > 0));
	return names_a_file || is_symbol(next, "*") ? cells : NO_CELLS;
}

static bool no_boundary(struct table *table)
{
	return BUILDER_FAIL(&table->builder,
	                    "the rows have lost their line breaks and have no percentages, so "
	                    "counts cannot be told from names; paste the listing with its lines");
}

static bool ends_table(struct tokens *tokens, const struct token *token)
{
	enum side side;
	return token->word.is_rule || token->word.ends_block || listing_label(tokens, &side) > 0 ||
	       tokens_match(tokens, 0, "Profile data file") > 0;
}

static bool read_name(struct table *table, struct tokens *tokens, struct row_text *row)
{
	bool has_colon = false;
	bool is_in_object = false;
	row->text.len = 0;
	row->is_last_word = true;
	for (const struct token *token; (token = tokens_peek(tokens, 0)) != NULL;) {
		row->is_last_word = false;
		if (token->word.starts_line && row->text.len > 0)
			break;
		/* No row ends before its colon, whatever numbers its path holds. */
		bool may_end = table->function_first ? row->text.len > 0 : has_colon;
		enum cells next_row = may_end ? row_within_line(table, tokens) : NO_CELLS;
		if (next_row == BARE_CELLS && !table->has_percentages)
			return no_boundary(table);
		bool has_ended = next_row == ZERO_CELLS || next_row == PERCENT_CELLS;
		table->is_collapsed = table->is_collapsed || has_ended;
		if (has_ended ||
		    ((table->is_collapsed || token->word.starts_line) && ends_table(tokens, token)))
			break;
		if (token->cell.percentages > 0) /* of a row that lacks some of its cells */
			break;
		buf_add_text(&row->text, row->text.len > 0 ? " " : "");
		buf_add(&row->text, token->word.text);
		row->is_last_word = token->word.ends_input;
		has_colon = has_colon || str_has(token->word.text, ":");
		is_in_object = is_in_object || (has_colon && str_has(token->word.text, "[/"));
		bool is_done = is_in_object && str_last(token->word.text) == ']' &&
		               str_has(token->word.text, "/");
		tokens_skip(tokens, 1);
		if (row->text.len > MAX_NAME_BYTES)
			return BUILDER_FAIL(&table->builder,
			                    "a name is longer than the limit of %d bytes",
			                    MAX_NAME_BYTES);
		if (is_done)
			break;
	}
	return true;
}

/* A percentage is never used, but one that disagrees shows that a count was damaged. */
static void check_percentages(struct table *table, const struct row_text *row)
{
	for (size_t i = 0; i < table->header->total_count && !table->doubts_a_percentage; i++) {
		const struct cell *cell = &row->cells[i];
		double total = (double)table->header->totals[i];
		if (cell->precision == 0 || total == 0)
			continue;
		double share = magnitude(100 * (double)cell->count / total);
		if (magnitude(share - magnitude(cell->percent)) <=
		    1.01 * cell->precision + share * 1e-9)
			continue;
		table->doubts_a_percentage = true;
		warning_add(table->builder.reader->diag, WARN_PERCENT_MISMATCH,
		            "%s:%" PRIu64
		            ": %s is not %g%% of the total, so the text may be damaged",
		            table->builder.profile.path, row->line, count_text(cell->count).text,
		            cell->percent);
	}
}

static bool add_entry(struct table *table, struct place place, const int64_t *costs, bool is_pool)
{
	if (place.object == NONE || place.file == NONE || place.function == NONE)
		return false;
	uint32_t id = builder_entry(&table->builder, place);
	if (id == NONE)
		return false;
	struct entry *entry = &table->builder.profile.entries.at[id];
	entry->rows += entry->rows < UINT32_MAX / 2;
	entry->is_pool = entry->is_pool || is_pool;
	for (uint32_t i = 0; i < table->columns; i++)
		if (!builder_add_cost(&table->builder, id, i, costs[i]))
			return false;
	if (table->held->is_last_word && !table->function_first && place.home == NONE)
		table->builder.profile.unterminated = id;
	return true;
}

/* The files under a function stop at the threshold too, but the function's own line is whole. */
static bool close_function(struct table *table)
{
	bool has_rest = false;
	for (size_t i = 0; i < table->columns; i++)
		has_rest = has_rest || table->unaccounted[i] != 0;
	struct place place = {NAME_UNKNOWN, NONE, NAME_UNKNOWN, table->function};
	table->function = NONE;
	return place.function == NONE || !has_rest ||
	       add_entry(table, place, table->unaccounted, true);
}

static bool add_function_first(struct table *table, const struct row_text *row,
                               const int64_t *costs)
{
	struct builder *builder = &table->builder;
	struct location location = row->location;
	if (row->is_outer) {
		if (!close_function(table))
			return false;
		if (str_is(location.function, "<unspecified>") && costs[0] == 0)
			return true;
		table->function = builder_name(builder, location.function);
		memcpy(table->unaccounted, costs, table->columns * sizeof *costs);
	}
	/* More than the function has left is no file of it, but prose that begins with a number. */
	bool is_prose = !table->header->is_difference && table->unaccounted[0] >= 0 &&
	                costs[0] > table->unaccounted[0] && table->header->script == SCRIPT_PYTHON;
	if (location.file.len == 0 || table->function == NONE || is_prose)
		return !builder->reader->diag->failed;
	for (size_t i = 0; i < table->columns; i++)
		if (!count_add(&table->unaccounted[i], -costs[i]))
			return BUILDER_FAIL(builder, "the function's sum does not fit in 64 bits");
	struct place place = {NAME_UNKNOWN, NONE, builder_name(builder, location.file),
	                      table->function};
	return add_entry(table, place, costs, false);
}

static bool locate(const struct table *table, struct row_text *row)
{
	struct str text = buf_str(&row->text);
	struct location *location = &row->location;
	if (!table->function_first)
		return location_file_first(text, location);
	*location = (struct location){.file = text};
	return row->is_outer ? location_function_first(text, location) : text.len > 0;
}

static bool add_held_row(struct table *table, bool is_last)
{
	struct builder *builder = &table->builder;
	struct row_text *row = table->held;
	if (!row->is_present)
		return true;
	row->is_present = false;
	builder->line = row->line;
	check_percentages(table, row);
	int64_t costs[MAX_EVENTS] = {0};
	for (size_t i = 0; i < table->columns; i++)
		costs[i] = row->cells[i].count;
	if (table->sort_column != NOT_FOUND && (row->is_outer || !table->function_first)) {
		int64_t cost = count_abs(costs[table->sort_column]);
		if (table->last_sort_cost != UNKNOWN && cost > table->last_sort_cost)
			table->is_sorted = false;
		table->last_sort_cost = cost;
	}
	if (table->function_first)
		return add_function_first(table, row, costs);
	struct location location = row->location;
	if (is_last && table->is_collapsed && location.object.len == 0)
		location.function = location_without_prose(location.function);
	struct place place = {builder_name(builder, location.object), NONE,
	                      builder_name(builder, location.file),
	                      builder_name(builder, location.function)};
	/* Only the row of a function's own file shows its object. */
	place.home = location.object.len > 0 ? place.file : NONE;
	return add_entry(table, place, costs, false);
}

/* After other text, what looks like a row may be somebody quoting one. */
static bool resumes_table(const struct table *table, struct tokens *tokens, enum cells cells)
{
	if (!tokens_peek(tokens, 0)->word.starts_line ||
	    (table->has_percentages && cells == BARE_CELLS))
		return false;
	if (table->function_first || table->sort_column == NOT_FOUND || !table->held->is_present)
		return table->has_percentages || !table->has_rows ||
		       marker_length(table, tokens) > 0;
	int64_t cost = tokens_peek(tokens, table->sort_column)->cell.count;
	return count_abs(cost) <= count_abs(table->held->cells[table->sort_column].count);
}

static bool starts_row(struct table *table, struct tokens *tokens)
{
	enum cells cells = look_at_cells(table, tokens);
	const struct token *token = tokens_peek(tokens, 0);
	bool is_row = cells != NO_CELLS && !(cells == BARE_CELLS && table->has_percentages);
	if (is_row && table->is_interrupted)
		is_row = resumes_table(table, tokens, cells);
	/* A percentage that belongs to no row is the remains of a damaged one. */
	bool has_percentage = token->cell.percentages > 0 || str_ends(token->word.text, "%)");
	bool is_near_a_row = !table->is_interrupted || token->word.line == table->builder.line;
	if (!is_row && has_percentage && is_near_a_row && table->unreadable_line == 0)
		table->unreadable_line = token->word.line;
	if (!is_row && !table->is_interrupted)
		table->builder.line = token->word.line;
	table->has_gap = table->has_gap || (is_row && table->is_interrupted && table->has_rows);
	table->is_interrupted = !is_row;
	table->has_percentages = table->has_percentages || (is_row && cells == PERCENT_CELLS);
	return is_row;
}

static bool read_cells(struct table *table, struct tokens *tokens, struct row_text *row)
{
	const struct token *first = tokens_peek(tokens, 0);
	table->builder.line = row->line = first->word.line;
	if (!first->word.starts_line && !table->has_rows) {
		table->is_collapsed = true;
		if (look_at_cells(table, tokens) == BARE_CELLS)
			return no_boundary(table);
	}
	row->is_outer = marker_length(table, tokens) > 0;
	tokens_skip(tokens, row->is_outer);
	for (size_t i = 0; i < table->columns; i++) {
		const struct token *token = tokens_peek(tokens, i);
		if (token->cell.syntax != COUNT_OK)
			return BUILDER_FAIL(&table->builder,
			                    "the count %.*s does not fit in 64 bits",
			                    STR_ARG(token->word.text));
		row->cells[i] = token->cell;
		row->is_outer = row->is_outer || token->cell.percentages > 1;
	}
	tokens_skip(tokens, table->columns);
	if (table->function_first && !table->has_rows && !row->is_outer)
		return BUILDER_FAIL(&table->builder,
		                    "the rows have lost their '>' marks, so functions "
		                    "cannot be told from files");
	table->has_rows = true;
	return true;
}

bool table_read_row(struct table *table, struct tokens *tokens, bool *was_row)
{
	*was_row = starts_row(table, tokens);
	if (!*was_row)
		return true;
	struct row_text *row = table->fresh;
	if (!read_cells(table, tokens, row))
		return false;
	/* With --tree, callers (<) and callees (>) stand round each function's own row (*). */
	bool is_neighbour = !table->function_first && is_symbol(tokens_peek(tokens, 0), "<>");
	if (is_neighbour || is_symbol(tokens_peek(tokens, 0), "*"))
		tokens_skip(tokens, 1);
	if (!read_name(table, tokens, row))
		return false;
	if (is_neighbour)
		return true;

	if (!locate(table, row) || str_has(buf_str(&row->text), "%) ")) {
		bool is_certainly_a_row =
		        table->has_percentages || row->is_last_word || row->is_outer;
		if (is_certainly_a_row && table->unreadable_line == 0)
			table->unreadable_line = row->line;
		table->is_interrupted = true;
		return true;
	}
	if (table->unreadable_line != 0) {
		table->builder.line = table->unreadable_line;
		return BUILDER_FAIL(&table->builder, "a row is damaged: expected %zu %s, then %s",
		                    table->columns, table->columns == 1 ? "count" : "counts",
		                    table->function_first ? "function:file" : "file:function");
	}
	if (!add_held_row(table, false))
		return false;
	row->is_present = true;
	table->fresh = table->held;
	table->held = row;
	return true;
}

static bool held_row_is_broken(const struct table *table)
{
	const struct row_text *row = table->held;
	struct str text = buf_str(&row->text);
	if (!row->is_present || location_ends_with_object(text))
		return false;
	if (table->function_first) /* its files must follow "function:" */
		return row->is_outer && str_last(text) == ':';
	if (str_has(text, " [/") || str_ends(text, " [") || str_has(text, " [?"))
		return true;
	return row->is_last_word && (str_last(text) == ':' || cutoff_falls_short(table));
}

bool table_finish(struct table *table)
{
	if (held_row_is_broken(table)) {
		table->held->is_present = false;
		table->dropped_a_row = true;
	}
	table->dropped_a_row = table->dropped_a_row || table->unreadable_line != 0;
	return add_held_row(table, true) && close_function(table);
}
