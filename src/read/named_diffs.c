/*
 * Splits a text at its headings, for the listing reader to read each part. Markdown marks a
 * heading; in a copy of the rendered page it is a bare name just before a listing. A table may give
 * each benchmark's totals, which a diff lacks.
 */
#include "read/named_diffs.h"

#include <inttypes.h>
#include <unistd.h>

#include "base/capacity.h"
#include "listing/labels.h"
#include "listing/shape.h"
#include "paste/margin.h"
#include "paste/markup.h"
#include "profile/warnings.h"

/* A line that is not blank, a rule or a fence. */
struct worded_line {
	struct str text; /* cleaned */
	uint64_t number;
	size_t start, end; /* in the text as it was written */
	bool precedes_fence;
};

/* A heading and what stands under it. */
struct passage {
	struct named_diff diff;
	size_t level; /* of the heading; 0 for a bare name */
	bool has_listing, starts_with_fence;
};

struct outline {
	struct arena *arena;
	struct buf written;
	VEC(struct worded_line) lines;
	VEC(struct passage) passages; /* the first has no heading */
	struct names tabled;
	VEC(struct named_diff) rows; /* by their ids in `tabled` */
	size_t listings, level;      /* how many passages have one, and their headings' level */
	bool is_tabled;              /* a table has a row for some listing */
	bool shows_a_diff;           /* as against two sides under "Before" and "After" */
};

/* A margin is learnt only where a listing begins, but the headings above that have it too. */
static struct margin first_margin(struct str text, struct buf *scratch)
{
	struct margin margin = {0};
	for (struct str line = STR("");
	     text.len > 0 && margin.len == 0 && shape_find_rule(line) == NOT_FOUND;)
		line = margin_remove(&margin, markup_remove(str_next_field(&text, '\n'), scratch));
	return margin;
}

static bool take_lines(struct outline *outline, struct stream *stream)
{
	struct buf scratch = {.arena = outline->arena};
	struct margin margin = {0}, first = first_margin(stream_unused(stream), &scratch);
	bool has_more = true;
	for (uint64_t number = 1; has_more; number++) {
		struct str text;
		has_more = stream_take_line(stream, MAX_SKIPPED_BYTES, &text);
		/* The usual pair or diff has no heading first, and needs no second pass. */
		if (outline->lines.len == 0 &&
		    (labels_start_listing(text) || labels_reveal_listing(text) ||
		     str_starts(text, "Base output:")))
			return false;
		if (margin.len == 0)
			margin_start(&margin, (struct str){first.text, first.len});
		size_t start = outline->written.len;
		buf_add(&outline->written, text);
		buf_add_text(&outline->written, has_more ? "\n" : "");
		if (outline->written.len > MAX_SKIPPED_BYTES || number > MAX_SKIPPED_LINES)
			return false;
		text = str_trim(
		        markup_trim_tags(margin_remove(&margin, markup_remove(text, &scratch))));
		while (str_eat(&text, ">")) /* a quoted blank line, or a deeper quotation */
			text = str_trim(text);
		if (str_starts(text, "```") && outline->lines.len > 0)
			VEC_END(outline->lines)[-1].precedes_fence = true;
		else if (text.len > 0 && !shape_is_dashes(text) && !shape_ends_block(text))
			VEC_PUSH(outline->arena, outline->lines,
			         (struct worded_line){arena_copy(outline->arena, text), number,
			                              start, outline->written.len});
	}
	return true;
}

static bool is_decoration(char c)
{
	return is_blank(c) || is_one_of(c, "#*`:");
}

static struct str plain_name(struct str text)
{
	while (str_starts(text, "<")) /* as in <summary><b>parse</b></summary> */
		str_next_field(&text, '>');
	text = str_head(text, str_find(text, "</"));
	text = str_skip(text, str_span(text, is_decoration));
	return str_head(text, text.len - str_span_back(text, is_decoration));
}

static bool is_no_digit(char c)
{
	return !is_digit(c);
}

/* "| parse | 1000 | 1200 | 200 (20%) |", or its cells between tabs or spaces. They must add up. */
static bool read_table_row(struct str line, struct named_diff *row)
{
	char separator = str_has(line, "\t") ? '\t' : ' ';
	if (str_eat(&line, "|") || str_has(line, " | "))
		separator = '|';
	struct str cells[1 + SIDES];
	for (size_t i = 0; i < LENGTH(cells); i++) {
		line = str_trim(line);
		cells[i] = str_trim(str_next_field(&line, separator));
	}
	*row = (struct named_diff){plain_name(cells[0])};
	line = str_skip(line, str_span(line, is_no_digit));
	line = str_next_field(&line, '|');
	int64_t change = 0;
	return is_identifier(str_at(row->name, 0)) && !is_digit(str_at(row->name, 0)) &&
	       str_last(cells[0]) != ':' && count_parse(cells[1], &row->totals[BASE]) == COUNT_OK &&
	       row->totals[BASE] > 0 && count_parse(cells[2], &row->totals[CAND]) == COUNT_OK &&
	       row->totals[CAND] >= 0 && count_parse(str_next_word(&line), &change) == COUNT_OK &&
	       change == count_abs(row->totals[CAND] - row->totals[BASE]);
}

static struct str line_at(const struct outline *outline, size_t i)
{
	return i < outline->lines.len ? outline->lines.at[i].text : STR("");
}

static size_t heading_level(struct str line)
{
	size_t level = 0;
	while (str_at(line, level) == '#')
		level++;
	return is_blank(str_at(line, level)) ? level : 0;
}

/* A listing begins with a label, or with the events' names above its totals or its rows. */
static bool is_bare_heading(const struct outline *outline, size_t i)
{
	struct str name = plain_name(line_at(outline, i));
	return names_find(&outline->tabled, name) != NONE ||
	       (is_identifier(str_at(name, 0)) && !str_all(name, is_digit) &&
	        str_all(name, is_not_blank) &&
	        (labels_start_listing(line_at(outline, i + 1)) ||
	         str_ends(line_at(outline, i + 1), " file:function") ||
	         str_has(line_at(outline, i + 2), "PROGRAM TOTALS")));
}

static void find_passages(struct outline *outline)
{
	struct str written = buf_str(&outline->written);
	VEC_PUSH(outline->arena, outline->passages, (struct passage){0});
	bool in_header = false; /* where the tail of a wrapped path would pass for a name */
	for (size_t i = 0, start = 0; i < outline->lines.len; i++) {
		const struct worded_line *line = &outline->lines.at[i];
		struct passage *passage = VEC_END(outline->passages) - 1;
		struct named_diff row;
		size_t level = heading_level(line->text);
		bool has_totals = str_has(line->text, "PROGRAM TOTALS");
		if (level > 0 || (!in_header && is_bare_heading(outline, i))) {
			passage->diff.text = str_slice(written, start, line->start);
			start = line->end;
			in_header = false;
			VEC_PUSH(outline->arena, outline->passages,
			         (struct passage){{plain_name(line->text), str_skip(written, start),
			                           line->number},
			                          level,
			                          .starts_with_fence = line->precedes_fence});
		} else if (read_table_row(line->text, &row)) {
			row.is_announced = outline->listings == 0;
			if (names_add(&outline->tabled, row.name) == outline->rows.len)
				VEC_PUSH(outline->arena, outline->rows, row);
		} else if (!passage->has_listing &&
		           (has_totals || labels_reveal_listing(line->text))) {
			passage->has_listing = true;
			outline->listings++;
			outline->level = passage->level;
			outline->is_tabled |=
			        names_find(&outline->tabled, passage->diff.name) != NONE;
		}
		in_header = (in_header || labels_start_listing(line->text)) && !has_totals;
		outline->shows_a_diff |= outline->is_tabled ||
		                         str_starts(line->text, "Files compared:") ||
		                         (in_header && str_has(line->text, " --diff")) ||
		                         (line->text.ptr[0] == '-' && shape_starts_row(line->text));
	}
}

/* Reads on until `ahead` has `size` bytes, and outlines those. False if they are damaged or too
 * many. */
static bool outline_ahead(struct input *input, size_t size, struct diag *diag,
                          struct outline *outline)
{
	struct arena *arena = diag->arena;
	struct buf bytes = {.arena = arena};
	struct input unwatched = {input->fd, input->path, .ahead = input->ahead};
	for (size_t got = STREAM_CHUNK; got == STREAM_CHUNK && bytes.len < size; bytes.len += got)
		got = source_read(&unwatched, buf_reserve(&bytes, STREAM_CHUNK), STREAM_CHUNK,
		                  diag);
	struct str copy = *input->ahead = buf_str(&bytes);
	if (bytes.len < size && input->fd == STDIN_FILENO)
		input->fd = -1; /* a terminal would wait for a second end */
	struct input memory = {-1, input->path, .ahead = &copy};
	struct stream stream;
	stream_open(&stream, arena, &memory, &(struct diag){.arena = arena});
	*outline = (struct outline){arena, .written.arena = arena, .tabled.arena = arena};
	if (!str_has(stream_unused(&stream), "PROGRAM TOTALS") &&
	    !str_has(stream_unused(&stream), "file:function"))
		return false;
	bool is_whole = take_lines(outline, &stream) && stream_finish(&stream) && bytes.len < size;
	find_passages(outline);
	return is_whole;
}

/* One that has lost its listing counts too, so that the reader refuses it. */
static bool is_benchmark(const struct outline *outline, const struct passage *passage)
{
	return passage->has_listing || names_find(&outline->tabled, passage->diff.name) != NONE ||
	       (passage->starts_with_fence && passage->level == outline->level);
}

bool named_diffs_find(struct input *input, struct diag *diag, struct named_diffs *diffs)
{
	*diffs = (struct named_diffs){input->path};
	input->ahead = NEW(diag->arena, struct str, 1);
	struct outline outline;
	bool is_whole = outline_ahead(input, STREAM_CHUNK, diag, &outline);
	if (!is_whole && outline.shows_a_diff && outline.passages.len > 1)
		is_whole = outline_ahead(input, MAX_SKIPPED_BYTES, diag, &outline);
	size_t named = 0;
	for (size_t i = 1; i < outline.passages.len; i++)
		named += is_benchmark(&outline, &outline.passages.at[i]);
	bool is_one_with_table = named == 1 && outline.listings == 1 && outline.is_tabled;
	if (!is_whole || !outline.shows_a_diff || (named < 2 && !is_one_with_table))
		return !diag->failed;
	struct names seen = {.arena = diag->arena};
	for (size_t i = 0; i < outline.passages.len; i++) {
		struct named_diff diff = outline.passages.at[i].diff;
		if (!is_benchmark(&outline, &outline.passages.at[i]))
			continue;
		if (diff.name.len == 0)
			return fail_at(
			        diag, input->path, diff.line + 1,
			        "a diff has no name; put a heading above it, as the others have");
		if (names_add(&seen, diff.name) < diffs->all.len)
			return fail_at(diag, input->path, diff.line,
			               "a second diff is named %.*s; give one comment at a time",
			               STR_ARG(diff.name));
		name_id row = names_find(&outline.tabled, diff.name);
		if (row != NONE)
			memcpy(diff.totals, outline.rows.at[row].totals, sizeof diff.totals);
		VEC_PUSH(diag->arena, diffs->all, diff);
	}
	for (size_t i = 0; i < outline.rows.len && named > 1; i++)
		if (names_find(&seen, outline.rows.at[i].name) == NONE)
			VEC_PUSH(diag->arena, diffs->all, outline.rows.at[i]);
	return !diag->failed;
}

enum read_result named_diff_read(struct reader *reader, const char *path,
                                 const struct named_diff *diff)
{
	struct str text = diff->text;
	reader->options.expects_difference = true;
	if (read_both(reader, &(struct input){-1, path, .ahead = &text,
	                                      .lines_before = diff->line}) != READ_OK)
		return READ_BROKEN;
	const struct profile *profile = &reader->pair->profiles[CAND];
	if (!reader->pair->is_difference || profile->events.len != 1 || diff->totals[BASE] == 0)
		return READ_OK;
	reader->pair->base_total = diff->totals[BASE];
	/* A table may leave out start-up, whose cost differs a little between the sides. */
	int64_t tabled = diff->totals[CAND] - diff->totals[BASE],
	        listed = profile->events.at->total;
	if (listed != UNKNOWN &&
	    magnitude((double)listed - (double)tabled) > (double)diff->totals[BASE] / 1000)
		warning_add(reader->diag, WARN_SUMMARY_MISMATCH,
		            "%s:%" PRIu64
		            ": the diff's total is %s, but the table says %s; the diff's is used, "
		            "so check that both come from the same run",
		            path, diff->line, delta_text(listed).text, delta_text(tabled).text);
	return READ_OK;
}
