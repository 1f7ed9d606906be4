/* Where a patch's edits lie. */
#include "patch/patch.h"

uint32_t patch_edit_below(const struct patch *patch, uint32_t file, enum side side, uint32_t line)
{
	uint32_t low = patch->files.at[file].first_edit;
	for (uint32_t high = low + patch->files.at[file].edit_count; low < high;) {
		uint32_t middle = low + (high - low) / 2;
		if (patch->edits.at[middle].first[side] <= line)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

struct edit_place edit_place_of(const struct patch *patch, uint32_t first_edit, uint32_t last_edit)
{
	const struct edit *first = &patch->edits.at[first_edit],
	                  *last = &patch->edits.at[last_edit];
	const struct str *paths = patch->files.at[first->file].paths;
	return (struct edit_place){.file = paths[paths[CAND].len > 0 ? CAND : BASE],
	                           .line = first->first[CAND],
	                           .last_line = last->first[CAND] + last->count[CAND] -
	                                        (last->count[CAND] > 0),
	                           .first_edit = first_edit,
	                           .last_edit = last_edit,
	                           .is_gone = paths[CAND].len == 0};
}

/* Not a keyword, an attribute, or a macro such as API in "API(int) parse(void)". */
static bool can_name_a_function(struct str word)
{
	static const char *const keywords[] = {"pub",        "func",  "decltype", "__attribute__",
	                                       "__declspec", "if",    "for",      "while",
	                                       "switch",     "catch", "return",   NULL};
	for (size_t i = 0; i < word.len; i++)
		if (word.ptr[i] >= 'a' && word.ptr[i] <= 'z')
			return !str_is_any(word, keywords);
	return false;
}

struct str edit_function_name(const struct edit *edit)
{
	struct str rest = str_trim(edit->heading), word = STR("");
	if (str_ends(rest, ";"))
		return STR("");
	for (size_t depth = 0; rest.len > 0;) {
		size_t length = str_span(rest, is_identifier);
		if (length > 0 && str_is(word, "fn"))
			return str_head(rest, length);
		if (rest.ptr[0] == '(' && depth++ == 0 && can_name_a_function(word))
			return word;
		depth -= rest.ptr[0] == ')' && depth > 0;
		if (!is_blank(rest.ptr[0]))
			word = str_head(rest, length);
		rest = str_skip(rest, length > 0 ? length : 1);
	}
	return STR("");
}
