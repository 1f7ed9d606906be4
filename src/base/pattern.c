/*
 * Searches and rewrites with libc's regular expressions, in time that follows the text's length.
 *
 * regexec tries each start in turn, and from each may scan to the end: on a name of 100 KB,
 * `std::.*alloc` takes seconds to find nothing. Anchored as `^.*(std::.*alloc)`, it is one pass. So
 * that form says whether there is a match, and the plain one is run only to find out where.
 *
 * Threads may share a pattern: nothing here writes to one once it is compiled, and POSIX makes
 * regexec safe for that.
 */
#include "base/pattern.h"

#include "base/capacity.h"
#include "pattern_syntax.h"

enum {
	SHORT_TEXT = 200,
	PATTERN_GROUPS = 10 /* the whole match, and \1 to \9 */
};

/* POSIX does not promise them in extended expressions: musl takes \1 for the digit. */
static bool libc_has_back_references(void)
{
	regex_t regex;
	if (regcomp(&regex, "^(a)\\1$", REG_EXTENDED) != 0)
		return false;
	bool matches = regexec(&regex, "aa", 0, NULL, 0) == 0;
	regfree(&regex);
	return matches;
}

/* Compiles PREFIX(EXPRESSION), or returns NULL. The new group renumbers all the others. */
static regex_t *compile_after(struct arena *arena, const char *prefix, const char *posix, int flags)
{
	struct buf whole = {.arena = arena};
	buf_printf(&whole, "%s(%s)", prefix, posix);
	regex_t *regex = NEW(arena, regex_t, 1);
	return regcomp(regex, buf_terminated(&whole), REG_EXTENDED | flags) == 0 ? regex : NULL;
}

static bool compile(pattern_list *list, struct pattern pattern, struct str expression, int flags,
                    const char *option, struct diag *diag)
{
	struct buf posix = {.arena = diag->arena};
	const char *problem = pattern_translate(&posix, expression);
	bool refers_back = problem == NULL && pattern_refers_back(buf_str(&posix));
	if (refers_back && !libc_has_back_references())
		problem = "this system's C library has no back-references such as \\1";
	if (problem != NULL)
		return fail(diag, "%s '%s': %s", option, pattern.source, problem);
	pattern.regex = NEW(diag->arena, regex_t, 1);
	int code = regcomp(pattern.regex, buf_terminated(&posix), REG_EXTENDED | flags);
	if (code != 0) {
		char reason[128];
		regerror(code, pattern.regex, reason, sizeof reason);
		return fail(diag, "%s '%s': %s", option, pattern.source, reason);
	}
	/* An expression that is anchored already is faster as it is. */
	bool is_anchored = posix.ptr[0] == '^' && !str_has(buf_str(&posix), "|");
	if (!is_anchored && !refers_back)
		pattern.one_pass = compile_after(diag->arena, "^.*", posix.ptr, REG_NOSUB | flags);
#ifndef REG_STARTEND
	if (pattern.global && !refers_back)
		pattern.after_a_byte = compile_after(diag->arena, ".", posix.ptr, flags);
#endif
	VEC_PUSH(diag->arena, *list, pattern);
	return true;
}

bool pattern_add_search(pattern_list *list, const char *source, const char *option,
                        struct diag *diag)
{
	if (source[0] == '\0')
		return fail(diag, "%s: an empty expression would match every function", option);
	struct pattern pattern = {.source = source};
	return compile(list, pattern, str_from(source), REG_NOSUB, option, diag);
}

/* Takes the text up to the next unescaped delimiter off *rest. */
static bool take_part(struct str *rest, char delimiter, struct str *part)
{
	for (size_t i = 0; i < rest->len; i++) {
		if (rest->ptr[i] == delimiter) {
			*part = str_head(*rest, i);
			*rest = str_skip(*rest, i + 1);
			return true;
		}
		i += rest->ptr[i] == '\\';
	}
	return false;
}

/* If the text starts with $1, ${1}, \1 or $&, takes that off and returns the group; else -1. */
static int take_group(struct str *text)
{
	char next = str_at(*text, 1);
	if (str_eat(text, "$&"))
		return 0;
	if (is_one_of(str_at(*text, 0), "$\\") && is_digit(next)) {
		*text = str_skip(*text, 2);
		return next - '0';
	}
	char braced = str_at(*text, 2);
	if (str_starts(*text, "${") && is_digit(braced) && str_at(*text, 3) == '}') {
		*text = str_skip(*text, 4);
		return braced - '0';
	}
	return -1;
}

static char take_literal(struct str *text)
{
	size_t at = text->ptr[0] == '\\' && text->len > 1;
	char c = text->ptr[at];
	*text = str_skip(*text, at + 1);
	return c;
}

bool pattern_add_rewrite(pattern_list *list, const char *source, const char *option,
                         struct diag *diag)
{
	struct pattern pattern = {.source = source};
	char delimiter = str_at(str_from(source), 1);
	struct str flags = str_skip(str_from(source), 2);
	struct str expression = {0};
	if (source[0] != 's' || is_alnum(delimiter) || !take_part(&flags, delimiter, &expression) ||
	    !take_part(&flags, delimiter, &pattern.replacement) || expression.len == 0 ||
	    strspn(flags.ptr, "gi") != flags.len)
		return fail(diag, "%s '%s': expected s/RE/TEXT/, then g or i if needed", option,
		            source);
	pattern.global = str_has(flags, "g");
	if (!compile(list, pattern, expression, str_has(flags, "i") ? REG_ICASE : 0, option, diag))
		return false;
	for (struct str text = pattern.replacement; text.len > 0;) {
		int group = take_group(&text);
		if (group < 0)
			take_literal(&text);
		else if ((size_t)group > list->at[list->len - 1].regex->re_nsub)
			return fail(diag, "%s '%s': there is no group %d", option, source, group);
	}
	return true;
}

void patterns_free(pattern_list *list)
{
	while (list->len > 0) {
		const struct pattern *pattern = &list->at[--list->len];
		regfree(pattern->regex);
		if (pattern->one_pass != NULL)
			regfree(pattern->one_pass);
		if (pattern->after_a_byte != NULL)
			regfree(pattern->after_a_byte);
	}
}

/*
 * Searches from `start` on, and fills `wanted` groups, with offsets in the whole text. `groups`
 * must have room for at least one.
 */
static bool search(const regex_t *regex, struct str text, size_t start, size_t wanted,
                   regmatch_t *groups)
{
	int flags = start > 0 ? REG_NOTBOL : 0;
#ifdef REG_STARTEND /* lets \b see the byte before the start, and spares a strlen */
	groups[0] = (regmatch_t){(regoff_t)start, (regoff_t)text.len};
	int code = regexec(regex, text.ptr, wanted, groups, flags | REG_STARTEND);
#else
	int code = regexec(regex, text.ptr + start, wanted, groups, flags);
	for (size_t i = 0; code == 0 && i < wanted; i++)
		if (groups[i].rm_so >= 0)
			groups[i] = (regmatch_t){groups[i].rm_so + (regoff_t)start,
			                         groups[i].rm_eo + (regoff_t)start};
#endif
	if (code != 0 && code != REG_NOMATCH)
		out_of_memory();
	return code == 0;
}

/* On a short text, skipping to the bytes that can start a match is faster than one whole pass. */
static const regex_t *fastest_for(const struct pattern *pattern, struct str text)
{
	return pattern->one_pass != NULL && text.len > SHORT_TEXT ? pattern->one_pass
	                                                          : pattern->regex;
}

bool pattern_matches(const struct pattern *pattern, struct str text)
{
	regmatch_t whole;
	return search(fastest_for(pattern, text), text, 0, 0, &whole);
}

/* Finds the first match from `start` on. \b depends on the byte before that, too. */
static bool find(const struct pattern *pattern, struct str text, size_t start,
                 regmatch_t groups[PATTERN_GROUPS])
{
	struct str with_context = str_skip(text, start > 0 ? start - 1 : 0);
	if (fastest_for(pattern, with_context) == pattern->one_pass &&
	    !pattern_matches(pattern, with_context))
		return false;
	if (start == 0 || pattern->after_a_byte == NULL)
		return search(pattern->regex, text, start, PATTERN_GROUPS, groups);
	regmatch_t shifted[1 + PATTERN_GROUPS];
	if (!search(pattern->after_a_byte, text, start - 1, LENGTH(shifted), shifted))
		return false;
	memcpy(groups, shifted + 1, PATTERN_GROUPS * sizeof *groups);
	return true;
}

static void add_replacement(struct buf *out, struct str replacement, struct str subject,
                            const regmatch_t *groups)
{
	while (replacement.len > 0) {
		int group = take_group(&replacement);
		if (group < 0)
			buf_add_byte(out, take_literal(&replacement));
		else if (groups[group].rm_so >= 0)
			buf_add(out, str_slice(subject, (size_t)groups[group].rm_so,
			                       (size_t)groups[group].rm_eo));
	}
}

static void rewrite(const struct pattern *pattern, struct str text, struct buf *out)
{
	regmatch_t groups[PATTERN_GROUPS];
	size_t done = 0;
	while (out->len < MAX_NAME_BYTES && find(pattern, text, done, groups)) {
		size_t from = (size_t)groups[0].rm_so;
		buf_add(out, str_slice(text, done, from));
		add_replacement(out, pattern->replacement, text, groups);
		done = (size_t)groups[0].rm_eo;
		if (!pattern->global || from == text.len)
			break;
		if (from == done) /* an empty match must not be found again */
			buf_add_byte(out, text.ptr[done++]);
	}
	buf_add(out, str_skip(text, done));
}

void patterns_rewrite(const pattern_list *list, struct buf *text, struct buf *spare)
{
	for (size_t i = 0; i < list->len; i++) {
		buf_terminated(text);
		spare->len = 0;
		rewrite(&list->at[i], buf_str(text), spare);
		buf_set(text, buf_str(spare));
	}
}
