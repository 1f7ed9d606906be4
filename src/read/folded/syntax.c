/*
 * Finds a line's count, and where its frames end.
 *
 * The format has no escapes, yet names hold semicolons, as Rust's [u8; 32] does. Counting brackets
 * is not enough, because samplers cut long names short, and one bracket left open would swallow the
 * rest of the stack. So a semicolon belongs to a name only if a bracket is open before it, and the
 * text up to the next semicolon closes one.
 */
#include "syntax.h"

static bool is_zero(char c)
{
	return c == '0';
}

struct str folded_chop_count(struct str *line)
{
	struct str rest = str_head(*line, line->len - str_span_back(*line, is_blank));
	chop_number(&rest, ".", is_zero);
	struct str digits = str_tail(rest, str_span_back(rest, is_digit));
	rest.len -= digits.len;
	if (digits.len == 0 || !is_blank(str_last(rest)))
		return STR("");
	*line = str_head(rest, rest.len - 1);
	return digits;
}

static bool is_number_part(char c)
{
	return is_digit(c) || is_one_of(c, ".,eE+-");
}

const char *folded_unusable_count(struct str line)
{
	line = str_trim(line);
	struct str word = str_tail(line, str_span_back(line, is_not_blank));
	bool is_negative = str_eat(&word, "-");
	if (word.len == line.len || !is_digit(str_at(word, 0)) || !is_digit(str_last(word)) ||
	    !str_all(word, is_number_part))
		return NULL;
	if (str_has(word, ","))
		return "the count has a comma, as after Austin's --full; one plain number is "
		       "needed";
	if (is_negative)
		return "the count is negative, as after Austin's --memory; it must be a cost";
	if (str_has(word, "e") || str_has(word, "E"))
		return "the count has an exponent, and may be rounded; write all its digits";
	return str_has(word, ".") ? "the count is a fraction, and only whole ones add up exactly; "
	                            "write it in a smaller unit"
	                          : NULL;
}

/* The brackets of a text that have no partner in it. */
struct unpaired {
	size_t closing, opening;
};

static struct unpaired unpaired_brackets(struct str text)
{
	struct unpaired found = {0};
	for (size_t i = 0; i < text.len; i++) {
		bool closes = text.ptr[i] == ']' || text.ptr[i] == ')';
		if (text.ptr[i] == '[' || text.ptr[i] == '(')
			found.opening++;
		else if (closes && found.opening > 0)
			found.opening--;
		else if (closes)
			found.closing++;
	}
	return found;
}

bool folded_starts_command(struct str text)
{
	return str_eat(&text, "process ") &&
	       str_starts(str_skip(text, str_span(text, is_digit)), ":\"");
}

/* To the quote that ends a frame, or else to the first semicolon. */
static size_t command_length(struct str stack)
{
	enum {
		LONGEST_COMMAND = 4096 /* so that a stack of unclosed quotes takes linear time */
	};
	size_t quote = str_find(str_head(stack, LONGEST_COMMAND), "\";");
	if (quote != NOT_FOUND)
		return quote + 1;
	return str_last(stack) == '"' ? stack.len : str_next_field(&stack, ';').len;
}

bool folded_is_open(struct str piece)
{
	return folded_starts_command(piece) ? str_last(piece) != '"'
	                                    : unpaired_brackets(piece).opening > 0;
}

size_t folded_frame_length(struct str stack)
{
	if (folded_starts_command(stack))
		return command_length(stack);
	struct str piece = str_next_field(&stack, ';');
	size_t length = piece.len;
	for (size_t open = unpaired_brackets(piece).opening; open > 0 && stack.len > 0;) {
		piece = str_next_field(&stack, ';');
		struct unpaired next = unpaired_brackets(piece);
		if (next.closing == 0)
			break;
		length += 1 + piece.len;
		open = (open > next.closing ? open - next.closing : 0) + next.opening;
	}
	return length;
}
