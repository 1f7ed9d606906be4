/*
 * Takes off a frame's text what samplers add to it: ids of processes and threads, addresses,
 * offsets and line numbers. Left on, they would make one function a new one in every run. What
 * compilers add is left for symbol/, as in any other format.
 */
#include "labels.h"

enum {
	SHORTEST_ADDRESS = 8 /* digits, where no 0x marks it */
};

static bool is_any_hex(char c)
{
	return digit_value(c) < 16;
}

/* Drops a marker and the digits after it from the end; on false, *text is untouched. */
static bool chop_number(struct str *text, const char *marker, bool (*is_its_digit)(char))
{
	struct str rest = str_head(*text, text->len - str_span_back(*text, is_its_digit));
	if (rest.len == text->len || !str_chop(&rest, marker))
		return false;
	*text = rest;
	return true;
}

static bool is_address(struct str text)
{
	return str_eat(&text, "0x") && str_all(text, is_any_hex);
}

/* py-spy's process 123:"python a.py", thread (0x7F12) and thread (123): MainThread. */
static bool drop_py_spy_id(struct str *text, struct buf *store)
{
	struct str rest = *text;
	if (str_eat(&rest, "process ") &&
	    str_starts(str_skip(rest, str_span(rest, is_digit)), ":\"")) {
		*text = STR(
		        "process"); /* a command line holds paths and descriptors that vary too */
		return true;
	}
	rest = *text;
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

/* perf's comm-123/456, comm-?/456 and comm-123, and :123 for a thread whose name it missed. */
static struct str without_perf_ids(struct str text)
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

/* Austin's Thread 55b0ef6d4710. */
static bool is_thread_by_address(struct str text)
{
	return str_eat(&text, "Thread ") && text.len >= SHORTEST_ADDRESS && str_all(text, is_hex);
}

bool frame_is_line_number(struct str text)
{
	return str_eat(&text, "L") && str_all(text, is_digit);
}

/* f+0x1a, and the f<00000000000014c7> of gperftools' pprof. */
static struct str without_offset(struct str text)
{
	struct str rest = text;
	size_t digits = str_chop(&rest, ">") ? str_span_back(rest, is_hex) : 0;
	/* A template's argument has no leading zero. */
	if (digits >= SHORTEST_ADDRESS && str_starts(str_tail(rest, digits + 1), "<0"))
		return str_head(rest, rest.len - digits - 1);
	chop_number(&text, "+0x", is_any_hex);
	return text;
}

/* _[k] for the kernel, _[i] for inlined, and _[j], _[0] and _[1] for how far Java has compiled. */
static struct str without_tier(struct str text)
{
	struct str mark = str_tail(text, strlen("_[k]"));
	bool has_mark = str_starts(mark, "_[") && is_one_of(str_at(mark, 2), "kijw01") &&
	                str_last(mark) == ']';
	return has_mark ? str_head(text, text.len - mark.len) : text;
}

/* A$$Lambda$12/0x0000000800c0.run, A$$Lambda$12/1831932724.run and A$$Lambda.0x00007f.run. */
static struct str without_lambda_ids(struct str text, struct buf *store)
{
	size_t at = str_find(text, "$$Lambda");
	if (at == NOT_FOUND)
		return text;
	at += strlen("$$Lambda");
	struct str rest = str_skip(text, at);
	while (is_one_of(str_at(rest, 0), "$/.+") && is_digit(str_at(rest, 1))) {
		rest = str_skip(rest, 1);
		bool is_in_hex = str_eat(&rest, "0x");
		rest = str_skip(rest, str_span(rest, is_in_hex ? is_any_hex : is_digit));
	}
	buf_set(store, str_head(text, at));
	buf_add(store, rest);
	return buf_str(store);
}

static bool is_shared_object(struct str path)
{
	return str_ends(path, ".so") || str_has(path, ".so.") || str_ends(path, ".dylib");
}

/* As against a list of parameters, which can stand in the same brackets. */
static bool is_path(struct str text)
{
	if (str_starts(text, "<frozen ") || str_is(text, "<string>"))
		return true;
	size_t dot = str_find_last_byte(text, '.');
	return dot != NOT_FOUND && str_find_byte(text, ',') == NOT_FOUND &&
	       (is_shared_object(text) || str_all(str_skip(text, dot + 1), is_lower));
}

/* py-spy's "work (app.py:12)" and "0x7f12 (libc.so.6)", and rbspy's "work - app.rb:12". */
static struct frame_label split_location(struct str text)
{
	struct str rest = text;
	const char *opening = str_chop(&rest, ")") ? " (" : " - ";
	bool has_line = chop_number(&rest, ":", is_digit);
	size_t at = rest.len;
	while (at > 0 && (rest.ptr[at - 1] != ' ' || !str_starts(str_skip(rest, at - 1), opening)))
		at--;
	if (at <= 1)
		return (struct frame_label){.function = text};
	struct str function = str_head(rest, at - 1);
	struct str path = str_skip(rest, function.len + strlen(opening));
	if (is_address(function) || is_shared_object(path))
		return (struct frame_label){.function = function, .object = path};
	if (has_line || is_path(path))
		return (struct frame_label){.function = function, .file = path};
	return (struct frame_label){.function = text};
}

/* stackcollapse-perf.pl's [unknown <7f12>] and [libc.so.6 <7f12>]. */
static struct str without_bracketed_address(struct str text, struct buf *store)
{
	struct str rest = text;
	if (!str_starts(rest, "[") || !str_chop(&rest, ">]") ||
	    !chop_number(&rest, " <", is_any_hex))
		return text;
	buf_set(store, rest);
	buf_add_byte(store, ']');
	return buf_str(store);
}

struct frame_label frame_label(struct str text, bool is_root, struct buf *store)
{
	text = str_trim(text);
	if (is_root && is_thread_by_address(text))
		return (struct frame_label){.function = STR("thread")};
	if (drop_py_spy_id(&text, store) || drop_java_thread_id(&text, store))
		return (struct frame_label){.function = text};
	struct frame_label label =
	        split_location(without_tier(is_root ? without_perf_ids(text) : text));
	struct str name = without_offset(label.function);
	name = str_starts(name, "[") ? without_bracketed_address(name, store)
	                             : without_lambda_ids(name, store);
	label.function = is_address(name) || str_is(name, "[unknown]") ? STR("") : name;
	return label;
}
