/*
 * People bring their patterns from cg_diff, which has Perl's. They are translated to POSIX, which
 * libc can match; what cannot be translated is refused, not taken for something else.
 */
#include "pattern.h"

#include "capacity.h"

enum {
	GROUPS = 10
};

static const char *class_members(char letter)
{
	switch (letter | 0x20) {
	case 'd':
		return "0-9";
	case 'w':
		return "A-Za-z0-9_";
	case 's':
		return " \t";
	default:
		return NULL;
	}
}

/* Copies [...] from the start of `source`, and returns how much of it that took. */
static size_t translate_bracket(struct buf *out, struct str source)
{
	size_t first = str_at(source, 1) == '^' ? 2 : 1;
	buf_add(out, str_head(source, first));
	/* POSIX has no escapes in here, and gives ] and - their plain meaning by position. */
	size_t members_at = out->len;
	bool has_bracket = false;
	bool has_dash = false;
	size_t i = first;
	for (; i < source.len && (i == first || source.ptr[i] != ']'); i++) {
		struct str rest = str_skip(source, i);
		char next = str_at(rest, 1);
		if (str_starts(rest, "[:") && str_has(rest, ":]")) {
			size_t size = str_find(rest, ":]") + 2;
			buf_add(out, str_head(rest, size));
			i += size - 1;
		} else if (rest.ptr[0] != '\\') {
			buf_add_byte(out, rest.ptr[0]);
		} else if (i++, is_lower(next) && class_members(next) != NULL) {
			buf_add_text(out, class_members(next));
		} else if (next == ']' || next == '-') {
			*(next == ']' ? &has_bracket : &has_dash) = true;
		} else {
			buf_add_byte(out, next);
		}
	}
	if (has_bracket) {
		buf_add_byte(out, ']');
		memmove(out->ptr + members_at + 1, out->ptr + members_at,
		        out->len - members_at - 1);
		out->ptr[members_at] = ']';
	}
	buf_add_text(out, has_dash ? "-" : "");
	buf_add(out, str_slice(source, i, i + 1));
	return i + 1;
}

/* Returns what POSIX cannot express, and would take for something else; or NULL. */
static const char *translate(struct buf *out, struct str source)
{
	while (source.len > 0) {
		char c = source.ptr[0];
		char next = str_at(source, 1);
		size_t taken = c == '\\' ? 2 : 1;
		if (c == '[')
			taken = translate_bracket(out, source);
		else if (c == '(' && next == '?')
			return "(?...) groups are not supported";
		else if (is_one_of(c, "*+?") && next == '?')
			return "lazy repeats such as *? are not supported";
		else if (c == '\\' && is_alpha(next) && class_members(next) != NULL)
			buf_printf(out, "[%s%s]", is_upper(next) ? "^" : "", class_members(next));
		else if (c == '\\' && is_alpha(next) && next != 'b')
			return "the only letter escapes are \\d, \\w, \\s, their capitals, and \\b";
		else if (c == '\\' && is_one_of(next, "<>`'")) /* plain in Perl, anchors in glibc */
			buf_add_byte(out, next);
		else
			buf_add(out, str_head(source, taken));
		source = str_skip(source, taken);
	}
	return NULL;
}

static bool compile(pattern_list *list, struct pattern pattern, struct str expression, int flags,
                    const char *option, struct diag *diag)
{
	struct buf posix = {.arena = diag->arena};
	const char *problem = translate(&posix, expression);
	if (problem != NULL)
		return fail(diag, "%s '%s': %s", option, pattern.source, problem);
	pattern.regex = NEW(diag->arena, regex_t, 1);
	int code = regcomp(pattern.regex, buf_terminated(&posix), REG_EXTENDED | flags);
	if (code != 0) {
		char reason[128];
		regerror(code, pattern.regex, reason, sizeof reason);
		return fail(diag, "%s '%s': %s", option, pattern.source, reason);
	}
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
	while (list->len > 0)
		regfree(list->at[--list->len].regex);
}

static bool search(const struct pattern *pattern, const char *text, regmatch_t *groups, int flags)
{
	int code = regexec(pattern->regex, text, groups != NULL ? GROUPS : 0, groups, flags);
	if (code != 0 && code != REG_NOMATCH)
		out_of_memory();
	return code == 0;
}

bool pattern_matches(const struct pattern *pattern, struct str text)
{
	return search(pattern, text.ptr, NULL, 0);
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
	regmatch_t groups[GROUPS];
	for (int flags = 0; out->len < MAX_NAME_BYTES && search(pattern, rest.ptr, groups, flags);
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
