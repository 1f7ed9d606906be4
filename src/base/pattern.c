/*
 * Searches and rewrites with libc's regular expressions, in time that follows the text's length.
 *
 * regexec tries each start in turn, and from each may scan to the end: on a name of 100 KB,
 * `std::.*alloc` takes seconds to find nothing. Anchored as `^.*(std::.*alloc)`, it is one pass. So
 * that form says whether there is a match, and the plain one is run only to find out where.
 */
#include "base/pattern.h"

#include "backtrack.h"
#include "base/capacity.h"
#include "pattern_syntax.h"

enum {
	SHORT_TEXT = 200
};

static bool compile(pattern_list *list, struct pattern pattern, struct str expression, int flags,
                    const char *option, struct diag *diag)
{
	struct buf posix = {.arena = diag->arena};
	const char *problem = pattern_translate(&posix, expression);
	if (problem != NULL)
		return fail(diag, "%s '%s': %s", option, pattern.source, problem);
	pattern.regex = NEW(diag->arena, regex_t, 1);
	int code = regcomp(pattern.regex, buf_terminated(&posix), REG_EXTENDED | flags);
	if (code != 0) {
		char reason[128];
		regerror(code, pattern.regex, reason, sizeof reason);
		return fail(diag, "%s '%s': %s", option, pattern.source, reason);
	}
	bool refers_back = pattern_refers_back(buf_str(&posix));
	if (refers_back)
		pattern.backtracker = backtrack_compile(diag->arena, buf_str(&posix), flags);
	if (refers_back && pattern.backtracker == NULL) {
		regfree(pattern.regex);
		return fail(diag, "%s '%s': a back-reference has no group, or repeats are too many",
		            option, pattern.source);
	}
	struct buf anchored = {.arena = diag->arena};
	buf_printf(&anchored, "^.*(%s)", posix.ptr);
	pattern.one_pass = NEW(diag->arena, regex_t, 1);
	/* One that is anchored already is faster as it is. */
	if ((posix.ptr[0] == '^' && !str_has(buf_str(&posix), "|")) || refers_back ||
	    !pattern_can_be_grouped(buf_str(&posix)) ||
	    regcomp(pattern.one_pass, buf_terminated(&anchored),
	            REG_EXTENDED | REG_NOSUB | flags) != 0)
		pattern.one_pass = NULL;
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
	}
}

/* `groups` has room for PATTERN_GROUPS, but only `wanted` are filled. */
static bool search(const regex_t *regex, struct str text, size_t wanted, regmatch_t *groups,
                   int flags)
{
#ifdef REG_STARTEND /* spares a strlen of all the rest, for each match of many */
	groups[0] = (regmatch_t){0, (regoff_t)text.len};
	flags |= REG_STARTEND;
#endif
	int code = regexec(regex, text.ptr, wanted, groups, flags);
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
	regmatch_t groups[PATTERN_GROUPS];
	if (pattern->backtracker != NULL)
		return backtrack_search(pattern->backtracker, text, groups, 0);
	return search(fastest_for(pattern, text), text, 0, groups, 0);
}

static bool find(const struct pattern *pattern, struct str text, regmatch_t *groups, int flags)
{
	if (pattern->backtracker != NULL)
		return backtrack_search(pattern->backtracker, text, groups, flags);
	return (fastest_for(pattern, text) == pattern->regex || pattern_matches(pattern, text)) &&
	       search(pattern->regex, text, PATTERN_GROUPS, groups, flags);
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

static void rewrite(const struct pattern *pattern, struct str rest, struct buf *out)
{
	regmatch_t groups[PATTERN_GROUPS];
	for (int flags = 0; out->len < MAX_NAME_BYTES && find(pattern, rest, groups, flags);
	     flags = REG_NOTBOL) {
		size_t from = (size_t)groups[0].rm_so;
		size_t to = (size_t)groups[0].rm_eo;
		buf_add(out, str_head(rest, from));
		add_replacement(out, pattern->replacement, rest, groups);
		rest = str_skip(rest, to);
		if (!pattern->global || (from == to && rest.len == 0))
			break;
		if (from == to) { /* an empty match must not be found again */
			buf_add_byte(out, rest.ptr[0]);
			rest = str_skip(rest, 1);
		}
	}
	buf_add(out, rest);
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
