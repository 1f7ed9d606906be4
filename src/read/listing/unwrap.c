/*
 * A listing that went through a terminal, a mail or a chat has often been wrapped, in one of two
 * ways. It was cut at a fixed width, so that a break stands for nothing; or it was re-flowed at
 * spaces, so that a break stands for a space. It may also have been packed first: all its lines
 * joined into one.
 *
 * One break says little, so we survey a batch of lines first, and each listing by itself. If most
 * breaks inside listed rows come at the width of the widest line, the text was cut there. Then each
 * break is classified from that and from the two lines round it. With a cut at 40:
 *
 *   1,200 (60.0%)  /home/me/src/words.c:add_    40 wide, and the next starts no record: a cut
 *   word [/bin/app]                             the next starts with a count: a real break
 *     800 (40.0%)  /home/me/src/a.c:main
 */
#include "unwrap.h"

#include "labels.h"
#include "profile/symbol.h"
#include "shape.h"

enum {
	BATCH_BYTES = 128 << 10,
	BATCH_PIECES = 4096,
	NARROWEST_WRAP = 30, /* a shorter line is taken to have ended by itself */
	ENOUGH_BREAKS = 8,   /* a batch with fewer keeps the cut that the batch before it found */
};

/* The input may end amid a listed row's counts, which are then no tail of the one before. */
static bool starts_record(const struct batched *line)
{
	return line->starts_row || shape_starts_record(line->piece.text) ||
	       (!line->piece.ends_line && shape_is_only_counts(line->piece.text));
}

/* Where the name starts, roughly. The marks "< " and "> " before it are no brackets. */
static size_t find_name(struct str text)
{
	size_t at = 0;
	while (at + 1 < text.len && !is_alpha(text.ptr[at + 1]) && text.ptr[at] != ':' &&
	       text.ptr[at] != '/' && !(text.ptr[at] == '<' && !is_blank(text.ptr[at + 1])))
		at++;
	return at;
}

static size_t record_open_brackets(const struct record *record)
{
	struct str text = record->uncounted;
	return symbol_depth_after(str_skip(text, record->name_pieces == 1 ? find_name(text) : 0),
	                          record->open_brackets);
}

/* Prepares for the next line: it starts a new record, or goes on with this one. */
static void record_turn(struct record *record, const struct batched *line, bool is_new)
{
	if (is_new)
		*record = (struct record){.is_row = line->starts_row};
	else
		record->open_brackets = record_open_brackets(record);
	record->uncounted.len = 0;
}

/* The text must last until the next turn. */
static void record_extend(struct record *record, struct str text)
{
	if (!record->is_row || (record->name_pieces == 0 && shape_is_only_counts(text)))
		return;
	record->uncounted = text;
	record->name_pieces++;
}

static bool record_lacks_name(const struct record *record)
{
	return record->is_row && record->name_pieces == 0;
}

/* The evidence in one batch. A break here is one that seems to fall inside a record. */
struct survey {
	size_t widest[MEASURES];
	size_t breaks;
	size_t breaks_at_widest[MEASURES];
	size_t widest_flowed[MEASURES]; /* of the lines that were plainly broken at a space */
	bool splits_an_amount;
	bool breaks_a_row;        /* where none can end: before its name, or inside brackets */
	bool breaks_between_rows; /* and so not just where other text follows the last */
};

static void survey_line(struct survey *survey, const struct piece *line, bool is_broken)
{
	survey->breaks += is_broken;
	for (size_t m = 0; m < MEASURES; m++) {
		if (line->width[m] > survey->widest[m]) {
			survey->widest[m] = line->width[m];
			survey->breaks_at_widest[m] = 0;
		}
		survey->breaks_at_widest[m] += is_broken && line->width[m] == survey->widest[m];
	}
}

/* Notes what kind of break comes after a line whose record goes on in `next`. */
static void survey_break(struct survey *survey, const struct record *record,
                         const struct piece *line, struct str next)
{
	bool lacks_name = record_lacks_name(record);
	survey->breaks_a_row =
	        survey->breaks_a_row || lacks_name || record_open_brackets(record) > 0;
	survey->splits_an_amount |= shape_is_cut_between(line->text, next);
	if (!lacks_name || !shape_is_flowed_between(line->text, next))
		return;
	for (size_t m = 0; m < MEASURES; m++)
		if (line->width[m] > survey->widest_flowed[m])
			survey->widest_flowed[m] = line->width[m];
}

/* The line on which the record of line i could go on, or NULL. */
static const struct batched *line_after(const struct unwrap *unwrap, size_t i, bool double_spaced)
{
	size_t next = i + (double_spaced ? 2 : 1);
	if (next >= unwrap->batch.len || !unwrap->batch.at[i].piece.ends_line)
		return NULL;
	struct str text = str_trim(unwrap->batch.at[next].piece.text);
	return text.len > 0 && !shape_ends_block(text) ? &unwrap->batch.at[next] : NULL;
}

/* Only listed rows and rules count: the prose round them was wrapped differently, if at all. */
static struct survey survey_batch(const struct unwrap *unwrap, const struct wrapping *wrapping)
{
	struct survey survey = {0};
	struct record record = {0};
	bool in_packed_text = false; /* from a packed line to the end of its paragraph */
	bool goes_on = false;
	bool was_tail = false;
	for (size_t i = 0; i < unwrap->batch.len; i++) {
		const struct batched *line = &unwrap->batch.at[i];
		struct str text = line->piece.text;
		if (line->is_blank)
			continue;
		survey.breaks_between_rows |= was_tail && !goes_on && line->starts_row;
		was_tail = goes_on;
		record_turn(&record, line, !goes_on);
		record_extend(&record, text);
		in_packed_text = in_packed_text ||
		                 (wrapping->packed && shape_is_packed(text, line->starts_row));
		const struct batched *next = line_after(unwrap, i, wrapping->double_spaced);
		goes_on = next != NULL && (in_packed_text || record_lacks_name(&record) ||
		                           (record.is_row && !starts_record(next)));
		if (goes_on)
			survey_break(&survey, &record, &line->piece, next->piece.text);
		/* A rule fills its line however it was wrapped, so is no sign of a cut. */
		if (shape_is_dashes(text))
			survey_line(&survey, &line->piece, false);
		else if (in_packed_text || record.is_row)
			survey_line(&survey, &line->piece,
			            goes_on &&
			                    (in_packed_text || !shape_is_prose(next->piece.text)));
		in_packed_text = in_packed_text && next != NULL;
	}
	return survey;
}

/*
 * One stray line after the longest listed row looks just like one cut. We believe in a single cut
 * if it is at a width that terminals and mail programs use.
 */
static bool is_usual_width(size_t width)
{
	return width % 20 == 0 || width == 72 || width == 76 || width == 79 || width == 132;
}

static void find_wrapping(struct unwrap *unwrap, bool same_listing)
{
	struct wrapping wrapping = {0};
	size_t lines = 0;
	size_t adjacent_lines = 0;
	for (size_t i = 0; i < unwrap->batch.len; i++) {
		const struct batched *line = &unwrap->batch.at[i];
		if (line->is_blank)
			continue;
		lines++;
		adjacent_lines += i > 0 && !line[-1].is_blank;
		wrapping.packed =
		        wrapping.packed || shape_is_packed(line->piece.text, line->starts_row);
	}
	wrapping.double_spaced = adjacent_lines * 10 < lines;

	struct survey survey = survey_batch(unwrap, &wrapping);
	if (same_listing && survey.breaks < ENOUGH_BREAKS && unwrap->wrapping.cut)
		return;
	bool written_fits_better =
	        survey.breaks_at_widest[AS_WRITTEN] > survey.breaks_at_widest[AS_SHOWN];
	wrapping.measure = written_fits_better ? AS_WRITTEN : AS_SHOWN;
	wrapping.width = survey.widest[wrapping.measure];
	/*
	 * Aligned columns make listed rows break at one width even when they are re-flowed. So a
	 * line of the full width that was plainly broken at a space rules a cut out.
	 */
	bool may_be_cut = wrapping.width >= NARROWEST_WRAP &&
	                  survey.widest_flowed[wrapping.measure] < wrapping.width;
	size_t at_width = may_be_cut ? survey.breaks_at_widest[wrapping.measure] : 0;
	/* Six breaks in ten are enough: a cut just after a space leaves a line that was trimmed. */
	bool is_no_accident =
	        at_width > 1 ||
	        (!wrapping.packed && (survey.breaks_a_row || is_usual_width(wrapping.width)));
	wrapping.cut = at_width > 0 && is_no_accident &&
	               (at_width * 10 >= survey.breaks * 6 || survey.splits_an_amount);
	wrapping.splits_words = at_width >= 3;
	wrapping.wraps_rows = survey.breaks_a_row || survey.breaks_between_rows || wrapping.cut ||
	                      (same_listing && unwrap->wrapping.wraps_rows);
	unwrap->wrapping = wrapping;
}

/* Reads lines until the batch is full or another listing starts, and surveys them. */
static bool fill_batch(struct unwrap *unwrap)
{
	bool was_full = unwrap->storage.len >= BATCH_BYTES || unwrap->batch.len >= BATCH_PIECES;
	unwrap->batch.len = 0;
	unwrap->storage.len = 0;
	unwrap->next = 0;
	bool has_rows = was_full;
	struct piece piece;
	while (unwrap->storage.len < BATCH_BYTES && unwrap->batch.len < BATCH_PIECES &&
	       lines_next(unwrap->lines, &piece)) {
		if (piece.starts_line && text_diff_shows(&unwrap->text_diff, piece.text)) {
			unwrap->batch.len = 0;
			return text_diff_refuse(unwrap->lines->stream, piece.line);
		}
		buf_add(&unwrap->storage, piece.text);
		struct batched line = {.piece = piece,
		                       .is_blank = piece.starts_line && piece.ends_line &&
		                                   str_trim(piece.text).len == 0,
		                       .starts_row = shape_starts_row(piece.text)};
		VEC_PUSH(unwrap->arena, unwrap->batch, line);
		if (has_rows && !line.starts_row && labels_start_listing(piece.text))
			break;
		has_rows = has_rows || line.starts_row;
	}
	struct str stored = buf_str(&unwrap->storage);
	for (size_t i = 0; i < unwrap->batch.len; i++) {
		struct str *text = &unwrap->batch.at[i].piece.text;
		*text = str_head(stored, text->len);
		stored = str_skip(stored, text->len);
	}
	find_wrapping(unwrap, was_full);
	return unwrap->batch.len > 0;
}

/*
 * Nothing follows "[/path/to/object]". Unlike location.c, this sees only the last piece of a name.
 */
static bool ends_with_object(struct str line)
{
	line = str_trim(line);
	return str_last(line) == ']' && (str_has(line, "[/") || str_ends(line, "[???]"));
}

/* Whether a re-flowed line was broken inside a word: a long one, or one with a hyphen. */
static bool splits_a_word(const struct wrapping *wrapping, const struct piece *line,
                          struct str next)
{
	size_t before = str_span_back(line->text, is_not_blank);
	size_t after = str_span(next, is_not_blank);
	if (before == 0 || after == 0 || shape_is_dashes(line->text) || str_starts(next, "[/") ||
	    shape_starts_row(next) || str_starts(next, "-----"))
		return false;
	if (str_last(line->text) == '-' && is_alnum(str_at(line->text, line->text.len - 2)))
		return is_alnum(next.ptr[0]);
	size_t margin = line->width[wrapping->measure] - line->width[AS_SHOWN];
	return wrapping->splits_words && line->width[wrapping->measure] == wrapping->width &&
	       margin + before + after >= wrapping->width && !ends_with_object(line->text);
}

/* Whether `next` is more of a listed row that has a name already, in text that was not packed. */
static bool goes_on_with_row(const struct unwrap *unwrap, struct str next, bool is_split)
{
	const struct piece *line = &unwrap->previous;
	struct str start = str_trim(next);
	str_eat(&start, "-");
	if (record_open_brackets(&unwrap->record) > 0)
		return true;
	if (!unwrap->wrapping.wraps_rows && !is_split && str_has(line->text, ":"))
		return !ends_with_object(line->text) && shape_surely_goes_on_a_name(next);
	if (shape_is_only_counts(next) && is_digit(str_at(start, 0)))
		return true;
	if (ends_with_object(line->text))
		return false;
	bool is_one_long_word = line->width[unwrap->wrapping.measure] == unwrap->wrapping.width &&
	                        str_all(line->text, is_not_blank);
	return is_split || is_one_long_word ? !shape_is_prose(next) : shape_goes_on_a_name(next);
}

/* For a break that is no cut: was it made by re-flowing, because the next word did not fit? */
static enum line_break classify_flowed_break(const struct unwrap *unwrap, struct str next)
{
	const struct wrapping *wrapping = &unwrap->wrapping;
	const struct piece *line = &unwrap->previous;
	size_t with_next_word =
	        line->width[wrapping->measure] + 1 + str_span(str_trim(next), is_not_blank);
	bool is_split = splits_a_word(wrapping, line, next);
	if (wrapping->packed) {
		/* Packed text ends where prose follows a line that had a quarter to spare. */
		if (with_next_word * 4 < wrapping->width * 3 && shape_is_prose(next))
			return BREAK_REAL;
	} else if (!record_lacks_name(&unwrap->record)) {
		if (!unwrap->record.is_row || with_next_word < NARROWEST_WRAP ||
		    !goes_on_with_row(unwrap, next, is_split))
			return BREAK_REAL;
	}
	return is_split ? BREAK_CUT : BREAK_AT_SPACE;
}

/* The break between the previous line and this one. The surest signs come first. */
static enum line_break classify_break(const struct unwrap *unwrap, const struct batched *line)
{
	const struct wrapping *wrapping = &unwrap->wrapping;
	const struct piece *previous = &unwrap->previous;
	struct str text = line->piece.text;
	bool starts_paragraph =
	        previous->line == 0 || unwrap->blank_lines > (wrapping->double_spaced ? 1 : 0);
	if (starts_paragraph || shape_ends_block(str_trim(text)))
		return BREAK_REAL;
	bool at_cut = wrapping->cut && previous->width[wrapping->measure] == wrapping->width;
	bool after_rule = shape_is_dashes(previous->text);
	if ((at_cut && wrapping->packed) || (after_rule && shape_is_dashes(text)))
		return BREAK_CUT;
	/* A listed row needs a name, so until it has one, even a count is only its next column. */
	if (!wrapping->packed &&
	    (after_rule || (!record_lacks_name(&unwrap->record) && starts_record(line))))
		return BREAK_REAL;
	if (at_cut && !ends_with_object(previous->text))
		return BREAK_CUT;
	return classify_flowed_break(unwrap, text);
}

bool unwrap_next(struct unwrap *unwrap, struct piece *piece, enum line_break *before)
{
	const struct batched *line = NULL;
	for (;; unwrap->blank_lines++) {
		if (unwrap->next == unwrap->batch.len && !fill_batch(unwrap))
			return false;
		line = &unwrap->batch.at[unwrap->next++];
		/* A full line of blanks, between two cuts, is the padding of a wide listed row. */
		bool is_padding =
		        unwrap->wrapping.cut && unwrap->blank_lines == 0 &&
		        line->piece.width[unwrap->wrapping.measure] == unwrap->wrapping.width;
		if (!line->is_blank || is_padding)
			break;
	}
	*piece = line->piece;
	*before = piece->starts_line ? classify_break(unwrap, line) : BREAK_CUT;
	unwrap->has_guessed_a_space |= *before == BREAK_AT_SPACE;
	record_turn(&unwrap->record, line, *before == BREAK_REAL);
	buf_set(&unwrap->previous_text, piece->text);
	unwrap->previous = *piece;
	unwrap->previous.text = buf_str(&unwrap->previous_text);
	record_extend(&unwrap->record, unwrap->previous.text);
	unwrap->blank_lines = 0;
	return true;
}
