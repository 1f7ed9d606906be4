/* Finds the line and the column at the end of a name. */
#include "profile/definition.h"

#include "base/count.h"

static bool chop_coordinate(struct str *text, int64_t *value)
{
	struct str digits = str_tail(*text, str_span_back(*text, is_digit));
	text->len -= digits.len;
	return str_chop(text, ":") && digits.len > 0 && count_parse(digits, value) == COUNT_OK;
}

struct definition definition_split(struct str name)
{
	struct definition found = {.function = name};
	bool has_position = chop_coordinate(&found.function, &found.column) &&
	                    chop_coordinate(&found.function, &found.line);
	return has_position ? found : (struct definition){.function = name};
}
