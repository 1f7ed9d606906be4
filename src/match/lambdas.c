/*
 * Compilers number the lambdas of a function in order, so a new one renumbers those after it, and
 * an equal name then misleads: run::{closure#1} in the base may be run::{closure#2} now.
 *
 * A lambda's parent is the path before it, without generic arguments. If both sides have a parent,
 * but not with the same set of numbers, its lambdas cannot be paired. Their numbers are replaced by
 * a star, and the names that become equal are pooled, as run::{closure#*}. That goes for every name
 * that mentions one, such as sort<run::{closure#1}>.
 */
#include "matcher.h"
#include "profile/symbol.h"

/* Deeper brackets share the slots of outer ones, which can at worst confuse two parents. */
enum {
	MAX_NESTING = 64
};

/* One mention of a lambda in a name. */
struct lambda {
	uint32_t symbol;
	uint32_t parent;
	size_t from, to; /* the number's place in the name */
};

struct lambdas {
	struct matcher *matcher;
	VEC(struct lambda) mentions; /* by symbol, and then by place */
	struct tuples parents;       /* a hash of the path */
	struct tuples numbers;       /* parent and number */
	VEC(uint8_t) number_sides;   /* the profiles that list each of those */
};

/* {lambda(int)#3} and {closure#3}; clang's $_3; OpenMP's outlined regions; Go's closures. */
static bool has_number_next(struct str before)
{
	return str_ends(before, "#") || str_ends(before, "$_") || str_ends(before, "._omp_fn.") ||
	       str_ends(before, ".func");
}

/* How much of the name can hold a lambda's number: usually none of it. */
static size_t extent_of_lambdas(struct str name)
{
	size_t extent = 0;
	for (size_t at = 0; (at += strcspn(name.ptr + at, "#$.")) < name.len; at++) {
		size_t end = at + 1 + str_span(str_skip(name, at + 1), is_identifier);
		extent = is_digit(name.ptr[end - 1]) ? end : extent;
	}
	return extent;
}

/* Notes the lambda whose number begins at `from`, and returns where that ends. */
static size_t add_lambda(struct lambdas *lambdas, uint32_t symbol, size_t from, uint64_t path)
{
	struct matcher *matcher = lambdas->matcher;
	struct str name = symbol_name(matcher, symbol);
	struct lambda lambda = {.symbol = symbol, .from = from, .to = from};
	uint32_t number = 0;
	for (; is_digit(str_at(name, lambda.to)); lambda.to++)
		number = number * 10 + digit_value(name.ptr[lambda.to]);
	if (is_identifier(str_at(name, lambda.to)))
		return lambda.to;
	lambda.parent = tuples_add(&lambdas->parents,
	                           (const uint32_t[]){(uint32_t)path, (uint32_t)(path >> 32)});
	VEC_PUSH(&matcher->scratch, lambdas->mentions, lambda);
	uint32_t at = tuples_add(&lambdas->numbers, (const uint32_t[]){lambda.parent, number});
	if (at == lambdas->number_sides.len)
		VEC_PUSH(&matcher->scratch, lambdas->number_sides, 0);
	lambdas->number_sides.at[at] |= matcher->symbols.at[symbol].listed;
	return lambda.to;
}

static bool ends_path(struct str rest)
{
	char c = rest.ptr[0];
	return c == ',' || c == '&' || c == '*' ||
	       (c == ' ' && !str_starts(rest, " const::") && !str_starts(rest, " as "));
}

/* Lower case, underscores and colons, in as few tests as can be. */
static bool is_plain(char c)
{
	return (c >= '_' && c <= 'z') || c == ':';
}

/* Keeps a hash of the path so far at each level of brackets, as lambdas appear in arguments too. */
static void find_lambdas(struct lambdas *lambdas, uint32_t symbol, struct str name)
{
	uint64_t outer[MAX_NESTING] = {0};
	uint64_t path = 0;
	size_t depth = 0;
	for (size_t at = 0; at < name.len; at++) {
		/* Most of any name. The NUL that follows it ends the loop. */
		for (; is_plain(name.ptr[at]); at++)
			path = path * 33 + (unsigned char)name.ptr[at];
		if (at >= name.len)
			break;
		char c = name.ptr[at];
		enum bracket bracket = symbol_bracket(name, at);
		if (bracket == BRACKET_OPEN) {
			outer[depth++ % MAX_NESTING] = path;
			path = 0;
		} else if (bracket == BRACKET_CLOSE && depth > 0) {
			/* In <Conn>::new, the type is the start of the path. */
			uint64_t before = outer[--depth % MAX_NESTING];
			path = before != 0 ? before : path;
		} else if (is_digit(c) && has_number_next(str_head(name, at))) {
			bool is_braced = name.ptr[at - 1] == '#' && depth > 0;
			uint64_t parent = is_braced ? outer[(depth - 1) % MAX_NESTING] : path;
			at = add_lambda(lambdas, symbol, at, parent) - 1;
		} else {
			path = ends_path(str_skip(name, at)) ? 0 : hash_mix(path, (unsigned char)c);
		}
	}
}

/* By parent. In a difference, no number is listed on both sides, so every parent is suspect. */
static bool *find_renumbered(const struct lambdas *lambdas)
{
	struct matcher *matcher = lambdas->matcher;
	uint8_t *parent_sides = NEW(&matcher->scratch, uint8_t, lambdas->parents.len);
	bool *is_renumbered = NEW(&matcher->scratch, bool, lambdas->parents.len);
	for (uint32_t i = 0; i < lambdas->number_sides.len; i++) {
		uint32_t parent = tuples_key(&lambdas->numbers, i)[0];
		parent_sides[parent] |= lambdas->number_sides.at[i];
		is_renumbered[parent] |= lambdas->number_sides.at[i] != BOTH_SIDES;
	}
	for (size_t i = 0; i < lambdas->parents.len; i++)
		is_renumbered[i] &= parent_sides[i] == matcher->profiled;
	return is_renumbered;
}

void pool_renumbered_lambdas(struct matcher *matcher)
{
	step_begin(matcher);
	struct lambdas lambdas = {.matcher = matcher,
	                          .parents = {.arena = &matcher->scratch, .width = 2},
	                          .numbers = {.arena = &matcher->scratch, .width = 2}};
	for (uint32_t id = 0; id < matcher->symbols.len; id++) {
		struct str name = symbol_name(matcher, id);
		name.len = extent_of_lambdas(name);
		if (name.len > 0 && matcher->symbols.at[id].merged_into == id)
			find_lambdas(&lambdas, id, name);
	}
	const bool *is_renumbered = find_renumbered(&lambdas);

	struct buf *starred = &matcher->key;
	for (size_t i = 0, copied = 0; i < lambdas.mentions.len; i++) {
		const struct lambda *lambda = &lambdas.mentions.at[i];
		struct str name = symbol_name(matcher, lambda->symbol);
		if (is_renumbered[lambda->parent]) {
			buf_add(starred, str_slice(name, copied, lambda->from));
			buf_add_byte(starred, '*');
			copied = lambda->to;
		}
		bool is_last = i + 1 == lambdas.mentions.len || lambda[1].symbol != lambda->symbol;
		if (copied > 0 && is_last) {
			buf_add(starred, str_skip(name, copied));
			bucket_add(matcher, buf_str(starred), lambda->symbol);
			copied = starred->len = 0;
		}
	}
	for (uint32_t i = 0; i < matcher->buckets.len; i++)
		if (matcher->buckets.at[i].net == 0)
			bucket_merge(matcher, i, NULL);
}
