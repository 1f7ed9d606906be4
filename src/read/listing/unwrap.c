#include "unwrap.h"

#include "labels.h"
#include "shape.h"

enum {
	BATCH_BYTES = 128 << 10,
	BATCH_PIECES = 4096,
	NARROWEST_WRAP = 30,
	ENOUGH_BREAKS = 8,
};

static bool is_blank_line(const struct piece *piece)
{
	return piece->starts_line && piece->ends_line && str_trim(piece->text).len == 0;
}

/* The input may end in the middle of a row's counts, which are then no tail of the row before. */
static bool starts_record(const struct piece *piece)
{
	return shape_starts_record(piece->text) ||
	       (!piece->ends_line && shape_is_only_counts(piece->text));
}

static void record_extend(struct record *record, struct str text, bool is_new)
{
	if (is_new)
		*record = (struct record){.is_row = shape_starts_row(text)};
	if (!record->is_row || (!record->has_name && shape_is_only_counts(text)))
		return;
	/* A row's own markers, < and >, stand apart, and are no brackets. */
	size_t from = 0;
	while (!record->has_name && from + 1 < text.len && !is_alpha(text.ptr[from + 1]) &&
	       !is_one_of(text.ptr[from], ":/") &&
	       !(text.ptr[from] == '<' && !is_blank(text.ptr[from + 1])))
		from++;
	record->has_name = true;
	for (size_t i = from; i < text.len; i++) {
		char c = text.ptr[i];
		if (c == '<' || c == '(' || c == '[')
			record->open_brackets++;
		else if ((c == '>' || c == ')' || c == ']') && record->open_brackets > 0)
			record->open_brackets--;
	}
}

static bool record_lacks_name(const struct record *record)
{
	return record->is_row && !record->has_name;
}

struct survey {
	size_t widest[MEASURES];
	size_t breaks; /* those inside a record */
	size_t breaks_at_widest[MEASURES];
	size_t widest_flowed[MEASURES]; /* of the lines that were plainly broken at a space */
	bool splits_an_amount;
	bool breaks_a_row; /* where one cannot end */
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

static void survey_flowed_line(struct survey *survey, const struct piece *line)
{
	for (size_t m = 0; m < MEASURES; m++)
		if (line->width[m] > survey->widest_flowed[m])
			survey->widest_flowed[m] = line->width[m];
}

/* Only rows and rules count: the prose round a listing was wrapped differently, if at all. */
static struct survey survey_batch(const struct unwrap *unwrap, const struct wrapping *wrapping)
{
	struct survey survey = {0};
	struct record record = {0};
	bool in_packed_text = false;
	size_t step = wrapping->double_spaced ? 2 : 1;
	bool goes_on = false;
	for (size_t i = 0; i < unwrap->batch.len; i++) {
		const struct piece *line = &unwrap->batch.at[i];
		if (is_blank_line(line))
			continue;
		record_extend(&record, line->text, !goes_on);
		in_packed_text =
		        in_packed_text || (wrapping->packed && shape_is_packed(line->text));
		struct str next = STR("");
		if (i + step < unwrap->batch.len && line->ends_line)
			next = unwrap->batch.at[i + step].text;
		bool may_go_on = str_trim(next).len > 0 && !shape_ends_block(str_trim(next));
		goes_on = may_go_on && (in_packed_text || record_lacks_name(&record) ||
		                        (record.is_row && !starts_record(line + step)));
		bool is_rule =
		        shape_is_dashes(line->text); /* it fills a line however that was wrapped */
		if (in_packed_text || record.is_row || is_rule)
			survey_line(&survey, line,
			            goes_on && !is_rule &&
			                    (in_packed_text || !shape_is_prose(next)));
		survey.breaks_a_row |=
		        goes_on && (record.open_brackets > 0 || record_lacks_name(&record));
		survey.splits_an_amount |= goes_on && shape_is_cut_between(line->text, next);
		if (goes_on && record_lacks_name(&record) &&
		    shape_is_flowed_between(line->text, next))
			survey_flowed_line(&survey, line);
		in_packed_text = in_packed_text && may_go_on;
	}
	return survey;
}

/* One stray line after the longest row looks like one cut, unless the width gives it away. */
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
		const struct piece *line = &unwrap->batch.at[i];
		if (is_blank_line(line))
			continue;
		lines++;
		adjacent_lines += i > 0 && !is_blank_line(line - 1);
		wrapping.packed = wrapping.packed || shape_is_packed(line->text);
	}
	wrapping.double_spaced = adjacent_lines * 10 < lines;

	struct survey survey = survey_batch(unwrap, &wrapping);
	if (same_listing && survey.breaks < ENOUGH_BREAKS && unwrap->wrapping.cut)
		return;
	bool written_fits_better =
	        survey.breaks_at_widest[AS_WRITTEN] > survey.breaks_at_widest[AS_SHOWN];
	wrapping.measure = written_fits_better ? AS_WRITTEN : AS_SHOWN;
	wrapping.width = survey.widest[wrapping.measure];
	/* Rows with aligned columns all break at one width even when they are re-flowed. */
	bool may_be_cut = wrapping.width >= NARROWEST_WRAP &&
	                  survey.widest_flowed[wrapping.measure] < wrapping.width;
	size_t at_width = may_be_cut ? survey.breaks_at_widest[wrapping.measure] : 0;
	/* Not all of them: a cut just after a space leaves a shorter line, once that is trimmed. */
	bool is_no_chance =
	        at_width > 1 ||
	        (!wrapping.packed && (survey.breaks_a_row || is_usual_width(wrapping.width)));
	wrapping.cut = at_width > 0 && is_no_chance &&
	               (at_width * 10 >= survey.breaks * 6 || survey.splits_an_amount);
	wrapping.splits_words = at_width >= 3;
	unwrap->wrapping = wrapping;
}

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
		buf_add(&unwrap->storage, piece.text);
		VEC_PUSH(unwrap->arena, unwrap->batch, piece);
		if (has_rows && labels_start_listing(piece.text))
			break;
		has_rows = has_rows || shape_starts_row(piece.text);
	}
	struct str stored = buf_str(&unwrap->storage);
	for (size_t i = 0; i < unwrap->batch.len; i++) {
		struct str *text = &unwrap->batch.at[i].text;
		*text = str_head(stored, text->len);
		stored = str_skip(stored, text->len);
	}
	find_wrapping(unwrap, was_full);
	return unwrap->batch.len > 0;
}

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

static enum line_break classify_break(const struct unwrap *unwrap, const struct piece *piece)
{
	struct str next = piece->text;
	const struct wrapping *wrapping = &unwrap->wrapping;
	const struct record *record = &unwrap->record;
	const struct piece *line = &unwrap->previous;
	if (line->line == 0 || unwrap->blank_lines > (wrapping->double_spaced ? 1 : 0) ||
	    shape_ends_block(str_trim(next)))
		return BREAK_REAL;
	size_t width = line->width[wrapping->measure];
	bool at_cut = wrapping->cut && width == wrapping->width;
	if (at_cut && wrapping->packed)
		return BREAK_CUT;
	if (shape_is_dashes(line->text) && shape_is_dashes(next))
		return BREAK_CUT;
	if (shape_is_dashes(line->text) && !wrapping->packed)
		return BREAK_REAL;

	bool must_go_on = record_lacks_name(record);
	if (!must_go_on && !wrapping->packed && starts_record(piece))
		return BREAK_REAL;
	if (at_cut && !ends_with_object(line->text))
		return BREAK_CUT;
	size_t with_next_word = width + 1 + str_span(str_trim(next), is_not_blank);
	if (wrapping->packed && with_next_word * 4 < wrapping->width * 3 && shape_is_prose(next))
		return BREAK_REAL;
	bool is_split = splits_a_word(wrapping, line, next);
	if (!must_go_on && !wrapping->packed) {
		bool is_one_long_word =
		        width == wrapping->width && str_all(line->text, is_not_blank);
		bool may_go_on =
		        record->open_brackets > 0 ||
		        (shape_is_only_counts(next) &&
		         is_digit(str_at(str_trim(next), str_starts(str_trim(next), "-")))) ||
		        (!ends_with_object(line->text) &&
		         (is_split || is_one_long_word ? !shape_is_prose(next)
		                                       : shape_goes_on_a_name(next)));
		if (!record->is_row || with_next_word < NARROWEST_WRAP || !may_go_on)
			return BREAK_REAL;
	}
	return is_split ? BREAK_CUT : BREAK_AT_SPACE;
}

bool unwrap_next(struct unwrap *unwrap, struct piece *piece, enum line_break *before)
{
	for (;;) {
		if (unwrap->next == unwrap->batch.len && !fill_batch(unwrap))
			return false;
		*piece = unwrap->batch.at[unwrap->next++];
		/* Blanks between two cuts are part of a wide row. */
		bool is_padding = unwrap->wrapping.cut && unwrap->blank_lines == 0 &&
		                  piece->width[unwrap->wrapping.measure] == unwrap->wrapping.width;
		if (!is_blank_line(piece) || is_padding)
			break;
		unwrap->blank_lines++;
	}
	*before = piece->starts_line ? classify_break(unwrap, piece) : BREAK_CUT;
	unwrap->has_guessed_a_space |= *before == BREAK_AT_SPACE;
	record_extend(&unwrap->record, piece->text, *before == BREAK_REAL);
	buf_set(&unwrap->previous_text, piece->text);
	unwrap->previous = *piece;
	unwrap->previous.text = buf_str(&unwrap->previous_text);
	unwrap->blank_lines = 0;
	return true;
}
