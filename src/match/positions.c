/*
 * Profilers of scripts put a source position into a function's name, so that another checkout, or a
 * line added above, changes the name:
 *
 *	require::/old/a.php   {closure:/old/a.php:3-5}   run /old/a.py:13   __init__:92
 *
 * A name's stem is what is left without line numbers, and with each path replaced by the file that
 * it stands for (paths.c). If it holds no path, its entry's file is added. The functions of one
 * stem, such as a file's closures, are paired in the order of their lines if they seem only to have
 * shifted. Otherwise only those on the same lines are.
 *
 * Entries are moved here, and no symbols merged, because an equal name proves nothing: f:20 may be
 * in two files, or be the base's second f and the candidate's first.
 */
#include "matcher.h"

struct position {
	struct str before;  /* the text since the last position */
	struct str path;    /* or empty */
	int64_t line, span; /* 3 and 2 for 3-5; 0 where the name does not say */
};

/* An entry whose name holds a position; of several, the last gives the lines. */
struct positioned_entry {
	uint32_t stem;
	enum side side;
	int64_t line, span;
	struct str name;
	uint32_t symbol, entry;
};

struct positioned_entries {
	const struct positioned_entry *at;
	size_t len;
};

static int64_t eat_number(struct str *text)
{
	struct str digits = str_head(*text, str_span(str_head(*text, 9), is_digit));
	int64_t number = 0;
	count_parse(digits, &number);
	*text = str_skip(*text, digits.len);
	return number;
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

static bool eat_included_file(struct str *rest, struct position *position)
{
	struct str path = *rest;
	if (!str_eat(&path, "require") && !str_eat(&path, "include"))
		return false;
	str_eat(&path, "_once");
	if (!(str_eat(&path, "::") || str_eat(&path, " ")) ||
	    !(str_has(path, "/") || str_has(path, "\\")))
		return false;
	*position =
	        (struct position){.before = str_head(*rest, rest->len - path.len), .path = path};
	*rest = str_skip(*rest, rest->len);
	return true;
}

/* Takes the text up to the end of the next position off *rest. On false, *rest is untouched. */
static bool eat_position(struct str *rest, struct position *position)
{
	if (eat_included_file(rest, position))
		return true;
	for (size_t at = 1; at + 1 < rest->len; at++) {
		if (!is_digit(rest->ptr[at + 1]) || rest->ptr[at] != ':' ||
		    rest->ptr[at - 1] == ':')
			continue;
		struct str after = str_skip(*rest, at + 1);
		position->line = eat_number(&after);
		position->span = str_eat(&after, "-") ? eat_number(&after) - position->line : 0;
		if (str_eat(&after, "$")) /* PHP counts its anonymous classes */
			after = str_skip(after, str_span(after, is_hex));
		else if (after.len > 0 && !is_one_of(after.ptr[0], "})"))
			continue;
		struct str text = str_head(*rest, at);
		struct str path = str_skip(text, path_start(text));
		position->path = str_has(path, "/") || str_has(path, ".") ? path : STR("");
		position->before = str_head(text, text.len - position->path.len);
		*rest = after;
		return true;
	}
	return false;
}

/* For speed, most names of compiled code are ruled out before the search. */
static bool has_position(struct str name)
{
	struct position position;
	bool may_have = is_digit(str_last(name)) || str_starts(name, "require") ||
	                str_starts(name, "include") || str_find_byte(name, '/') != NOT_FOUND ||
	                str_find_byte(name, '\\') != NOT_FOUND ||
	                str_find_byte(name, '}') != NOT_FOUND ||
	                is_digit(str_at(name, name.len - 2));
	return may_have && eat_position(&name, &position);
}

static bool some_position_differs(const struct matcher *matcher)
{
	for (uint32_t id = 0; id < matcher->symbols.len; id++)
		if (matcher->symbols.at[id].only_side != NO_SIDE &&
		    has_position(symbol_name(matcher, id)))
			return true;
	return false;
}

/* With Windows's separators turned into those that paths.c knows. */
static name_id path_id(struct matcher *matcher, struct str path, struct buf *spare)
{
	buf_set(spare, path);
	for (size_t i = 0; i < spare->len; i++)
		if (spare->ptr[i] == '\\')
			spare->ptr[i] = '/';
	return names_add(matcher->pair->names, buf_str(spare));
}

static void find_stem(struct matcher *matcher, struct positioned_entry *member,
                      const name_id *files, struct buf *spare)
{
	struct buf *stem = &matcher->key;
	struct str rest = member->name;
	name_id own_file = matcher->result.entries[member->side][member->entry].file;
	stem->len = 0;
	for (struct position position; eat_position(&rest, &position);) {
		buf_add(stem, position.before);
		buf_add_byte(stem, '\n');
		if (position.path.len > 0) {
			name_id file = files[path_id(matcher, position.path, spare)];
			buf_add(stem, (struct str){(const char *)&file, sizeof file});
			own_file = NONE;
		}
		member->line = position.line;
		member->span = position.span;
	}
	buf_add(stem, rest);
	buf_add(stem, (struct str){(const char *)&own_file, sizeof own_file});
	member->stem = names_add(&matcher->keys, buf_str(stem));
}

static int compare_lines(const struct positioned_entry *a, const struct positioned_entry *b)
{
	return a->line != b->line ? ORDER(a->line, b->line) : ORDER(a->span, b->span);
}

static int compare_members(const void *left, const void *right)
{
	const struct positioned_entry *a = left;
	const struct positioned_entry *b = right;
	if (a->stem != b->stem)
		return ORDER(a->stem, b->stem);
	if (a->side != b->side)
		return ORDER(a->side, b->side);
	if (compare_lines(a, b) != 0)
		return compare_lines(a, b);
	return a->symbol != b->symbol ? str_compare(a->name, b->name) : ORDER(a->entry, b->entry);
}

static struct positioned_entries sorted_members(struct matcher *matcher)
{
	VEC(struct positioned_entry) members = {0};
	named_paths paths = {0};
	struct buf spare = {.arena = &matcher->scratch};
	for (enum side side = BASE; side < SIDES; side++) {
		for (uint32_t i = 0; i < matcher->pair->profiles[side].entries.len; i++) {
			uint32_t symbol = matcher->facts[side][i].symbol;
			struct str name = symbol_name(matcher, symbol);
			if (!has_position(name))
				continue;
			VEC_PUSH(&matcher->scratch, members,
			         (struct positioned_entry){
			                 .side = side, .name = name, .symbol = symbol, .entry = i});
			for (struct position position; eat_position(&name, &position);)
				if (position.path.len > 0)
					VEC_PUSH(&matcher->scratch, paths,
					         (struct named_path){
					                 path_id(matcher, position.path, &spare),
					                 side});
		}
	}
	const name_id *files = match_named_paths(matcher, &paths);
	for (size_t i = 0; i < members.len; i++)
		find_stem(matcher, &members.at[i], files, &spare);
	sort(members.at, members.len, sizeof *members.at, compare_members);
	return (struct positioned_entries){members.at, members.len};
}

static struct positioned_entries take(struct positioned_entries *rest, size_t count)
{
	struct positioned_entries taken = {rest->at, count};
	*rest = (struct positioned_entries){rest->at + count, rest->len - count};
	return taken;
}

static struct positioned_entries take_side(struct positioned_entries *rest, uint32_t stem,
                                           enum side side)
{
	size_t count = 0;
	while (count < rest->len && rest->at[count].stem == stem && rest->at[count].side == side)
		count++;
	return take(rest, count);
}

/* The entries of the first function, of which there must be one. */
static struct positioned_entries take_function(struct positioned_entries *rest)
{
	size_t count = 1;
	while (count < rest->len && rest->at[count].symbol == rest->at[0].symbol)
		count++;
	return take(rest, count);
}

/* Whether any of them stands on the same lines as `wanted`. */
static bool has_lines(struct positioned_entries members, const struct positioned_entry *wanted)
{
	while (members.len > 0) {
		size_t half = members.len / 2;
		int order = compare_lines(&members.at[half], wanted);
		if (order == 0)
			return true;
		if (order < 0)
			take(&members, half + 1);
		else
			members.len = half;
	}
	return false;
}

/*
 * Whether the functions of one stem are the same ones in the same order. One may have been
 * removed and another added. We assume so if more than one has a new length, or if one now stands
 * where another stood, unless all that moved did so by the same number of lines.
 */
static bool have_only_shifted(const struct matcher *matcher, struct positioned_entries base,
                              struct positioned_entries cand)
{
	size_t resized = 0;
	int64_t shift = 0;
	bool is_uniform = true;
	bool takes_a_place = false;
	while (base.len > 0 && cand.len > 0) {
		const struct positioned_entry *old = take_function(&base).at;
		const struct positioned_entry *new = take_function(&cand).at;
		if (compare_lines(old, new) == 0)
			continue;
		if (!symbol_is_above_threshold(matcher, old->symbol, BASE) ||
		    !symbol_is_above_threshold(matcher, new->symbol, CAND))
			return false;
		resized += old->span != new->span;
		is_uniform &= shift == 0 || shift == new->line - old->line;
		shift = new->line - old->line;
		takes_a_place |= has_lines(base, new) || has_lines(cand, old);
	}
	return base.len == 0 && cand.len == 0 && resized <= 1 && (is_uniform || !takes_a_place);
}

static void pair_stem(struct matcher *matcher, struct positioned_entries base,
                      struct positioned_entries cand)
{
	bool is_in_order = have_only_shifted(matcher, base, cand);
	while (base.len > 0 && cand.len > 0) {
		int order = is_in_order ? 0 : compare_lines(base.at, cand.at);
		if (order != 0) {
			take_function(order < 0 ? &base : &cand);
			continue;
		}
		struct positioned_entries old = take_function(&base);
		uint32_t new = take_function(&cand).at->symbol;
		if (old.at->symbol != new)
			matcher->symbols.at[new].was = matcher->symbols.at[old.at->symbol].name;
		for (size_t i = 0; i < old.len; i++)
			matcher->facts[BASE][old.at[i].entry].symbol = new;
	}
}

void rename_by_position(struct matcher *matcher)
{
	if (matcher->pair->is_difference || !some_position_differs(matcher))
		return;
	step_begin(matcher);
	for (struct positioned_entries rest = sorted_members(matcher); rest.len > 0;) {
		uint32_t stem = rest.at->stem;
		struct positioned_entries base = take_side(&rest, stem, BASE);
		pair_stem(matcher, base, take_side(&rest, stem, CAND));
	}
	symbols_recount(matcher);
}
