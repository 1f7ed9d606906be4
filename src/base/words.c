/* Splits a line into words as a POSIX shell would, but expands nothing and runs nothing. */
#include "base/words.h"

/* Takes one word off the text. False if a quotation is still open at its end. */
static bool take_word(struct str *text, struct buf *word, struct buf *mask)
{
	char quote = '\0';
	size_t at = 0;
	for (; at < text->len && (quote != '\0' || !is_space(text->ptr[at])); at++) {
		char c = text->ptr[at];
		char next = str_at(*text, at + 1);
		if (c == '\\' &&
		    (quote == '\0' ? next != '\0' : quote == '"' && is_one_of(next, "\"\\$`\n")))
			buf_add(word, str_slice(*text, at + 1, next == '\n' ? at + 1 : at + 2)),
			        at++;
		else if (quote == '\0' ? c == '\'' || c == '"' : c == quote)
			quote = (char)(quote == '\0' ? c : '\0');
		else
			buf_add_byte(word, c);
		if (mask->len < word->len)
			buf_add_byte(mask, (char)(quote == '\0' && c != '\\' ? c : '_'));
	}
	*text = str_skip(*text, at);
	return quote == '\0';
}

bool words_split(struct arena *arena, struct str text, bool has_comments, text_list *words,
                 text_list *masked)
{
	struct buf word = {.arena = arena}, mask = {.arena = arena};
	bool is_closed = true;
	for (;; word.len = mask.len = 0) {
		while (is_space(str_at(text, 0)) || str_starts(text, "\\\n"))
			text = str_skip(text, text.ptr[0] == '\\' ? 2 : 1);
		if (text.len == 0 || (has_comments && text.ptr[0] == '#'))
			break;
		is_closed = take_word(&text, &word, &mask);
		VEC_PUSH(arena, *words, arena_copy(arena, buf_str(&word)).ptr);
		if (masked != NULL)
			VEC_PUSH(arena, *masked, arena_copy(arena, buf_str(&mask)).ptr);
	}
	arena_release(arena, word.ptr);
	arena_release(arena, mask.ptr);
	VEC_PUSH(arena, *words, NULL);
	words->len--;
	return is_closed;
}
