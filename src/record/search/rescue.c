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
static bool is_about_a_name(struct str line)
{
	return (str_has(line, "error") || str_has(line, "undefined") ||
	        str_has(line, "multiple definition")) &&
	       !str_has(line, "expected");
}

static bool is_colour_parameter(char c)
{
	return is_digit(c) || c == ';';
}

static void add_quoted_names(struct names *names, struct str line)
{
	for (bool is_quoted = false; line.len > 0;) {
		if (str_starts(line, "{aka ")) /* gcc spells a type out, keywords and all */
			str_next_field(&line, '}');
		while (str_eat(&line, "\033[")) /* a colour, which ends with a letter */
			line = str_skip(line, str_span(line, is_colour_parameter) + 1);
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

/* An edit's mentions of a name, on each side. */
struct mention {
	uint32_t edit;
	name_id name;
	bool is_on[SIDES];
};

typedef VEC(struct mention) mention_list;

static void add_mentions(const struct names *names, const struct patch *patch, uint32_t e,
                         mention_list *mentions)
{
	const struct edit *edit = &patch->edits.at[e];
	size_t first = mentions->len;
	for (enum side side = BASE; side < SIDES; side++) {
		for (uint32_t i = 0; i < edit->count[side]; i++) {
			struct str line = patch->lines.at[edit->text[side] + i];
			for (struct str word; (word = next_name(&line)).len > 0;) {
				name_id name = names_find(names, word);
				size_t at = first;
				while (at < mentions->len && mentions->at[at].name != name)
					at++;
				if (name == NONE)
					continue;
				if (at == mentions->len)
					VEC_PUSH(names->arena, *mentions,
					         (struct mention){e, name});
				mentions->at[at].is_on[side] = true;
			}
		}
	}
}

edit_list find_needed_edits(struct arena *arena, const struct patch *patch, struct str errors,
                            edit_list left_out)
{
	struct names names = {.arena = arena};
	while (errors.len > 0) {
		struct str line = str_next_field(&errors, '\n');
		if (is_about_a_name(line))
			add_quoted_names(&names, line);
	}
	mention_list mentions = {0};
	for (uint32_t e = 0, skipped = 0; e < patch->edits.len; e++)
		if (skipped < left_out.len && left_out.at[skipped] == e)
			skipped++;
		else if (edit_odds_by_text(patch, &patch->edits.at[e]) > 0)
			add_mentions(&names, patch, e, &mentions);
	/* Where some edits bring a name in or take it out, those that only keep it are not the
	 * trouble. */
	bool *comes_or_goes = NEW(arena, bool, names.texts.len);
	for (size_t i = 0; i < mentions.len; i++)
		comes_or_goes[mentions.at[i].name] |=
		        mentions.at[i].is_on[BASE] != mentions.at[i].is_on[CAND];
	edit_list needed = {0};
	for (size_t i = 0; i < mentions.len; i++) {
		struct mention each = mentions.at[i];
		if ((each.is_on[BASE] != each.is_on[CAND] || !comes_or_goes[each.name]) &&
		    (needed.len == 0 || needed.at[needed.len - 1] != each.edit))
			VEC_PUSH(arena, needed, each.edit);
	}
	return needed;
}
