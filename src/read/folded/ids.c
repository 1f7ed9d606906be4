/* Each rule is for one profiler, and narrow: two functions with one name hide each other. */
#include "ids.h"

#include "syntax.h"

static bool is_thread_id_part(char c)
{
	return is_any_hex(c) || c == ':';
}

struct str without_austin_ids(struct str stack, struct buf *store)
{
	struct str rest = stack;
	if (!str_eat(&rest, "P") || !str_all(str_next_field(&rest, ';'), is_digit))
		return stack;
	struct str thread = str_trim(str_next_field(&rest, ';'));
	if (!str_eat(&thread, "T") || !str_all(thread, is_thread_id_part))
		return stack;
	buf_set(store, STR("process;thread;"));
	buf_add(store, rest);
	return buf_str(store);
}

/* py-spy's process 123:"python a.py", thread (0x7F12) and thread (123): MainThread. */
static bool drop_py_spy_id(struct str *text, struct buf *store)
{
	if (folded_starts_command(*text)) {
		/* A command line holds paths and descriptors that vary too. */
		*text = STR("process");
		return true;
	}
	struct str rest = *text;
	if (!str_eat(&rest, "thread ("))
		return false;
	struct str id = str_next_field(&rest, ')');
	if (!is_address(id) && !str_all(id, is_digit))
		return false;
	buf_set(store, STR("thread"));
	buf_add(store, rest);
	*text = buf_str(store);
	return true;
}

/* async-profiler's [main tid=123] and [tid=123]. */
static bool drop_java_thread_id(struct str *text, struct buf *store)
{
	struct str rest = *text;
	if (!str_eat(&rest, "[") || !str_chop(&rest, "]") || !chop_number(&rest, "tid=", is_digit))
		return false;
	buf_set(store, STR("["));
	buf_add(store, rest.len > 0 ? str_trim(rest) : STR("thread"));
	buf_add_byte(store, ']');
	*text = buf_str(store);
	return true;
}

/* tracing-flame's ThreadId(1) and ThreadId(1)-main. */
static bool drop_rust_thread_id(struct str *text, struct buf *store)
{
	struct str rest = *text;
	if (!str_eat(&rest, "ThreadId(") || !str_all(str_next_field(&rest, ')'), is_digit))
		return false;
	buf_set(store, str_eat(&rest, "-") && rest.len > 0 ? STR("thread: ") : STR("thread"));
	buf_add(store, rest);
	*text = buf_str(store);
	return true;
}

/* CPython's tid:301, and an old Austin's Thread 55b0ef6d4710. */
static bool is_only_a_thread_id(struct str text)
{
	if (str_eat(&text, "tid:"))
		return str_all(text, is_digit);
	return str_eat(&text, "Thread ") && text.len >= SHORTEST_ADDRESS && str_all(text, is_hex);
}

bool drop_task_id(struct str *text, bool is_root, struct buf *store)
{
	if (is_root && is_only_a_thread_id(*text)) {
		*text = STR("thread");
		return true;
	}
	return (is_root && drop_rust_thread_id(text, store)) || drop_py_spy_id(text, store) ||
	       drop_java_thread_id(text, store);
}

/* comm-123/456, comm-?/456 and comm-123, and :123 for a thread whose name perf missed. */
struct str without_perf_ids(struct str text)
{
	enum {
		SHORTEST_LONE_ID = 3 /* digits: fewer are likelier a name's own, as in worker-12 */
	};
	struct str rest = text;
	if (chop_number(&rest, "/", is_digit)) {
		if (str_chop(&rest, "-?") || chop_number(&rest, "-", is_digit))
			text = rest;
	} else if (str_span_back(rest, is_digit) >= SHORTEST_LONE_ID) {
		chop_number(&text, "-", is_digit);
	}
	rest = text;
	return chop_number(&rest, ":", is_digit) && rest.len == 0 ? STR("thread") : text;
}

/* Where a number that follows one of `separators` ends; or 0. It may be 12 or 0x1f. */
static size_t separated_number_length(struct str text, const char *separators)
{
	if (!is_one_of(str_at(text, 0), separators) || !is_digit(str_at(text, 1)))
		return 0;
	return str_starts(str_skip(text, 1), "0x") ? 3 + str_span(str_skip(text, 3), is_any_hex)
	                                           : 1 + str_span(str_skip(text, 1), is_digit);
}

/* Whether the text ends in a generated class's name, to which the JVM appends a count. */
static bool is_counted_class(struct str text)
{
	if (str_chop(&text, "$Proxy"))
		return !is_identifier(str_last(text)); /* Net$Proxy4 is somebody's nested class */
	return str_ends(text, "jdk.proxy") || str_ends(text, "jdk/proxy") ||
	       str_ends(text, "GeneratedMethodAccessor") || str_ends(text, "ConstructorAccessor");
}

/* LambdaForm$MH, LambdaForm$DMH, LambdaForm$BMH and so on. */
static bool is_lambda_form(struct str text)
{
	return str_ends(str_head(text, text.len - str_span_back(text, is_alpha)), "LambdaForm$");
}

/* The length of the id that `after` begins with, or 0. `before` has lost its own ids. */
static size_t id_length(struct str before, struct str after)
{
	enum {
		SHORTEST_HASH = 5 /* digits: fewer are the lambda's own number */
	};
	size_t number = separated_number_length(after, "$/.+-_");
	/* A$$Lambda$12/1831932724.run, and LambdaForm$DMH/603742814.invoke. */
	if (number > 0 && (str_ends(before, "$$Lambda") || is_lambda_form(before)))
		return number;
	/* A class named for its method ends in a hash: A$$Lambda$lambda$bind$1$1840021177. */
	if (number > SHORTEST_HASH && str_has(before, "$$Lambda$"))
		return number;
	/* Any hidden class has its address, as in A/0x0000000800c01000.run. */
	if (number >= 3 + SHORTEST_ADDRESS && is_one_of(after.ptr[0], "/.") &&
	    after.ptr[2] == 'x' && is_identifier(str_last(before)))
		return number;
	/* perf's [perf-4410.map] and [jitted-4410-17.so], for code that was compiled on the fly. */
	if (number > 0 && ((str_is(before, "[perf") && str_is(str_skip(after, number), ".map]")) ||
	                   str_is(before, "[jitted")))
		return number;
	if (is_digit(after.ptr[0]) && is_counted_class(before))
		return str_span(after, is_digit);
	/* Libraries that make subclasses, as in A$$EnhancerByCGLIB$$9f2c41d0.run. */
	bool is_random = str_ends(before, "CGLIB$$") || str_ends(before, "$MockitoMock$") ||
	                 str_ends(before, "$ByteBuddy$");
	return is_random ? str_span(after, is_alnum) : 0;
}

static bool may_have_generated_id(struct str text)
{
	return str_find_byte(text, '$') != NOT_FOUND || str_starts(text, "[") ||
	       str_has(text, "0x") || str_has(text, "Accessor");
}

struct str without_generated_ids(struct str text, struct buf *store)
{
	if (!may_have_generated_id(text))
		return text;
	buf_set(store, STR(""));
	while (text.len > 0) {
		size_t id = id_length(buf_str(store), text);
		if (id == 0)
			buf_add_byte(store, text.ptr[0]);
		text = str_skip(text, id > 0 ? id : 1);
	}
	return buf_str(store);
}
