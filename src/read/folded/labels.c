/*
 * Splits a frame's text into a function and its file or object, and takes off what samplers add:
 * addresses, offsets, line numbers and ids (ids.c). Left on, they would make one function a new one
 * in every run. What compilers add is left for match/, as in any other format.
 */
#include "labels.h"

#include "ids.h"
#include "syntax.h"

bool frame_is_line_number(struct str text)
{
	return str_eat(&text, "L") && str_all(text, is_digit);
}

/* f+0x1a, the kernel's f+0x1a/0x40, bpftrace's f+26, and gperftools' f<00000000000014c7>. */
static struct str without_offset(struct str text)
{
	struct str rest = text;
	size_t digits = str_chop(&rest, ">") ? str_span_back(rest, is_hex) : 0;
	/* A template's argument has no leading zero. */
	if (digits >= SHORTEST_ADDRESS && str_starts(str_tail(rest, digits + 1), "<0"))
		return str_head(rest, rest.len - digits - 1);
	rest = text;
	chop_number(&rest, "/0x", is_any_hex);
	if (chop_number(&rest, "+0x", is_any_hex))
		return rest;
	rest = text;
	/* g++11 and V8's RegExp:a+1 are whole names. */
	bool has_offset = chop_number(&rest, "+", is_digit) && rest.len > 0 &&
	                  str_last(rest) != '+' && !str_starts(rest, "RegExp");
	return has_offset ? rest : text;
}

/* _[k] for the kernel, _[i] for inlined, and _[j], _[0] and _[1] for how far Java has compiled. */
static struct str without_tier(struct str text)
{
	struct str mark = str_tail(text, strlen("_[k]"));
	bool has_mark = str_starts(mark, "_[") && is_one_of(str_at(mark, 2), "kijw01") &&
	                str_last(mark) == ']';
	if (!has_mark)
		return text;
	text.len -= mark.len;
	if (!str_has(text, " ") && str_find_byte(text, ':') == str_find_last_byte(text, ':'))
		chop_number(&text, ":", is_digit); /* async-profiler's line, in A.f:12_[j] */
	return text;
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

/* Each split_ function returns false, and leaves the label alone, if the text has another form. */

/* py-spy's "work (app.py:12)" and "0x7f12 (libc.so.6)", and rbspy's "work - app.rb:12". */
static bool split_file_last(struct str text, struct frame_label *label)
{
	struct str rest = text;
	const char *opening = str_chop(&rest, ")") ? " (" : " - ";
	bool has_line = chop_number(&rest, ":", is_digit) ||
	                (opening[1] == '-' && chop_number(&rest, " line ", is_digit));
	size_t at = rest.len;
	/* A path may hold brackets of its own, as "Program Files (x86)" does. */
	for (size_t depth = 0; at > 0; at--) {
		char c = rest.ptr[at - 1];
		if (c == ' ' && str_starts(str_skip(rest, at - 1), opening) && depth == 0)
			break;
		depth += c == ')' && opening[1] == '(';
		depth -= str_at(rest, at) == '(' && depth > 0;
	}
	if (at <= 1)
		return false;
	struct str function = str_head(rest, at - 1);
	struct str path = str_skip(rest, function.len + strlen(opening));
	if (is_address(function) || is_shared_object(path))
		*label = (struct frame_label){.function = function, .object = path};
	else if (has_line || is_path(path))
		*label = (struct frame_label){.function = function, .file = path};
	else
		return false;
	return true;
}

/* The last colon that is no part of a "::", or of a drive as in C:\app; or NOT_FOUND. */
static size_t find_last_separator(struct str text)
{
	for (size_t at = text.len; at-- > 1;) {
		bool is_drive = is_one_of(str_at(text, at + 1), "\\/") &&
		                is_alpha(text.ptr[at - 1]) && (at == 1 || text.ptr[at - 2] == ':');
		if (text.ptr[at] == ':' && text.ptr[at - 1] != ':' && str_at(text, at + 1) != ':' &&
		    !is_drive)
			return at;
	}
	return NOT_FOUND;
}

/* Austin's and CPython's app.py:work:12, and tracing-flame's app::work:src/main.rs:12. */
static bool split_at_colons(struct str text, struct frame_label *label)
{
	bool has_line = chop_number(&text, ":", is_digit) || str_chop(&text, ":-1");
	size_t at = has_line ? find_last_separator(text) : NOT_FOUND;
	if (at == NOT_FOUND)
		return false;
	struct str first = str_head(text, at);
	struct str second = str_skip(text, at + 1);
	if (str_ends(second, ".rs"))
		*label = (struct frame_label){.function = first, .file = second};
	else if (str_starts(first, "native@")) /* Austin's, with an address in place of a file */
		*label = (struct frame_label){.function = second};
	else if (is_shared_object(first))
		*label = (struct frame_label){.function = second, .object = first};
	else if (!str_all(second, is_digit) && (is_path(first) || is_one_of(first.ptr[0], "<~") ||
	                                        str_has(first, "/") || str_has(first, "\\")))
		*label = (struct frame_label){.function = second, .file = first};
	else
		return false;
	return true;
}

/* bpftrace's spin+37@/src/a.c:14, and "[inlined] step@a.h:3". The path may hold an @ too. */
static bool split_at_sign(struct str text, struct frame_label *label)
{
	bool is_inlined = str_eat(&text, "[inlined] ");
	bool has_line = chop_number(&text, ":", is_digit);
	if (!has_line && !is_inlined)
		return false;
	struct str function = str_next_field(&text, '@');
	/* Austin's /a@2/b.py:work:12 has its function last. */
	bool has_file = text.len > 0 && find_last_separator(text) == NOT_FOUND;
	if (function.len == 0 || (!has_file && !is_inlined))
		return false;
	*label = (struct frame_label){.function = function, .file = text};
	return true;
}

/* py::Job.work:/app/one.py, from "python -X perf". In C++, py::cast has no single colon. */
static bool split_python(struct str text, struct frame_label *label)
{
	if (!str_eat(&text, "py::"))
		return false;
	struct str function = str_next_field(&text, ':');
	if (function.len == 0 || text.len == 0 || text.ptr[0] == ':' || str_ends(function, "[abi"))
		return false;
	*label = (struct frame_label){.function = function, .file = without_offset(text)};
	return true;
}

/* Where a script's path begins. It may hold spaces, and so may the name before it ("get size"). */
static size_t find_script(struct str text)
{
	size_t last = NOT_FOUND;
	for (size_t at = 0; at < text.len; at++) {
		if (text.ptr[at] != ' ')
			continue;
		last = at + 1;
		struct str rest = str_skip(text, last);
		if (str_starts(rest, "/") || str_starts(rest, "file:") ||
		    str_starts(str_skip(rest, 1), ":\\"))
			break;
	}
	return last;
}

/*
 * V8's JS:*work /app/job.js:4:17. The mark says how far it is compiled. The position is that of its
 * definition, and all that tells two functions of one name apart, so it stays: see definition.h.
 */
static bool split_v8(struct str text, struct frame_label *label, struct buf *store)
{
	static const char *const kinds[] = {"JS",   "LazyCompile",         "Function", "Script",
	                                    "Eval", "InterpretedFunction", NULL};
	if (!str_is_any(str_next_field(&text, ':'), kinds) || text.len == 0 || text.ptr[0] == ':')
		return false;
	if (str_at(text, 0) == 'o' && is_one_of(str_at(text, 1), "*+")) /* entered in mid-loop */
		text = str_skip(text, 1);
	while (is_one_of(str_at(text, 0), "*~^+'"))
		text = str_skip(text, 1);
	if (!str_chop(&text, "-liftoff")) /* WebAssembly's tiers */
		str_chop(&text, "-turbofan");
	struct str rest = text = without_offset(text);
	bool has_line = chop_number(&rest, ":", is_digit);
	bool has_column = chop_number(&rest, ":", is_digit);
	size_t script = has_line ? find_script(rest) : NOT_FOUND;
	struct str name = script != NOT_FOUND ? str_head(rest, script - 1) : text;
	buf_set(store, name.len > 0 ? name : STR("(anonymous)"));
	if (script != NOT_FOUND) {
		buf_add(store, str_skip(text, rest.len));
		buf_add_text(store, has_column ? "" : ":0");
		label->file = script < rest.len ? str_skip(rest, script) : STR("<eval>");
		str_eat(&label->file, "file://");
	}
	label->function = buf_str(store);
	return true;
}

/* DTrace's libc.so.1`0x7f12. A name after the backquote stays whole, as scripts know it. */
static bool split_unnamed_in_module(struct str text, struct frame_label *label)
{
	struct str module = str_next_field(&text, '`');
	if (!is_address(text))
		return false;
	*label = (struct frame_label){.object = module};
	return true;
}

struct frame_label frame_label(struct str text, bool is_root, struct label_stores *stores)
{
	if (drop_task_id(&text, is_root, &stores->first))
		return (struct frame_label){.function = text};
	text = without_tier(is_root ? without_perf_ids(text) : text);
	struct frame_label label = {.function = text};
	if (split_v8(text, &label, &stores->first) || split_python(text, &label) ||
	    split_unnamed_in_module(text, &label))
		return label;
	if (!split_file_last(text, &label) && !split_at_sign(text, &label))
		split_at_colons(text, &label);
	struct str name = without_bracketed_address(without_offset(label.function), &stores->first);
	name = without_generated_ids(name, &stores->second);
	label.function = is_address(name) || str_is(name, "[unknown]") ? STR("") : name;
	return label;
}
