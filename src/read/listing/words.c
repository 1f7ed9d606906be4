/*
 * Splits unwrap.c's pieces at blanks, and joins a word across a cut. It also drops the timestamps
 * that a log leaves between words when its lines are joined.
 */
#include "words.h"

#include "../paste/markup.h"
#include "capacity.h"
#include "shape.h"

void words_open(struct words *words, struct text *text)
{
	struct arena *arena = text->arena;
	*words = (struct words){.text = text, .out.arena = arena, .scratch.arena = arena};
	words->unwrap = (struct unwrap){.lines = &text->lines,
	                                .arena = arena,
	                                .storage.arena = arena,
	                                .previous_text.arena = arena};
}

static bool next_piece(struct words *words, enum line_break *before)
{
	struct piece piece;
	if (!unwrap_next(&words->unwrap, &piece, before))
		return false;
	words->piece = piece;
	words->at_line_start = words->at_line_start || *before == BREAK_REAL;
	return true;
}

/* A word at the very end of a piece may go on in the next. */
static bool finish_word(struct words *words, struct word *word)
{
	buf_set(&words->out, word->text);
	for (enum line_break before = BREAK_CUT; words->piece.text.len == 0;) {
		if (!next_piece(words, &before)) {
			word->ends_input = !words->piece.ends_line;
			break;
		}
		if (before != BREAK_CUT || is_blank(str_at(words->piece.text, 0)))
			break;
		buf_add(&words->out, str_next_word(&words->piece.text));
		if (words->out.len > MAX_NAME_BYTES)
			return text_too_long(words->text, "word");
	}
	bool was_glued = words->out.len > word->text.len;
	word->text = buf_str(&words->out);
	if (was_glued) /* the cut may have fallen inside an entity or a colour code */
		word->text = markup_remove(word->text, &words->scratch);
	return true;
}

static bool next_word(struct words *words, struct word *word)
{
	*word = (struct word){.text = str_next_word(&words->piece.text)};
	for (enum line_break before; word->text.len == 0;
	     word->text = str_next_word(&words->piece.text))
		if (!next_piece(words, &before))
			return false;
	word->line = words->piece.line;
	word->starts_line = words->at_line_start;
	words->at_line_start = false;
	if (words->piece.text.len == 0 && !finish_word(words, word))
		return false;
	if (str_ends(word->text, "]```")) /* a fence, within collapsed text */
		str_chop(&word->text, "```");
	word->is_rule = word->text.len >= 10 && shape_is_dashes(word->text);
	word->ends_block = shape_ends_block(word->text);
	return true;
}

/* "> Events shown:" in mid-line. Such marks cannot be told from a name's or a row's own. */
static bool refuse_joined_quotation(struct words *words, const struct word *word)
{
	if (words->quoting == AFTER_EVENTS && str_ends(word->text, ":"))
		return fail_at(words->text->stream.diag, words->text->stream.input->path,
		               word->line,
		               "quoted lines were joined with their > marks, which could as well "
		               "belong to names; paste the listing with its line breaks");
	if (str_is(word->text, ">") && !word->starts_line)
		words->quoting = AFTER_MARK;
	else if (words->quoting == AFTER_MARK && str_is(word->text, "Events"))
		words->quoting = AFTER_EVENTS;
	else
		words->quoting = NO_QUOTING;
	return true;
}

bool words_next(struct words *words, struct word *word)
{
	for (bool after_timestamp = false; next_word(words, word); after_timestamp = true)
		if (!is_timestamp(word->text) && !(after_timestamp && is_stream_mark(word->text)))
			return refuse_joined_quotation(words, word);
	return false;
}
