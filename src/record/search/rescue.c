/*
 * When the candidate does not build without some edits, the compiler's errors quote the names that
 * are now missing or wrong. The other edits that hold those names must be left out too.
 */
#include "blame/blame.h"
#include "state.h"

/* Not is_identifier(), which would take in the bytes of a closing quote. */
static bool is_in_a_name(char c)
{
	return is_alnum(c) || c == '_';
}

/* Empty at the end. */
static struct str next_name(struct str *text)
{
	while (text->len > 0 && !is_in_a_name(text->ptr[0]))
		*text = str_skip(*text, 1);
	struct str name = str_head(*text, str_span(*text, is_in_a_name));
	*text = str_skip(*text, name.len);
	return name;
}

/*
 * Compilers and linkers quote as 'a', `a', `a`, or with Unicode's single quotes. lld, mold and Go
 * end the line with the name instead.
 */
static bool eat_quote(struct str *text)
{
	return str_eat(text, "'") || str_eat(text, "`") || str_eat(text, "\xe2\x80\x98") ||
	       str_eat(text, "\xe2\x80\x99") || str_eat(text, "symbol: ") ||
	       str_eat(text, "undefined: ");
}

/* An "expected" quotes the language's own words, or a type that any edit may hold. */
static void add_quoted_names(struct names *names, struct str line)
{
	bool is_error = str_has(line, "error") || str_has(line, "undefined") ||
	                str_has(line, "multiple definition");
	if (!is_error || str_has(line, "expected"))
		return;
	for (bool is_quoted = false; line.len > 0;) {
		if (str_starts(line, "{aka ")) /* gcc spells a type out, keywords and all */
			str_next_field(&line, '}');
		while (str_eat(&line, "\033[")) /* a colour, or gcc's erasure after it */
			str_next_field(&line, str_starts(line, "K") ? 'K' : 'm');
		size_t length = str_span(line, is_in_a_name);
		if (eat_quote(&line)) {
			is_quoted = !is_quoted;
			continue;
		}
		if (is_quoted && length > 0)
			names_add(names, str_head(line, length));
		line = str_skip(line, length > 0 ? length : 1);
	}
}

/* Sets `sides`, by name, to a bit for each side of the edit that holds it. */
static void find_sides(const struct names *names, const struct patch *patch, uint32_t e,
                       uint8_t *sides)
{
	const struct edit *edit = &patch->edits.at[e];
	memset(sides, 0, names->texts.len);
	for (enum side side = BASE; side < SIDES; side++) {
		for (uint32_t i = 0; i < edit->count[side]; i++) {
			struct str line = patch->lines.at[edit->text[side] + i];
			for (struct str word; (word = next_name(&line)).len > 0;)
				if (names_find(names, word) != NONE)
					sides[names_find(names, word)] |= (uint8_t)(1U << side);
		}
	}
}

edit_list find_needed_edits(struct arena *arena, const struct patch *patch, struct str errors,
                            edit_list left_out)
{
	const uint8_t both = 1 << BASE | 1 << CAND;
	struct names names = {.arena = arena};
	while (errors.len > 0)
		add_quoted_names(&names, str_next_field(&errors, '\n'));
	edit_list others = {0}, needed = {0};
	for (uint32_t e = 0, skipped = 0; e < patch->edits.len && names.texts.len > 0; e++)
		if (skipped < left_out.len && left_out.at[skipped] == e)
			skipped++;
		else if (edit_changes_code(patch, &patch->edits.at[e], false))
			VEC_PUSH(arena, others, e);
	/* Where edits add a name or take it out, those that only keep it are not the trouble. */
	uint8_t *sides = NEW(arena, uint8_t, names.texts.len);
	bool *comes_or_goes = NEW(arena, bool, names.texts.len);
	for (size_t i = 0; i < others.len; i++) {
		find_sides(&names, patch, others.at[i], sides);
		for (size_t name = 0; name < names.texts.len; name++)
			comes_or_goes[name] |= sides[name] != 0 && sides[name] != both;
	}
	for (size_t i = 0; i < others.len; i++) {
		find_sides(&names, patch, others.at[i], sides);
		bool is_needed = false;
		for (size_t name = 0; name < names.texts.len; name++)
			is_needed |= sides[name] == both ? !comes_or_goes[name] : sides[name] != 0;
		if (is_needed)
			VEC_PUSH(arena, needed, others.at[i]);
	}
	return needed;
}
