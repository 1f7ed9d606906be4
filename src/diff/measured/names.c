/* Which symbols a person means by a function's name. */
#include "diff/measured.h"

#include "profile/normalise.h"
#include "profile/symbol.h"

/* Blanks count for nothing, as people and demanglers place them differently. */
static bool fits_wildcards(struct str pattern, struct str text)
{
	struct str after_star = {0}, resumed = {0};
	for (;;) {
		pattern = str_trim(pattern);
		text = str_trim(text);
		if (str_eat(&pattern, "*")) {
			after_star = pattern;
			resumed = text;
		} else if (text.len == 0) {
			return pattern.len == 0;
		} else if (str_at(pattern, 0) == text.ptr[0]) {
			pattern = str_skip(pattern, 1);
			text = str_skip(text, 1);
		} else if (after_star.ptr != NULL) {
			pattern = after_star;
			text = resumed = str_skip(resumed, 1);
		} else {
			return false;
		}
	}
}

static struct str without_return_type(struct arena *arena, struct str symbol)
{
	normalise_name_demangled(&symbol, &(struct buf){.arena = arena},
	                         &(struct buf){.arena = arena});
	bool is_cxx = false;
	size_t start = symbol_path_start(symbol, &is_cxx);
	return str_skip(symbol, is_cxx ? start : 0);
}

enum {
	KEEP_PARAMETERS = 1,
	KEEP_ARGUMENTS = 2, /* of templates */
	KEEP_ALL = KEEP_PARAMETERS | KEEP_ARGUMENTS
};

/* Rust's <Type as Trait>::f is written Type::f. */
static struct str shortened(struct arena *arena, struct str name, unsigned kept)
{
	struct buf out = {.arena = arena};
	if (str_starts(name, "<") && kept != KEEP_ALL) {
		size_t length = symbol_group_length(name);
		struct str inside = str_slice(name, 1, length - 1);
		buf_add(&out, str_head(inside, symbol_find_at_top(inside, " as ")));
		buf_add(&out, str_skip(name, length));
		name = buf_str(&out);
		out = (struct buf){.arena = arena};
	}
	while (name.len > 0) {
		bool opens = symbol_bracket(name, 0) == BRACKET_OPEN &&
		             !str_ends(buf_str(&out), "operator");
		struct str piece = str_head(name, opens ? symbol_group_length(name) : 1);
		name = str_skip(name, piece.len);
		bool is_parameters = opens && piece.ptr[0] == '(' && !str_has(name, "::");
		if (is_parameters && (kept & KEEP_PARAMETERS) == 0)
			break;
		if (opens && piece.ptr[0] == '<' && (kept & KEEP_ARGUMENTS) == 0)
			out.len -= str_ends(buf_str(&out), "::") ? 2 : 0; /* f::<T> */
		else if (!str_starts(piece, "[abi:"))
			buf_add(&out, piece);
		if (is_parameters && kept != KEEP_ALL)
			break;
	}
	return buf_str(&out);
}

struct str measured_plain_name(struct arena *arena, struct str symbol)
{
	return shortened(arena, without_return_type(arena, symbol), 0);
}

static enum name_fit fit_of_form(struct str wanted, struct str form)
{
	for (enum name_fit fit = FIT_WHOLE; form.len > 0; fit = FIT_ENDING) {
		if (fits_wildcards(wanted, form))
			return fit;
		form = str_skip(form, symbol_find_at_top(form, "::") + 2);
	}
	return FIT_NONE;
}

enum name_fit measured_name_fit(struct str wanted, struct str symbol)
{
	if (str_equal(wanted, symbol))
		return FIT_WHOLE;
	struct arena *scratch = &(struct arena){0};
	struct str name = without_return_type(scratch, symbol);
	enum name_fit best = FIT_NONE;
	for (unsigned kept = 0; kept <= KEEP_ALL; kept++) {
		/* Or "Index::*" would also fit a function that only takes an Index. */
		if ((kept & KEEP_PARAMETERS) != 0 && !str_has(wanted, "("))
			continue;
		if (kept == KEEP_ARGUMENTS && !str_has(wanted, "<"))
			continue;
		enum name_fit fit = fit_of_form(wanted, shortened(scratch, name, kept));
		best = fit > best ? fit : best;
	}
	/* As the table prints it, less only its parameters. */
	if (str_starts(wanted, "<") && fits_wildcards(wanted, name))
		best = FIT_WHOLE;
	arena_free(scratch);
	return best;
}

const bool *measured_mark_starts(struct arena *arena, const struct names *names,
                                 const struct profile *profile, str_list symbols)
{
	struct names set = {.arena = arena};
	for (size_t i = 0; i < symbols.len; i++)
		names_add(&set, symbols.at[i]);
	bool *is_start = NEW(arena, bool, profile->entries.len);
	for (size_t i = 0; i < profile->entries.len; i++)
		is_start[i] =
		        !profile->entries.at[i].is_nested &&
		        names_find(&set, entry_symbol(names, &profile->entries.at[i])) != NONE;
	return is_start;
}
