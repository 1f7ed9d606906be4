#include "text.h"

#include "capacity.h"
#include "markup.h"
#include "shape.h"
#include "unwrap.h"

struct text {
	struct source source;
	struct lines lines;
	struct unwrap unwrap;
	struct buf preview;
	bool is_damaged;
	bool lacks_final_newline;
	struct buf out, scratch;

	/* For text_lines: the byte that gave way to the NUL. */
	char *covered_at;
	char covered;

	/* For text_word. */
	struct piece piece;
	bool at_line_start;
	enum {
		NO_QUOTING,
		AFTER_MARK,
		AFTER_EVENTS
	} quoting;
};

/* Cleans the first chunk aside, leaving the source as it is. */
static void make_preview(struct text *text, struct arena *arena)
{
	struct source first_chunk = text->source;
	first_chunk.at_end = true;
	struct lines lines = {.source = &first_chunk, .scratch.arena = arena};
	for (struct piece piece; first_chunk.start < first_chunk.window.len;) {
		struct str written = source_unused(&first_chunk);
		if (!lines_next(&lines, &piece))
			break;
		buf_add(&text->preview, piece.text);
		if (piece.ends_line)
			buf_add_byte(&text->preview, '\n');
		/* A log colours whole lines; an escape in the midst of a clean file is part of a
		 * name. */
		written = str_head(written, piece.width[AS_WRITTEN]);
		text->is_damaged |= piece.text.len != written.len &&
		                    !(str_find_byte(written, '\033') != NOT_FOUND &&
		                      str_has(str_head(written, 4), "="));
		/* A raw profile that is clean as far as its first function is not worth cleaning
		 * further. */
		if (!text->is_damaged && str_starts(piece.text, "fn=")) {
			struct str rest = source_unused(&first_chunk);
			text->is_damaged = str_has(rest, "&lt;") || str_has(rest, "&amp;") ||
			                   str_has(rest, "\xc2\xa0");
			buf_add(&text->preview, rest);
			break;
		}
	}
}

struct text *text_open(struct arena *arena, const struct input *input, struct diag *diag)
{
	struct text *text = NEW(arena, struct text, 1);
	source_open(&text->source, arena, input, diag);
	text->lines = (struct lines){.source = &text->source, .scratch.arena = arena};
	text->unwrap = (struct unwrap){.lines = &text->lines,
	                               .arena = arena,
	                               .storage.arena = arena,
	                               .previous_text.arena = arena};
	text->preview.arena = text->out.arena = text->scratch.arena = arena;
	make_preview(text, arena);
	return text;
}

enum content text_content(const struct text *text)
{
	return text->source.content;
}

const struct compression *text_compression(const struct text *text)
{
	return text->source.compression;
}

struct str text_preview(const struct text *text)
{
	return buf_str(&text->preview);
}

void text_note_progress(struct text *text)
{
	text->lines.idle_bytes = text->lines.idle_lines = 0;
}

bool text_lacks_final_newline(const struct text *text)
{
	return text->lacks_final_newline;
}

static bool too_long(struct text *text, const char *what)
{
	return fail(text->source.diag, "%s: a %s is longer than the limit of %d bytes",
	            text->source.input->path, what, MAX_NAME_BYTES);
}

static bool cleaned_line(struct text *text, struct str *line)
{
	struct piece piece = {0};
	text->out.len = 0;
	while (!piece.ends_line && lines_next(&text->lines, &piece)) {
		buf_add(&text->out, piece.text);
		if (text->out.len > MAX_NAME_BYTES)
			return too_long(text, "line");
	}
	if (!piece.ends_line && text->out.len == 0)
		return false;
	text->lacks_final_newline = !piece.ends_line;
	buf_add_byte(&text->out, '\n');
	*line = (struct str){buf_terminated(&text->out), text->out.len};
	return true;
}

/* Raw profiles are large and hardly ever pasted, so a clean one is handed over in place. */
static bool lines_in_place(struct text *text, struct str *lines)
{
	struct source *source = &text->source;
	if (text->covered_at != NULL)
		*text->covered_at = text->covered;
	text->covered_at = NULL;
	for (;;) {
		struct str unused = source_unused(source);
		size_t last = str_find_last_byte(unused, '\n');
		if (last != NOT_FOUND) {
			buf_terminated(&source->window);
			*lines = str_head(source_unused(source), last + 1);
			source->start += lines->len;
			text->covered_at = source->window.ptr + source->start;
			text->covered = *text->covered_at;
			*text->covered_at = '\0';
			return lines_count_idle(&text->lines, lines->len);
		}
		if (unused.len > MAX_NAME_BYTES)
			return too_long(text, "line");
		if (source_refill(source))
			continue;
		if (unused.len == 0)
			return false;
		text->lacks_final_newline = true;
		buf_add_byte(&source->window, '\n');
	}
}

bool text_lines(struct text *text, struct str *lines)
{
	return text->is_damaged ? cleaned_line(text, lines) : lines_in_place(text, lines);
}

static bool next_piece(struct text *text, enum joint *joint)
{
	struct piece piece;
	if (!unwrap_next(&text->unwrap, &piece, joint))
		return false;
	text->piece = piece;
	text->at_line_start = text->at_line_start || *joint == JOINT_NEWLINE;
	return true;
}

/* A word at the very end of a piece may go on in the next. */
static bool finish_word(struct text *text, struct word *word)
{
	buf_set(&text->out, word->text);
	for (enum joint joint = JOINT_GLUE; text->piece.text.len == 0;) {
		if (!next_piece(text, &joint)) {
			word->ends_input = !text->piece.ends_line;
			break;
		}
		if (joint != JOINT_GLUE || is_blank(str_at(text->piece.text, 0)))
			break;
		buf_add(&text->out, str_next_word(&text->piece.text));
		if (text->out.len > MAX_NAME_BYTES)
			return too_long(text, "word");
	}
	bool was_glued = text->out.len > word->text.len;
	word->text = buf_str(&text->out);
	if (was_glued) /* the cut may have fallen inside an entity or a colour code */
		word->text = markup_remove(word->text, &text->scratch);
	return true;
}

static bool next_word(struct text *text, struct word *word)
{
	*word = (struct word){.text = str_next_word(&text->piece.text)};
	for (enum joint joint; word->text.len == 0; word->text = str_next_word(&text->piece.text))
		if (!next_piece(text, &joint))
			return false;
	word->line = text->piece.line;
	word->starts_line = text->at_line_start;
	text->at_line_start = false;
	if (text->piece.text.len == 0 && !finish_word(text, word))
		return false;
	if (str_ends(word->text, "]```")) /* a fence, within collapsed text */
		str_chop(&word->text, "```");
	word->is_rule = word->text.len >= 10 && shape_is_dashes(word->text);
	word->ends_block = shape_ends_block(word->text);
	return true;
}

/* "> Events shown:" in mid-line. Such marks cannot be told from a name's or a row's own. */
static bool refuse_joined_quotation(struct text *text, const struct word *word)
{
	if (text->quoting == AFTER_EVENTS && str_ends(word->text, ":"))
		return fail_at(text->source.diag, text->source.input->path, word->line,
		               "quoted lines were joined with their > marks, which could as well "
		               "belong to names; paste the listing with its line breaks");
	if (str_is(word->text, ">") && !word->starts_line)
		text->quoting = AFTER_MARK;
	else if (text->quoting == AFTER_MARK && str_is(word->text, "Events"))
		text->quoting = AFTER_EVENTS;
	else
		text->quoting = NO_QUOTING;
	return true;
}

bool text_word(struct text *text, struct word *word)
{
	for (bool after_timestamp = false; next_word(text, word); after_timestamp = true)
		if (!is_timestamp(word->text) && !(after_timestamp && is_stream_mark(word->text)))
			return refuse_joined_quotation(text, word);
	return false;
}

bool text_was_reflowed(const struct text *text)
{
	return text->unwrap.has_guessed_a_space;
}
