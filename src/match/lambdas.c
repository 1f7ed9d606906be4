/*
 * Lambdas are numbered in order, so one more renumbers the rest, and an equal name then misleads.
 * Where a parent's set of numbers changed, its lambdas are pooled.
 */
#include "matcher.h"

enum {
	MAX_NESTING = 64
};

struct lambda {
	uint32_t symbol;
	uint32_t parent;
	size_t from, to; /* the number's place in the name */
};

struct census {
	struct arena *arena;
	VEC(struct lambda) lambdas; /* by symbol, and then by place */
	struct tuples parents;      /* a hash of the path before a lambda */
	struct tuples numbers;      /* parent and number */
	VEC(uint8_t) number_sides;
};

/* {lambda(int)#3} and {closure#3}; clang's $_3; OpenMP's outlined regions; Go's closures. */
static bool has_number_next(struct str before)
{
	return str_ends(before, "#") || str_ends(before, "$_") || str_ends(before, "._omp_fn.") ||
	       str_ends(before, ".func");
}

/* How much of the name can hold one: usually none of it. */
static size_t extent_of_lambdas(struct str name)
{
	if (str_find_byte(name, '$') != NOT_FOUND || str_find_byte(name, '.') != NOT_FOUND)
		return name.len;
	return str_find_byte(name, '#') != NOT_FOUND ? str_find_last_byte(name, '#') + 2 : 0;
}

static size_t add_lambda(struct census *census, struct lambda lambda, struct str name,
                         uint64_t path, const bool is_listed[SIDES])
{
	uint32_t number = 0;
	for (lambda.to = lambda.from; is_digit(str_at(name, lambda.to)); lambda.to++)
		number = number * 10 + (uint32_t)(name.ptr[lambda.to] - '0');
	if (is_identifier(str_at(name, lambda.to)))
		return lambda.to;
	lambda.parent = tuples_add(&census->parents,
	                           (const uint32_t[]){(uint32_t)path, (uint32_t)(path >> 32)});
	VEC_PUSH(census->arena, census->lambdas, lambda);
	uint32_t at = tuples_add(&census->numbers, (const uint32_t[]){lambda.parent, number});
	if (at == census->number_sides.len)
		VEC_PUSH(census->arena, census->number_sides, 0);
	census->number_sides.at[at] |= (uint8_t)(is_listed[BASE] << BASE | is_listed[CAND] << CAND);
	return lambda.to;
}

static bool ends_path(struct str rest)
{
	return is_one_of(rest.ptr[0], ",&*") ||
	       (rest.ptr[0] == ' ' && !str_starts(rest, " const::") && !str_starts(rest, " as "));
}

/* Keeps a hash of the path so far at each level of brackets, as lambdas appear in arguments too. */
static void find_lambdas(struct census *census, const struct matcher *matcher, uint32_t symbol)
{
	struct str name = symbol_name(matcher, symbol);
	struct str extent = str_head(name, extent_of_lambdas(name));
	if (extent.len == 0)
		return;
	uint64_t outer[MAX_NESTING] = {0};
	uint64_t path = 0;
	size_t depth = 0;
	for (size_t i = 0; i < extent.len; i++) {
		char c = name.ptr[i];
		if (is_lower(c) || c == ':' || c == '_') { /* most of any name */
			path = path * 33 + (unsigned char)c;
		} else if (is_digit(c) && has_number_next(str_head(name, i))) {
			bool is_braced = name.ptr[i - 1] == '#' && depth > 0;
			i = add_lambda(census, (struct lambda){symbol, .from = i}, name,
			               is_braced ? outer[(depth - 1) % MAX_NESTING] : path,
			               matcher->symbols.at[symbol].is_listed) -
			    1;
		} else if (c == '<' || c == '(' || c == '{' || c == '[') {
			outer[depth++ % MAX_NESTING] = path;
			path = 0;
		} else if (depth > 0 && (c == '>' || c == ')' || c == '}' || c == ']')) {
			/* In <Conn>::new, the type is the start of the path. */
			uint64_t before = outer[--depth % MAX_NESTING];
			path = before != 0 ? before : path;
		} else {
			path = !is_upper(c) && ends_path(str_skip(name, i))
			               ? 0
			               : hash_mix(path, (unsigned char)c);
		}
	}
}

/* By parent. A difference has no sides to tell by; there, what cancels exactly is pooled. */
static bool *find_renumbered(const struct census *census, bool is_difference)
{
	uint8_t *parent_sides = NEW(census->arena, uint8_t, census->parents.len);
	bool *is_renumbered = NEW(census->arena, bool, census->parents.len);
	for (uint32_t i = 0; i < census->number_sides.len; i++) {
		uint32_t parent = tuples_key(&census->numbers, i)[0];
		parent_sides[parent] |= census->number_sides.at[i];
		is_renumbered[parent] |= census->number_sides.at[i] != BOTH_SIDES;
	}
	for (size_t i = 0; i < census->parents.len; i++)
		is_renumbered[i] &= parent_sides[i] == BOTH_SIDES || is_difference;
	return is_renumbered;
}

void pool_renumbered_lambdas(struct matcher *matcher)
{
	struct arena arena = {0};
	struct census census = {&arena, .parents = {.arena = &arena, .width = 2},
	                        .numbers = {.arena = &arena, .width = 2}};
	for (uint32_t id = 0; id < matcher->symbols.len; id++)
		if (matcher->symbols.at[id].leader == id)
			find_lambdas(&census, matcher, id);
	const bool *is_renumbered = find_renumbered(&census, matcher->pair->is_difference);

	struct buckets buckets = buckets_new(matcher, &arena);
	struct buf pooled = {.arena = &arena};
	for (size_t i = 0, copied = 0; i < census.lambdas.len; i++) {
		const struct lambda *lambda = &census.lambdas.at[i];
		struct str name = symbol_name(matcher, lambda->symbol);
		if (is_renumbered[lambda->parent]) {
			buf_add(&pooled, str_slice(name, copied, lambda->from));
			buf_add_byte(&pooled, '*');
			copied = lambda->to;
		}
		if (copied > 0 &&
		    (i + 1 == census.lambdas.len || lambda[1].symbol != lambda->symbol)) {
			buf_add(&pooled, str_skip(name, copied));
			buckets_add(&buckets, buf_str(&pooled), lambda->symbol);
			copied = pooled.len = 0;
		}
	}
	for (uint32_t i = 0; i < buckets.first.len; i++)
		if (bucket_census(matcher, &buckets, i).net == 0)
			bucket_merge(matcher, &buckets, i, names_text(&buckets.keys, i));
	arena_free(&arena);
}
