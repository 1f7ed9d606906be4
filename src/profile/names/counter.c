/*
 * How each compiler spells a counter. A number is a counter only in one of these spellings, since
 * sha256 and sha512 must stay two functions.
 */
#include "profile/counter.h"

#include "base/count.h"

/* A number in a name, and the text on each side of it. */
struct number {
	const struct counter_finder *finder;
	struct str name, before, digits, after;
};

/* A test is made at each number of a name, so none may search all of a long one. */
enum {
	MOST_SEARCHED = 512
};

static const char *const widths[] = {"8", "16", "32", "64", "128", "256", "384", "512", NULL};

static bool ends_name(const struct number *number)
{
	return number->after.len == 0;
}

static bool ends_word(const struct number *number)
{
	return !is_identifier(str_at(number->after, 0));
}

/* Two underscores begin the next word, as in sort__anon_5__struct_7. */
static bool ends_part(const struct number *number)
{
	return ends_word(number) || str_starts(number->after, "__");
}

static bool ends_position(const struct number *number)
{
	return number->before.len > 1 && !str_ends(number->before, "::") &&
	       (ends_name(number) || is_one_of(number->after.ptr[0], "})") ||
	        str_has(number->digits, "$"));
}

/* The runtime's own functions, such as caml_ba_get_2, have no module's name after the prefix. */
static bool is_ocaml(const struct number *number)
{
	struct str name = str_head(number->name, MOST_SEARCHED);
	if (str_eat(&name, "caml") || str_eat(&name, "_caml"))
		return is_upper(str_at(name, 0));
	/* perf demangles camlJob__run_12 to Job.run_12, which could be Java's. */
	return is_upper(name.ptr[0]) && str_has(name, ".") &&
	       (str_has(name, ".fun_") || str_has(name, ".anon_fn[") || number->finder->is_ocaml);
}

static bool ends_ocaml_name(const struct number *number)
{
	return (ends_name(number) || str_is(number->after, "_code")) && is_ocaml(number);
}

static bool ends_flambda2_name(const struct number *number)
{
	return str_is(number->after, "_code") && is_ocaml(number);
}

/* A local class's name follows, as in App$1Row. OCaml spells an operator's characters as $21. */
static bool ends_jvm_word(const struct number *number)
{
	return (ends_word(number) || is_upper(number->after.ptr[0])) && !is_ocaml(number);
}

static bool is_in_inner_class(const struct number *number)
{
	return is_one_of(str_at(number->after, 0), ".$:") &&
	       str_has(str_head(number->before, MOST_SEARCHED), "$");
}

/* Mangled, a D name has a length before each word, and a type straight after it. */
static bool is_mangled_d(const struct number *number)
{
	return str_starts(number->name, "_D") && is_digit(str_at(number->name, 2));
}

static bool ends_d_word(const struct number *number)
{
	return ends_word(number) || is_mangled_d(number);
}

static bool is_d_length(const struct number *number)
{
	return is_mangled_d(number) && str_starts(number->after, "_");
}

/* An Ada name begins with its unit's, and no subprogram has a hundred overloads. */
static bool is_ada_overload(const struct number *number)
{
	struct str path = str_head(number->before, number->before.len - strlen("__"));
	return is_lower(number->name.ptr[0]) && str_has(str_head(path, MOST_SEARCHED), "__") &&
	       str_span(number->digits, is_digit) <= 2 &&
	       (ends_part(number) || str_starts(number->after, "X"));
}

/* GNAT marks what it numbers as part of a body or a specification: geo__B852b___finalizer. */
static bool is_ada_serial(const struct number *number)
{
	struct number rest = {.after = str_skip(number->after, 1)};
	return is_one_of(str_at(number->after, 0), "bs") && ends_part(&rest);
}

/* Whether the text is proc__module_, with or without a u. */
static bool ends_in_nim_module(struct str text)
{
	str_chop(&text, "u");
	bool has_mark = str_chop(&text, "_");
	text.len -= str_span_back(text, is_alnum);
	return has_mark && str_chop(&text, "__") && text.len > 0;
}

/*
 * A listing's threshold hides Nim's start-up code, but not its files, or ids that are too many and
 * too large for a person to have chosen them.
 */
static bool is_nim_program(const struct names *names)
{
	enum {
		LARGE_DIGITS = 3,
		MANY = 3
	};
	size_t large_ids = 0;
	for (size_t i = 0; i < names->texts.len && large_ids < MANY; i++) {
		struct str name = names->texts.at[i];
		size_t digits = str_span_back(name, is_digit);
		large_ids += digits >= LARGE_DIGITS &&
		             !str_is_any(str_tail(name, digits), widths) &&
		             ends_in_nim_module(str_head(name, name.len - digits));
		if (str_ends(name, ".nim") || str_ends(name, ".nim.c") ||
		    str_starts(name, "NimMain"))
			return true;
	}
	return large_ids == MANY;
}

static bool follows_nim_module(const struct number *number)
{
	return ends_name(number) && ends_in_nim_module(number->before);
}

static bool is_nim_id(const struct number *number)
{
	if (str_starts(number->after, "(") &&
	    str_has(str_head(number->before, MOST_SEARCHED), "::"))
		return number->finder->is_nim;
	/* codec__read_u16 is likelier to be C or Ada. */
	return (follows_nim_module(number) || str_starts(number->after, "__")) &&
	       (!str_is_any(number->digits, widths) || number->finder->is_nim);
}

static bool is_old_nim_id(const struct number *number)
{
	return follows_nim_module(number) && number->finder->is_nim;
}

static bool is_cython(const struct number *number)
{
	return str_starts(number->name, "__pyx_");
}

/*
 * In __pyx_pf_3geo_5Shape_2area, each scope follows its length, and the function its counter. The
 * two cannot always be told apart, so a length is taken for a counter too.
 */
static bool begins_cython_word(const struct number *number)
{
	static const char *const kinds[] = {"__pyx_pw_", "__pyx_pf_", "__pyx_gb_", NULL};
	struct str rest = number->before;
	if (rest.len > MOST_SEARCHED)
		return false;
	if (str_eat(&rest, "__pyx_fuse_"))
		rest = str_skip(rest, str_find(rest, "__pyx_"));
	if (!str_starts_any(rest, kinds))
		return false;
	for (rest = str_skip(rest, strlen(kinds[0])); rest.len > 0;) {
		size_t digits = str_span(str_head(rest, 3), is_digit);
		int64_t length = 0;
		count_parse(str_head(rest, digits), &length);
		rest = str_skip(rest, digits + (size_t)length);
		if (digits == 0 || !str_eat(&rest, "_"))
			return false;
	}
	return true;
}

enum counter_kind {
	COUNTED,
	OPTIONAL,        /* one function may have no number */
	OPTIONAL_SUFFIX, /* and then it lacks the text before the number too */
	POSITION
};

#define TEXT(text)                                                                                 \
	{                                                                                          \
		text, sizeof(text) - 1                                                             \
	}

/* The first that fits is taken. In a shape, # is a decimal number and % a hexadecimal one. */
static const struct spelling {
	struct str before;
	const char *shape;
	bool (*fits)(const struct number *number);
	enum counter_kind kind;
} spellings[] = {
        {TEXT("#"), "#", ends_word, COUNTED},         /* {lambda(int)#3}, {closure#3} */
        {TEXT("$_"), "#", ends_word, COUNTED},        /* Clang: run()::$_3 */
        {TEXT("._omp_fn."), "#", ends_word, COUNTED}, /* OpenMP: [clone ._omp_fn.3] */
        {TEXT("."), "#", ends_name, OPTIONAL_SUFFIX}, /* GCC and LLVM: inner.12 */
        {TEXT(".func"), "#", ends_word, COUNTED},     /* Go: main.run.func3 */
        {TEXT(".gowrap"), "#", ends_word, COUNTED},
        {TEXT(".deferwrap"), "#", ends_word, COUNTED},
        {TEXT("_"), "#_#", ends_flambda2_name, COUNTED},  /* OCaml: camlJob__run_3_12_code */
        {TEXT("_"), "#", ends_ocaml_name, COUNTED},       /* camlJob.fun_410 */
        {TEXT("$3a"), "#$2c#$2d$2d#", is_ocaml, COUNTED}, /* the next, mangled */
        {TEXT(".ml:"), "#,#--#", is_ocaml, COUNTED},      /* anon_fn[job.ml:3,18--34] */
        {TEXT("__anon_"), "#", ends_part, COUNTED},       /* Zig: job.blend__anon_512 */
        {TEXT("__struct_"), "#", ends_part, COUNTED},
        {TEXT("__union_"), "#", ends_part, COUNTED},
        {TEXT("__enum_"), "#", ends_part, COUNTED},
        {TEXT("__opaque_"), "#", ends_part, COUNTED},
        {TEXT("_L"), "#_C#_#", ends_word, COUNTED}, /* D: __lambda_L8_C14_1 */
        {TEXT("_L"), "#_C#", ends_d_word, COUNTED},
        {TEXT("__lambda"), "#", ends_d_word, COUNTED}, /* older D: __lambda2 */
        {TEXT("__foreachbody"), "#", ends_d_word, COUNTED},
        {TEXT("__dgliteral"), "#", ends_d_word, COUNTED},
        {TEXT("__funcliteral"), "#", ends_d_word, COUNTED},
        {TEXT("__mixin"), "#", ends_d_word, COUNTED},
        {TEXT("__anonclass"), "#", ends_d_word, COUNTED},
        {TEXT("_u"), "#", is_nim_id, COUNTED},    /* Nim: tally__game_u3, tally_u0__game */
        {TEXT("_"), "#", is_old_nim_id, COUNTED}, /* tally__game_3 */
        {TEXT("__"), "#_#", is_ada_overload, OPTIONAL_SUFFIX}, /* Ada: geo__draw__scale__2_1 */
        {TEXT("__"), "#", is_ada_overload, OPTIONAL_SUFFIX},   /* geo__scale__2 */
        {TEXT("__B_"), "#", ends_part, COUNTED}, /* in a block or a loop: geo__B_5__step */
        {TEXT("__L_"), "#", ends_part, COUNTED},
        {TEXT("__B"), "#", is_ada_serial, COUNTED},
        {TEXT("__R"), "#", is_ada_serial, COUNTED},
        {TEXT("__T"), "#", is_ada_serial, COUNTED},
        {TEXT("_"), "#", begins_cython_word, OPTIONAL}, /* Cython: __pyx_pf_3geo_2area */
        {TEXT("generator"), "#", is_cython, OPTIONAL},
        {TEXT("lambda"), "#", is_cython, OPTIONAL},
        {TEXT("_scope_struct_"), "#", is_cython, OPTIONAL},
        {TEXT("$"), "#", ends_jvm_word, COUNTED},    /* the JVM: App$1.run, App.lambda$main$0 */
        {TEXT("$lambda-"), "#", ends_word, COUNTED}, /* Kotlin: AppKt.run$lambda-0 */
        {TEXT("SyntheticLambda"), "#", ends_word, COUNTED},  /* App$$ExternalSyntheticLambda0 */
        {TEXT("_closure"), "#", is_in_inner_class, COUNTED}, /* Groovy: App$_run_closure1.doCall */
        {TEXT("__"), "#", is_in_inner_class, COUNTED},       /* Clojure: app$run$fn__1234.invoke */
        {TEXT("$eval"), "#", is_in_inner_class, COUNTED},
        {TEXT(":"), "#$%", ends_position, POSITION}, /* PHP: class@anonymous/a.php:4$1a */
        {TEXT(":"), "#-#", ends_position, POSITION}, /* {closure:/a.php:3-5} */
        {TEXT(":"), "#", ends_position, POSITION},   /* Python: run /a.py:13, __init__:92 */
};

/* The 15 of 15__lambda_L8_C14, which can follow anything. */
static const struct spelling d_length = {TEXT(""), "#", is_d_length, COUNTED};

_Static_assert(LENGTH(spellings) <= 64, "each spelling has a bit");

struct counter_finder counter_finder_new(const struct names *names)
{
	struct counter_finder finder = {.is_nim = is_nim_program(names),
	                                .is_ocaml = names_find(names, STR("caml_start_program")) !=
	                                            NONE};
	for (size_t i = 0; i < LENGTH(spellings); i++) {
		struct str before = spellings[i].before;
		finder.by_last[(uint8_t)str_last(before)] |= (uint64_t)1 << i;
		if (before.len > 1)
			finder.by_second_last[(uint8_t)before.ptr[before.len - 2]] |= (uint64_t)1
			                                                              << i;
		for (size_t byte = 0; before.len == 1 && byte <= UINT8_MAX; byte++)
			finder.by_second_last[byte] |= (uint64_t)1 << i;
	}
	return finder;
}

/* How much of the text has that shape; or 0. */
static size_t shape_length(struct str text, const char *shape)
{
	size_t at = 0;
	for (; *shape != '\0'; shape++) {
		size_t step = *shape == '#'   ? str_span(str_skip(text, at), is_digit)
		              : *shape == '%' ? str_span(str_skip(text, at), is_hex)
		                              : str_at(text, at) == *shape;
		if (step == 0)
			return 0;
		at += step;
	}
	return at;
}

/* Whether the number after number->before is spelt so. Fills in the rest of *number. */
static bool is_spelt(const struct spelling *row, struct number *number)
{
	if (!str_equal(str_tail(number->before, row->before.len), row->before))
		return false;
	struct str rest = str_skip(number->name, number->before.len);
	number->digits = str_head(rest, shape_length(rest, row->shape));
	number->after = str_skip(rest, number->digits.len);
	return number->digits.len > 0 && row->fits(number);
}

static const struct spelling *find_spelling(uint64_t rows, struct number *number)
{
	for (const struct spelling *row = spellings; rows != 0; row++, rows >>= 1)
		if ((rows & 1) != 0 && is_spelt(row, number))
			return row;
	return is_spelt(&d_length, number) ? &d_length : NULL;
}

/* Where a path would begin in the text before a line number. */
static size_t path_start(struct str text)
{
	size_t at = str_find(text, "@anonymous");
	if (at != NOT_FOUND)
		return at + strlen("@anonymous");
	at = str_find_last_byte(text, '{');
	if (at != NOT_FOUND) {
		struct str inside = str_skip(text, at + 1);
		if (!str_eat(&inside, "closure:"))
			str_eat(&inside, "anonymous-class:");
		return text.len - inside.len;
	}
	/* A path may hold spaces, and so may the name before it. */
	size_t start = text.len;
	for (at = 0; at < text.len; at++) {
		if (text.ptr[at] != ' ')
			continue;
		start = at + 1 + (str_at(text, at + 1) == '(');
		if (str_at(text, start) == '/' || str_starts(str_skip(text, start + 1), ":\\"))
			break;
	}
	return start;
}

static int64_t eat_number(struct str *text)
{
	struct str digits = str_head(*text, str_span(str_head(*text, 9), is_digit));
	int64_t number = 0;
	count_parse(digits, &number);
	*text = str_skip(*text, digits.len);
	return number;
}

/* `text` is what lies between the last counter and this one's colon. */
static void read_position(struct str text, struct str digits, struct counter *counter)
{
	struct str path = str_skip(text, path_start(text));
	counter->path = str_has(path, "/") || str_has(path, ".") ? path : STR("");
	counter->from -= counter->path.len + strlen(":");
	counter->line = eat_number(&digits);
	counter->length = str_eat(&digits, "-") ? eat_number(&digits) - counter->line : 0;
}

/* PHP's require::/old/a.php is a position with no line. */
static bool is_included_file(struct str name, struct counter *counter)
{
	struct str path = name;
	if (!str_eat(&path, "require") && !str_eat(&path, "include"))
		return false;
	str_eat(&path, "_once");
	if (!(str_eat(&path, "::") || str_eat(&path, " ")) ||
	    !(str_has(path, "/") || str_has(path, "\\")))
		return false;
	*counter = (struct counter){.from = name.len - path.len,
	                            .digits = name.len,
	                            .to = name.len,
	                            .is_position = true,
	                            .path = path};
	return true;
}

bool counter_next(const struct counter_finder *finder, struct str name, struct counter *counter)
{
	size_t start = counter->to;
	if (start == 0 && is_included_file(name, counter))
		return true;
	for (size_t at = start; (at += strcspn(name.ptr + at, "0123456789")) < name.len; at++) {
		uint64_t rows = finder->by_last[(uint8_t)str_at(name, at - 1)] &
		                finder->by_second_last[(uint8_t)str_at(name, at - 2)];
		size_t digits = at;
		while (is_digit(name.ptr[at + 1]))
			at++;
		if (rows == 0 && name.ptr[at + 1] != '_') /* for speed: most numbers */
			continue;
		struct number number = {
		        .finder = finder, .name = name, .before = str_head(name, digits)};
		const struct spelling *row = find_spelling(rows, &number);
		if (row == NULL || digits - row->before.len < start)
			continue;
		*counter = (struct counter){
		        .from = row->kind == OPTIONAL_SUFFIX ? digits - row->before.len : digits,
		        .digits = digits,
		        .to = digits + number.digits.len,
		        .is_optional = row->kind == OPTIONAL || row->kind == OPTIONAL_SUFFIX,
		        .is_position = row->kind == POSITION};
		if (counter->is_position)
			read_position(str_slice(name, start, digits - 1), number.digits, counter);
		return true;
	}
	return false;
}
