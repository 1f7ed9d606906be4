/*
 * Names in a raw profile. Most are compressed: "(7) main" defines a number, and "(7)" uses it.
 * Functions, files and objects are numbered apart.
 */
#include "raw.h"

static bool take_hexadecimal_number(struct str *text, uint64_t *number)
{
	struct str rest = *text;
	if (!str_eat(&rest, "(0x"))
		return false;
	uint64_t value = 0;
	size_t end = 0;
	for (; digit_value(str_at(rest, end)) < 16; end++)
		value = value * 16 + digit_value(rest.ptr[end]);
	if (end == 0 || end > 16 || str_at(rest, end) != ')')
		return false;
	*number = value;
	*text = str_skip(rest, end + 1);
	return true;
}

/* Profilers count up from 0, so a number is an index. Very large numbers are hashed instead. */
static struct raw_name *definition(struct raw_names *names, enum name_kind kind, uint64_t number)
{
	enum {
		DENSE_NUMBERS = 1 << 21
	};
	struct arena *arena = names->sparse_numbers.arena;
	raw_name_list *list = number < DENSE_NUMBERS ? &names->dense[kind] : &names->sparse;
	if (number >= DENSE_NUMBERS)
		number = tuples_add(
		        &names->sparse_numbers,
		        (const uint32_t[]){kind, (uint32_t)number, (uint32_t)(number >> 32)});
	while (list->len <= number)
		VEC_PUSH(arena, *list, (struct raw_name){.id = NONE});
	return &list->at[number];
}

static bool undefined(struct builder *builder, struct str value)
{
	return BUILDER_FAIL(builder, "the function name %.*s is used before it is defined",
	                    STR_ARG(value));
}

/* With --compress-mangled, a context is spelt in numbers too: (40)'2'(32). */
static bool expand(struct raw_names *names, struct builder *builder, struct str *text)
{
	uint64_t number = 0;
	struct str probe = *text;
	if (!raw_take_number(&probe, &number) || str_at(probe, 0) != '\'')
		return true;
	names->expanded.len = 0;
	for (struct str rest = *text; rest.len > 0;) {
		struct str part = str_next_field(&rest, '\'');
		if (raw_take_number(&part, &number)) {
			name_id id = definition(names, FUNCTIONS, number)->id;
			if (id == NONE)
				return undefined(builder, *text);
			const struct names *all = builder->names;
			buf_add(&names->expanded, names_text(all, id));
		}
		buf_add(&names->expanded, part);
		buf_add_text(&names->expanded, rest.len > 0 ? "'" : "");
		if (names->expanded.len > MAX_NAME_BYTES)
			return BUILDER_FAIL(builder, "a name is longer than the limit of %d bytes",
			                    MAX_NAME_BYTES);
	}
	*text = buf_str(&names->expanded);
	return true;
}

/* Go's pprof tells callees of one name apart as "f [1/2]", but defines them all as "f". */
static struct str without_pprof_ordinal(struct str text)
{
	struct str rest = text;
	if (!str_chop(&rest, "]") || !is_digit(str_last(rest)))
		return text;
	rest.len -= str_span_back(rest, is_digit);
	if (!str_chop(&rest, "/"))
		return text;
	rest.len -= str_span_back(rest, is_digit);
	return str_chop(&rest, "[") && (rest.len == 0 || str_chop(&rest, " ")) ? rest : text;
}

static bool spelt_out(struct raw_names *names, struct builder *builder, enum name_kind kind,
                      struct str text, struct raw_name *name)
{
	*name = (struct raw_name){0};
	if (kind == FUNCTIONS) {
		if (!expand(names, builder, &text))
			return false;
		text = without_pprof_ordinal(text);
		if (!names->keeps_callers) {
			size_t callers = context_split(text).callers.len;
			text.len -= callers;
			name->lost_callers = callers > 0;
		}
	}
	name->id = builder_name(builder, text);
	return name->id != NONE;
}

bool raw_name_read(struct raw_names *names, struct builder *builder, enum name_kind kind,
                   struct str value, struct raw_name *name)
{
	uint64_t number = 0;
	value = str_trim(value);
	struct str text = value;
	if (!raw_take_number(&text, &number) && !take_hexadecimal_number(&text, &number))
		return spelt_out(names, builder, kind, value, name);
	if (names->sparse.len == MAX_NAMES)
		return BUILDER_FAIL(builder, "more numbered names than the limit of %d", MAX_NAMES);
	if (text.len > 0) {
		if (!spelt_out(names, builder, kind, str_trim(text), name))
			return false;
		*definition(names, kind, number) = *name;
		return true;
	}
	*name = *definition(names, kind, number);
	/* Old Valgrinds used numbers for files and objects that they never defined. */
	if (name->id == NONE && kind != FUNCTIONS)
		name->id = NAME_UNKNOWN;
	return name->id != NONE || undefined(builder, value);
}
