/*
 * Lambdas are numbered in order, so one more renumbers the rest, and an equal name then misleads.
 * Where a parent's set of numbers changed, its lambdas are pooled.
 */
#include "matcher.h"

enum {
	MAX_NESTING = 64
};

struct lambda {
	uint32_t parent[2]; /* a hash of the path before it */
	uint32_t number;
	size_t from, to; /* the number's place in the name */
};

typedef VEC(struct lambda) lambda_list;

/* {lambda(int)#3} and {closure#3}; clang's $_3; OpenMP's outlined regions; Go's closures. */
static bool has_number_next(struct str before)
{
	return str_ends(before, "#") || str_ends(before, "$_") || str_ends(before, "._omp_fn.") ||
	       str_ends(before, ".func");
}

static bool may_have_lambda(struct str name)
{
	return str_find_byte(name, '#') != NOT_FOUND || str_find_byte(name, '$') != NOT_FOUND ||
	       str_find_byte(name, '.') != NOT_FOUND;
}

/* Keeps a hash of the path so far at each level of brackets, as lambdas appear in arguments too. */
static void find_lambdas(struct arena *arena, struct str name, lambda_list *lambdas)
{
	uint64_t paths[MAX_NESTING] = {0};
	size_t depth = 0;
	lambdas->len = 0;
	if (!may_have_lambda(name))
		return;
	for (size_t i = 0; i < name.len; i++) {
		char c = name.ptr[i];
		uint64_t *path = &paths[depth % MAX_NESTING];
		if (is_digit(c) && has_number_next(str_head(name, i))) {
			bool is_braced = name.ptr[i - 1] == '#' && depth > 0;
			uint64_t parent = paths[(depth - is_braced) % MAX_NESTING];
			struct lambda lambda = {
			        {(uint32_t)parent, (uint32_t)(parent >> 32)}, 0, i, i};
			for (; is_digit(str_at(name, lambda.to)); lambda.to++)
				lambda.number =
				        lambda.number * 10 + (uint32_t)(name.ptr[lambda.to] - '0');
			if (!is_identifier(str_at(name, lambda.to)))
				VEC_PUSH(arena, *lambdas, lambda);
			i = lambda.to - 1;
		} else if (c == '<' || c == '(' || c == '{' || c == '[') {
			paths[++depth % MAX_NESTING] = 0;
		} else if (c == '>' || c == ')' || c == '}' || c == ']') {
			/* In <Conn>::new, the type is part of the path. */
			depth -= depth > 0;
			if (paths[depth % MAX_NESTING] == 0)
				paths[depth % MAX_NESTING] = *path;
		} else if (c == ',' || c == '&' || c == '*' ||
		           (c == ' ' && !str_starts(str_skip(name, i), " const::") &&
		            !str_starts(str_skip(name, i), " as "))) {
			*path = 0;
		} else {
			*path = *path * 0x100000001b3U + (unsigned char)c;
		}
	}
}

struct census {
	struct tuples numbers; /* parent and number */
	VEC(uint8_t) number_sides;
	struct tuples parents;
	bool *is_renumbered; /* by parent */
};

static void take_census(struct matcher *matcher, struct arena *arena, struct census *census)
{
	lambda_list lambdas = {0};
	for (uint32_t id = 0; id < matcher->symbols.len; id++) {
		const bool *is_listed = matcher->symbols.at[id].is_listed;
		find_lambdas(arena, symbol_name(matcher, id), &lambdas);
		for (size_t i = 0; i < lambdas.len; i++) {
			const struct lambda *lambda = &lambdas.at[i];
			const uint32_t key[] = {tuples_add(&census->parents, lambda->parent),
			                        lambda->number};
			uint32_t at = tuples_add(&census->numbers, key);
			if (at == census->number_sides.len)
				VEC_PUSH(arena, census->number_sides, 0);
			census->number_sides.at[at] |=
			        (uint8_t)(is_listed[BASE] | is_listed[CAND] << 1);
		}
	}
	uint8_t *parent_sides = NEW(arena, uint8_t, census->parents.len);
	census->is_renumbered = NEW(arena, bool, census->parents.len);
	for (uint32_t i = 0; i < census->numbers.len; i++) {
		uint32_t parent = tuples_key(&census->numbers, i)[0];
		parent_sides[parent] |= census->number_sides.at[i];
		census->is_renumbered[parent] |= census->number_sides.at[i] != 3;
	}
	/* A difference has no sides to tell by; what cancels exactly is pooled there. */
	for (size_t i = 0; i < census->parents.len; i++)
		census->is_renumbered[i] &= parent_sides[i] == 3 || matcher->pair->is_difference;
}

void pool_renumbered_lambdas(struct matcher *matcher)
{
	struct arena arena = {0};
	struct census census = {.numbers = {.arena = &arena, .width = 2},
	                        .parents = {.arena = &arena, .width = 2}};
	take_census(matcher, &arena, &census);
	struct buckets buckets = buckets_new(matcher, &arena);
	struct buf pooled = {.arena = &arena};
	lambda_list lambdas = {0};
	for (uint32_t id = 0; id < matcher->symbols.len; id++) {
		struct str name = symbol_name(matcher, id);
		find_lambdas(&arena, name, &lambdas);
		size_t copied = pooled.len = 0;
		for (size_t i = 0; i < lambdas.len; i++) {
			if (!census.is_renumbered[tuples_find(&census.parents,
			                                      lambdas.at[i].parent)])
				continue;
			buf_add(&pooled, str_slice(name, copied, lambdas.at[i].from));
			buf_add_byte(&pooled, '*');
			copied = lambdas.at[i].to;
		}
		if (copied > 0) {
			buf_add(&pooled, str_skip(name, copied));
			buckets_add(&buckets, buf_str(&pooled), id);
		}
	}
	for (uint32_t i = 0; i < buckets.first.len; i++)
		if (bucket_census(matcher, &buckets, i).net == 0)
			bucket_merge(matcher, &buckets, i, names_text(&buckets.keys, i));
	arena_free(&arena);
}
