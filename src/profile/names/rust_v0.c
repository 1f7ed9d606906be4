/*
 * Demangles Rust's v0 symbols, by the grammar in the rustc book. Such a symbol holds its crates'
 * hashes, and refers to its own earlier parts by their byte offsets, which shift when a hash is a
 * digit shorter. So only the demangled name is stable. It is spelt as Valgrind spells it, so that a
 * profile made with --demangle=no matches one made without.
 *
 * This is a recursive descent that prints as it reads; the first error makes every later read fail.
 * Back-references let a short symbol loop, or stand for a name of exponential length. So all
 * recursion goes through descend(), which limits the depth, and all work is paid for from a budget
 * in proportion to the symbol's length.
 */
#include "rust_v0.h"

#include <inttypes.h>

enum {
	MAX_DEPTH = 512,
	BUDGET_PER_BYTE = 256
};

struct demangler {
	struct str text; /* after the _R, which is where offsets count from */
	size_t at;
	struct buf *out;
	uint64_t budget;    /* of bytes to read or write */
	uint64_t lifetimes; /* how many the enclosing for<...> have bound */
	size_t depth;
	bool is_silent; /* within a part that the name leaves out */
	bool has_failed;
};

typedef void production(struct demangler *d);

static production value_path, type_path, type, constant;

static void require(struct demangler *d, bool condition)
{
	d->has_failed |= !condition;
}

static bool spend(struct demangler *d, uint64_t amount)
{
	require(d, amount <= d->budget);
	d->budget -= d->has_failed ? 0 : amount;
	return !d->has_failed;
}

static char peek(const struct demangler *d)
{
	return str_at(d->text, d->has_failed ? d->text.len : d->at);
}

static char next(struct demangler *d)
{
	char c = peek(d);
	require(d, c != '\0');
	d->at += spend(d, 1);
	return c;
}

static bool eat(struct demangler *d, char c)
{
	return peek(d) == c && next(d) == c;
}

static void print_str(struct demangler *d, struct str text)
{
	if (spend(d, text.len) && !d->is_silent)
		buf_add(d->out, text);
}

static void print(struct demangler *d, const char *text)
{
	print_str(d, str_from(text));
}

static void print_number(struct demangler *d, uint64_t number)
{
	if (spend(d, 1) && !d->is_silent)
		buf_printf(d->out, "%" PRIu64, number);
}

/* "_" is 0, and digits before the "_" are one less than the number. */
static uint64_t base62(struct demangler *d)
{
	if (eat(d, '_'))
		return 0;
	uint64_t number = 0;
	while (!d->has_failed && !eat(d, '_')) {
		char c = next(d);
		uint64_t digit = (uint64_t)(is_digit(c)   ? c - '0'
		                            : is_lower(c) ? c - 'a' + 10
		                                          : c - 'A' + 36);
		require(d, is_alnum(c));
		number = number * 62 + digit; /* only a hash is long enough to wrap */
	}
	return number + 1;
}

static uint64_t tagged_number(struct demangler *d, char tag)
{
	return eat(d, tag) ? base62(d) + 1 : 0;
}

struct identifier {
	struct str text;
	bool is_punycode;
};

static struct identifier read_identifier(struct demangler *d)
{
	struct identifier name = {.is_punycode = eat(d, 'u')};
	uint64_t size = 0;
	require(d, is_digit(peek(d)));
	if (!eat(d, '0'))
		while (is_digit(peek(d)) && size <= d->text.len)
			size = size * 10 + digit_value(next(d));
	eat(d, '_');
	require(d, size <= d->text.len - d->at);
	name.text = str_head(str_skip(d->text, d->at), d->has_failed ? 0 : (size_t)size);
	d->at += name.text.len;
	return name;
}

static void print_identifier(struct demangler *d, struct identifier name)
{
	if (!name.is_punycode)
		print_str(d, name.text);
	else if (spend(d, name.text.len) && !d->is_silent)
		require(d, punycode_decode(name.text, d->out));
}

/* Reads one production, which a back-reference may stand for. */
/* NOLINTNEXTLINE(misc-no-recursion): this is where the depth is limited. */
static void descend(struct demangler *d, production *read)
{
	require(d, d->depth < MAX_DEPTH);
	if (d->has_failed)
		return;
	d->depth++;
	size_t start = d->at;
	if (eat(d, 'B')) {
		uint64_t target = base62(d);
		size_t after = d->at;
		require(d, target < start);
		if (!d->has_failed && !d->is_silent) {
			d->at = (size_t)target;
			descend(d, read);
			d->at = after;
		}
	} else {
		read(d);
	}
	d->depth--;
}

/* Reads up to the E that ends a list, and returns the number of items. */
static size_t list(struct demangler *d, production *item, const char *separator)
{
	size_t count = 0;
	for (; !d->has_failed && !eat(d, 'E'); count++) {
		print(d, count > 0 ? separator : "");
		descend(d, item);
	}
	return count;
}

static void tuple(struct demangler *d, production *item)
{
	print(d, "(");
	print(d, list(d, item, ", ") == 1 ? ",)" : ")");
}

static void skip_path(struct demangler *d)
{
	bool was_silent = d->is_silent;
	d->is_silent = true;
	descend(d, type_path);
	d->is_silent = was_silent;
}

/* 1 is the lifetime that was bound last, and 0 one that was erased. */
static void print_lifetime(struct demangler *d, uint64_t index)
{
	require(d, index <= d->lifetimes || d->is_silent);
	uint64_t rank = d->lifetimes - index;
	if (index > 0 && rank < 26) {
		print(d, (const char[]){'\'', (char)('a' + rank), '\0'});
		return;
	}
	print(d, "'_");
	if (index > 0)
		print_number(d, rank);
}

static void binder(struct demangler *d)
{
	uint64_t count = tagged_number(d, 'G');
	for (uint64_t i = 0; i < count && !d->has_failed; i++) {
		print(d, i == 0 ? "for<" : ", ");
		d->lifetimes++;
		print_lifetime(d, 1);
	}
	print(d, count > 0 ? "> " : "");
}

static void generic_argument(struct demangler *d)
{
	if (eat(d, 'L'))
		print_lifetime(d, base62(d));
	else
		descend(d, eat(d, 'K') ? constant : type);
}

/* A namespace in upper case is for what has no name in the source, such as a closure. */
static void nested_path(struct demangler *d, production *parent)
{
	char space = next(d);
	require(d, is_alpha(space));
	descend(d, parent);
	uint64_t number = tagged_number(d, 's');
	struct identifier name = read_identifier(d);
	if (is_lower(space)) {
		print(d, name.text.len > 0 ? "::" : "");
		print_identifier(d, name);
		return;
	}
	print(d, "::{");
	print(d, space == 'C' ? "closure" : space == 'S' ? "shim" : (const char[]){space, '\0'});
	print(d, name.text.len > 0 ? ":" : "");
	print_identifier(d, name);
	print(d, "#");
	print_number(d, number);
	print(d, "}");
}

/* <Type> or <Type as Trait>. Where the impl block stands is left out. */
static void impl_path(struct demangler *d, char tag)
{
	if (tag != 'Y') {
		tagged_number(d, 's');
		skip_path(d);
	}
	print(d, "<");
	descend(d, type);
	if (tag != 'M') {
		print(d, " as ");
		descend(d, type_path);
	}
	print(d, ">");
}

static void path(struct demangler *d, production *parent, const char *before_arguments)
{
	char tag = next(d);
	if (tag == 'C') {
		tagged_number(d, 's');
		print_identifier(d, read_identifier(d));
	} else if (tag == 'N') {
		nested_path(d, parent);
	} else if (tag == 'I') {
		descend(d, parent);
		print(d, before_arguments);
		list(d, generic_argument, ", ");
		print(d, ">");
	} else {
		require(d, is_one_of(tag, "MXY"));
		impl_path(d, tag);
	}
}

static void value_path(struct demangler *d)
{
	path(d, value_path, "::<");
}

static void type_path(struct demangler *d)
{
	path(d, type_path, "<");
}

static void function_type(struct demangler *d)
{
	uint64_t outer = d->lifetimes;
	binder(d);
	print(d, eat(d, 'U') ? "unsafe " : "");
	if (eat(d, 'K')) {
		print(d, "extern \"");
		for (struct str abi = eat(d, 'C') ? STR("C") : read_identifier(d).text;
		     abi.len > 0;) {
			print_str(d, str_next_field(&abi, '_'));
			print(d, abi.len > 0 ? "-" : "");
		}
		print(d, "\" ");
	}
	print(d, "fn(");
	list(d, type, ", ");
	print(d, ")");
	if (!eat(d, 'u')) {
		print(d, " -> ");
		descend(d, type);
	}
	d->lifetimes = outer;
}

/* Associated types join the trait's own arguments, as in Fn<(u8,), Output = u8>. */
static void trait_bound(struct demangler *d)
{
	descend(d, type_path);
	while (eat(d, 'p')) {
		bool has_arguments = !d->is_silent && str_last(buf_str(d->out)) == '>';
		d->out->len -= has_arguments;
		print(d, has_arguments ? ", " : "<");
		print_identifier(d, read_identifier(d));
		print(d, " = ");
		descend(d, eat(d, 'K') ? constant : type);
		print(d, ">");
	}
}

static void dynamic_type(struct demangler *d)
{
	uint64_t outer = d->lifetimes;
	print(d, "dyn ");
	binder(d);
	/* No list(): a back-reference here stands for the trait alone, without what follows it. */
	for (bool is_first = true; !d->has_failed && !eat(d, 'E'); is_first = false) {
		print(d, is_first ? "" : " + ");
		trait_bound(d);
	}
	d->lifetimes = outer;
	require(d, eat(d, 'L'));
	uint64_t lifetime = base62(d);
	if (lifetime != 0) {
		print(d, " + ");
		print_lifetime(d, lifetime);
	}
}

static void reference_type(struct demangler *d, bool is_mutable)
{
	print(d, "&");
	uint64_t lifetime = eat(d, 'L') ? base62(d) : 0;
	if (lifetime != 0) {
		print_lifetime(d, lifetime);
		print(d, " ");
	}
	print(d, is_mutable ? "mut " : "");
	descend(d, type);
}

static void type(struct demangler *d)
{
	/* By letter, from a to z. */
	static const char *const basic[26] = {"i8",   "bool",  "char",  "f64", "str", "f32", NULL,
	                                      "u8",   "isize", "usize", NULL,  "i32", "u32", "i128",
	                                      "u128", "_",     NULL,    NULL,  "i16", "u16", "()",
	                                      "...",  NULL,    "i64",   "u64", "!"};
	char tag = peek(d);
	if (is_lower(tag) && basic[tag - 'a'] != NULL) {
		next(d);
		print(d, basic[tag - 'a']);
	} else if (eat(d, 'R') || eat(d, 'Q')) {
		reference_type(d, tag == 'Q');
	} else if (eat(d, 'P') || eat(d, 'O')) {
		print(d, tag == 'P' ? "*const " : "*mut ");
		descend(d, type);
	} else if (eat(d, 'A') || eat(d, 'S')) {
		print(d, "[");
		descend(d, type);
		if (tag == 'A') {
			print(d, "; ");
			descend(d, constant);
		}
		print(d, "]");
	} else if (eat(d, 'T')) {
		tuple(d, type);
	} else if (eat(d, 'F')) {
		function_type(d);
	} else if (eat(d, 'D')) {
		dynamic_type(d);
	} else {
		type_path(d);
	}
}

static void print_character(struct demangler *d, uint64_t code, struct str digits)
{
	print(d, "'");
	if (code == '\t' || code == '\r' || code == '\n') {
		print(d, code == '\t' ? "\\t" : code == '\r' ? "\\r" : "\\n");
	} else if (code > ' ' && code < '~') {
		print(d, (const char[]){(char)code, '\0'});
	} else {
		print(d, "\\u{");
		print_str(d, digits);
		print(d, "}");
	}
	print(d, "'");
}

/* Those of stable Rust: an integer, a bool or a char. */
static void constant(struct demangler *d)
{
	char tag = next(d);
	if (tag == 'p') {
		print(d, "_");
		return;
	}
	require(d, is_one_of(tag, "aslxnihtmyojbc"));
	print(d, is_one_of(tag, "aslxni") && eat(d, 'n') ? "-" : "");
	size_t start = d->at;
	uint64_t value = 0;
	while (is_hex(peek(d)))
		value = value << 4 | digit_value(next(d));
	struct str digits = str_slice(d->text, start, d->at);
	require(d, digits.len > 0 && eat(d, '_'));
	if (tag == 'b') {
		require(d, digits.len == 1 && value <= 1);
		print(d, value == 1 ? "true" : "false");
	} else if (tag == 'c') {
		require(d, digits.len <= 6);
		print_character(d, value, digits);
	} else if (digits.len > 16) {
		print(d, "0x");
		print_str(d, digits);
	} else {
		print_number(d, value);
	}
}

bool rust_v0_demangle(struct str symbol, struct buf *out)
{
	if (!str_eat(&symbol, "_R") && !str_eat(&symbol, "__R"))
		return false;
	/* Valgrind drops whatever the compiler added after a dot. */
	struct demangler d = {.text = str_next_field(&symbol, '.'), .out = out};
	d.budget = (uint64_t)d.text.len * BUDGET_PER_BYTE;
	size_t before = out->len;
	require(&d, str_all(d.text, is_identifier));
	descend(&d, value_path);
	if (peek(&d) != '\0')
		skip_path(&d); /* the crate that instantiated a generic */
	return !d.has_failed && d.at == d.text.len && out->len > before;
}
