/*
 * Fits a table to a width. Names matter most, so while they lack room, the columns that others
 * imply are left out, one after another.
 */
#include "layout.h"

#include "base/escape.h"
#include "profile/shorten.h"

enum {
	GUTTER = 2,
	BAR_SIDE = 4,
	BAR_WIDTH = 2 * BAR_SIDE + 1,
	WANTED_NAME_WIDTH = 30,
	LEAST_NAME_WIDTH = 10,
};

static void paint(struct buf *out, const struct style *style, const char *colour, struct str text)
{
	bool is_painted = style->colour && colour[0] != '\0' && text.len > 0;
	if (is_painted)
		buf_printf(out, "\033[%sm", colour);
	buf_add(out, text);
	buf_add_text(out, is_painted ? "\033[0m" : "");
}

struct str layout_printable(struct arena *arena, const struct style *style, struct str text)
{
	struct buf escaped = {.arena = arena};
	(style->ascii_names ? escape_to_ascii : escape_text)(&escaped, text);
	if (!str_equal(buf_str(&escaped), text))
		return buf_str(&escaped);
	arena_release(arena, escaped.ptr);
	return text;
}

struct column_plan {
	size_t widths[COLUMNS]; /* 0 for a column that is left out */
	size_t brief_why_width;
	bool has_brief_why;
	bool has_bars;
	double largest;
};

static size_t larger(size_t a, size_t b)
{
	return a > b ? a : b;
}

static size_t name_room(const struct column_plan *plan, size_t width)
{
	size_t used = plan->has_bars ? BAR_WIDTH + 1 : 0;
	for (size_t c = 0; c < COLUMNS; c++)
		used += plan->widths[c] > 0 ? plan->widths[c] + GUTTER : 0;
	return width > used ? width - used : 0;
}

/* Gives up what the other columns imply, until the names have room. */
static void make_room(struct column_plan *plan, size_t width, size_t wanted, size_t longest_label)
{
	if (name_room(plan, width) < wanted && plan->widths[COLUMN_WHY] > 0) {
		plan->has_brief_why = true;
		plan->widths[COLUMN_WHY] = plan->brief_why_width;
	}
	if (name_room(plan, width) < wanted)
		plan->widths[COLUMN_SHARE] = 0;
	if (name_room(plan, width) < wanted)
		plan->widths[COLUMN_BASE] = plan->widths[COLUMN_CAND] = 0;
	wanted = larger(wanted * 2 / 3, longest_label);
	if (name_room(plan, width) < wanted)
		plan->has_bars = false;
	if (name_room(plan, width) < wanted)
		plan->widths[COLUMN_WHY] = 0;
	if (name_room(plan, width) < LEAST_NAME_WIDTH)
		plan->widths[COLUMN_CHANGE] = 0;
}

/* The percentage stays. A name that still does not fit runs past the edge. */
static void make_room_for_whole_names(struct column_plan *plan, size_t width, size_t wanted)
{
	if (name_room(plan, width) < wanted)
		plan->widths[COLUMN_BASE] = plan->widths[COLUMN_CAND] = 0;
	if (name_room(plan, width) < wanted)
		plan->has_bars = false;
	if (name_room(plan, width) < wanted)
		plan->widths[COLUMN_DELTA] = 0;
}

static struct column_plan make_plan(const struct table *table, const struct style *style)
{
	struct column_plan plan = {0};
	size_t longest_name = 0;
	size_t longest_label = 0;
	for (size_t i = 0; i < table->lines.len; i++) {
		const struct line *line = &table->lines.at[i];
		for (size_t c = 0; c < COLUMNS; c++)
			if (table->headings[c] != NULL)
				plan.widths[c] =
				        larger(plan.widths[c],
				               larger(strlen(cell_text(line->cells[c]).text),
				                      strlen(table->headings[c])));
		plan.brief_why_width =
		        larger(plan.brief_why_width, strlen(cell_text(line->brief_why).text));
		longest_name = larger(
		        longest_name,
		        line->name.len +
		                (line->remark != NULL ? GUTTER + strlen(line->remark) : 0) +
		                (line->owner.len + line->was.len > 0 ? WANTED_NAME_WIDTH : 0));
		longest_label = larger(longest_label, line->kind != LINE_ROW ? line->name.len : 0);
		plan.largest =
		        magnitude(line->size) > plan.largest ? magnitude(line->size) : plan.largest;
	}
	plan.has_bars = style->is_terminal && plan.largest > 0;
	if (style->width > 0 && table->keeps_names_whole)
		make_room_for_whole_names(&plan, style->width, longest_name);
	else if (style->width > 0)
		make_room(&plan, style->width,
		          longest_name < WANTED_NAME_WIDTH ? longest_name : WANTED_NAME_WIDTH,
		          longest_label);
	return plan;
}

static const char *colour_of(const struct line *line)
{
	if (line->kind != LINE_ROW)
		return line->kind == LINE_TOTAL ? BOLD : DIM;
	return line->doubtful ? DIM : line->size > 0 ? RED : line->size < 0 ? GREEN : PLAIN;
}

/* Decreases grow to the left of the axis, and increases to the right, in half columns. */
static void add_bar(struct buf *out, const struct line *line, const struct column_plan *plan,
                    const struct style *style)
{
	size_t halves =
	        (size_t)(magnitude(line->size) / plan->largest * 2 * (double)BAR_SIDE + 0.5);
	size_t whole = style->unicode ? halves / 2 : (halves + 1) / 2;
	size_t half = style->unicode ? halves % 2 : 0;
	bool is_left = line->size < 0;
	struct buf bar = {.arena = out->arena};
	buf_repeat(&bar, "\xe2\x96\x90", is_left ? half : 0);
	buf_repeat(&bar, style->unicode ? "\xe2\x96\x88" : is_left ? "-" : "+", whole);
	buf_repeat(&bar, "\xe2\x96\x8c", is_left ? 0 : half);
	struct str axis = line->kind != LINE_ROW ? STR(" ")
	                  : style->unicode       ? STR("\xe2\x94\x82")
	                                         : STR("|");

	buf_repeat(out, " ", 1 + BAR_SIDE - (is_left ? whole + half : 0));
	paint(out, style, colour_of(line), is_left ? buf_str(&bar) : STR(""));
	paint(out, style, DIM, axis);
	paint(out, style, colour_of(line), is_left ? STR("") : buf_str(&bar));
	buf_repeat(out, " ", BAR_SIDE - (is_left ? 0 : whole + half));
	arena_release(out->arena, bar.ptr);
}

static void add_line(struct buf *out, const struct line *line, struct str name,
                     const struct column_plan *plan, const struct style *style)
{
	const char *colour = colour_of(line);
	const char *quiet_colour = line->kind != LINE_ROW || line->doubtful ? colour : PLAIN;
	for (size_t c = 0; c < COLUMNS; c++) {
		if (plan->widths[c] == 0)
			continue;
		bool is_words = c == COLUMN_WHY;
		struct cell_text text = cell_text(is_words && plan->has_brief_why ? line->brief_why
		                                                                  : line->cells[c]);
		struct str cell = str_from(text.text);
		size_t padding = plan->widths[c] - cell.len;
		buf_repeat(out, " ", is_words ? 0 : padding);
		paint(out, style,
		      c <= COLUMN_CHANGE ? colour
		      : is_words         ? DIM
		                         : quiet_colour,
		      cell);
		buf_repeat(out, " ", is_words ? padding : 0);
		if (c == COLUMN_DELTA && plan->has_bars)
			add_bar(out, line, plan, style);
		buf_repeat(out, " ", GUTTER);
	}
	paint(out, style, quiet_colour, name);
	if (line->remark != NULL) {
		buf_repeat(out, " ", GUTTER);
		paint(out, style, line->is_alarming ? BOLD ";" RED : DIM, str_from(line->remark));
	}
	buf_add_byte(out, '\n');
}

/* An old name is shown only in the room that the new one leaves. */
static struct str name_suffix(const struct table *table, const struct line *line,
                              const struct style *style, size_t room)
{
	enum {
		TELLING_WIDTH = 24
	};
	struct buf suffix = {.arena = table->arena};
	if (line->owner.len > 0) {
		buf_add_text(&suffix, " (");
		buf_add(&suffix,
		        shorten_name(table->arena,
		                     layout_printable(table->arena, style, line->owner), room / 3));
		buf_add_text(&suffix, ")");
	}
	if (line->was.len == 0)
		return buf_str(&suffix);
	struct str was = layout_printable(table->arena, style, line->was);
	size_t used = line->name.len + suffix.len + strlen(" (was )");
	size_t spare = room > used ? room - used : 0;
	if (room == 0 || spare >= TELLING_WIDTH || spare >= was.len) {
		buf_add_text(&suffix, " (was ");
		buf_add(&suffix, shorten_name(table->arena, was, spare));
		buf_add_text(&suffix, ")");
	} else if (room >= suffix.len + TELLING_WIDTH) {
		buf_add_text(&suffix, " (renamed)");
	}
	return buf_str(&suffix);
}

void layout_table(struct buf *out, const struct table *table, const struct style *style)
{
	struct column_plan plan = make_plan(table, style);
	size_t room =
	        style->width > 0 ? larger(name_room(&plan, style->width), LEAST_NAME_WIDTH) : 0;
	size_t count = table->lines.len;
	struct str *names = NEW(table->arena, struct str, count);
	struct str *suffixes = NEW(table->arena, struct str, count);
	size_t *widths = NEW(table->arena, size_t, count);
	for (size_t i = 0; i < count; i++) {
		const struct line *line = &table->lines.at[i];
		names[i] = layout_printable(table->arena, style, line->name);
		suffixes[i] = name_suffix(table, line, style, room);
		size_t used = text_columns(suffixes[i]) +
		              (line->remark != NULL ? GUTTER + strlen(line->remark) : 0);
		widths[i] = room > used ? room - used : 1;
	}
	if (room > 0 && !table->keeps_names_whole)
		shorten_names(table->arena, names, widths, count);

	struct line heading = {.kind = LINE_TOTAL, .brief_why.words = "why"};
	for (size_t c = 0; c < COLUMNS; c++)
		heading.cells[c].words = table->headings[c];
	add_line(out, &heading, shorten_name(table->arena, str_from(table->name_heading), room),
	         &plan, style);
	struct buf name = {.arena = table->arena};
	for (size_t i = 0; i < count; i++) {
		buf_set(&name, names[i]);
		buf_add(&name, suffixes[i]);
		add_line(out, &table->lines.at[i], buf_str(&name), &plan, style);
	}
}

/* Where to break: at the last semicolon or else space that fits, but not before a figure, nor so
 * that a log sees a line begin with ::. */
static size_t find_break(struct str text, size_t width)
{
	size_t best = text.len;
	size_t clause = 0;
	size_t columns = 0;
	for (size_t at = 0; at < text.len;) {
		struct str rest = str_skip(text, at);
		struct str word = str_next_word(&rest);
		size_t end = text.len - rest.len;
		bool is_figure = is_one_of(str_at(word, str_starts(word, "(")), "+-") &&
		                 !str_starts(word, "--");
		if (at > 0 && !str_starts(word, "::") && !is_figure)
			best = at;
		if (best == at && str_at(text, at - 1) == ';' && columns > width / 4)
			clause = at;
		columns += text_columns(str_slice(text, at, end));
		if (columns > width && best < text.len)
			return clause > 0 ? clause : best;
		at = end;
	}
	return text.len;
}

void layout_sentence(struct buf *out, const struct style *style, const char *colour,
                     struct str text)
{
	enum {
		HANGING = 4
	};
	if (str_eat(&text, "::")) /* an event's name can begin a line */
		buf_add_text(out, "\\x3a:");
	for (size_t indent = 0; text.len > 0; indent = HANGING) {
		size_t end =
		        style->width > HANGING ? find_break(text, style->width - indent) : text.len;
		buf_repeat(out, " ", indent);
		paint(out, style, colour, str_head(text, end));
		buf_add_byte(out, '\n');
		text = str_trim(str_skip(text, end));
	}
}
