/* The expression becomes a list of steps. Where there is a choice, each way is tried in turn. */
#include "backtrack.h"

#include <stdlib.h>

#include "pattern_syntax.h"

enum {
	MOST_STEPS = 100000,
	GROUP_MARKS = 2 * PATTERN_GROUPS
};

enum step_kind {
	STEP_BYTE,   /* takes one of `bytes` */
	STEP_ANCHOR, /* `value` is ^, $, or the b of \b */
	STEP_MARK, /* notes the place as mark `value`: 2n where group n opens, 2n+1 where it closes
	            */
	STEP_SAME, /* takes again what group `value` took */
	STEP_CHOICE, /* goes on, or else `value` steps ahead */
	STEP_JUMP,   /* goes `value` steps ahead */
	STEP_AGAIN   /* goes `value` steps back to a choice, unless nothing was taken since */
};

struct step {
	enum step_kind kind;
	size_t value;
	const bool *bytes;
};

typedef VEC(struct step) step_list;

/* A way that is still to be tried, or a mark to put back on the way to it. */
struct retreat {
	bool is_mark;
	size_t index, place;
};

struct backtracker {
	struct arena *arena;
	bool ignores_case;
	step_list steps;
	size_t *marks; /* the groups', and then where each choice was last made */
	VEC(struct retreat) retreats;
};

/* A group that is being compiled. The whole expression is group 0. */
struct open_group {
	size_t number;
	step_list steps;  /* of the alternative in hand, without its last item */
	step_list last;   /* what a repeat would apply to */
	step_list others; /* the alternatives before it, or nothing */
	bool has_others;
};

static void append(struct arena *arena, step_list *list, step_list more)
{
	for (size_t i = 0; i < more.len; i++)
		VEC_PUSH(arena, *list, more.at[i]);
}

/* libc says what a character or a [...] matches. */
static const bool *bytes_of(struct arena *arena, struct str item, int flags)
{
	bool *bytes = NEW(arena, bool, UINT8_MAX + 1);
	regex_t regex;
	if (regcomp(&regex, arena_copy(arena, item).ptr, REG_EXTENDED | REG_NOSUB | flags) != 0)
		return bytes;
	for (unsigned c = 1; c <= UINT8_MAX; c++)
		bytes[c] = regexec(&regex, (const char[]){(char)c, '\0'}, 0, NULL, 0) == 0;
	regfree(&regex);
	return bytes;
}

static struct step step_of(struct arena *arena, struct str item, int flags)
{
	char escaped = str_at(item, item.ptr[0] == '\\' ? 1 : item.len);
	if (is_one_of(escaped, "123456789"))
		return (struct step){STEP_SAME, digit_value(escaped)};
	if (escaped == 'b' || is_one_of(item.ptr[0], "^$"))
		return (struct step){STEP_ANCHOR, (unsigned char)str_last(item)};
	return (struct step){STEP_BYTE, .bytes = bytes_of(arena, item, flags)};
}

/* `repeat` is *, +, ?, {2}, {2,} or {2,5}. */
static step_list repeated(struct arena *arena, step_list once, struct str repeat)
{
	size_t least = repeat.ptr[0] == '+', most = repeat.ptr[0] == '?' ? 1 : SIZE_MAX;
	if (repeat.ptr[0] == '{') {
		char *end = NULL;
		least = strtoul(repeat.ptr + 1, &end, 10);
		most = *end != ',' ? least : end[1] == '}' ? SIZE_MAX : strtoul(end + 1, NULL, 10);
	}
	step_list steps = {0};
	for (size_t i = 0; i < most && steps.len <= MOST_STEPS; i++) {
		bool is_loop = i == least && most == SIZE_MAX;
		size_t skipped = is_loop ? once.len + 2 : (most - i) * (once.len + 1);
		if (i >= least)
			VEC_PUSH(arena, steps, (struct step){STEP_CHOICE, skipped});
		append(arena, &steps, once);
		if (is_loop) {
			VEC_PUSH(arena, steps, (struct step){STEP_AGAIN, once.len + 1});
			break;
		}
	}
	return steps;
}

static void add_item(struct arena *arena, struct open_group *group, step_list item)
{
	append(arena, &group->steps, group->last);
	group->last = item;
}

/* All of the group's alternatives so far, as one list. */
static step_list alternatives(struct arena *arena, struct open_group group)
{
	add_item(arena, &group, (step_list){0});
	if (!group.has_others)
		return group.steps;
	step_list steps = {0};
	VEC_PUSH(arena, steps, (struct step){STEP_CHOICE, group.others.len + 2});
	append(arena, &steps, group.others);
	VEC_PUSH(arena, steps, (struct step){STEP_JUMP, group.steps.len + 1});
	append(arena, &steps, group.steps);
	return steps;
}

static step_list closed(struct arena *arena, struct open_group group)
{
	if (group.number >= PATTERN_GROUPS)
		return alternatives(arena, group);
	step_list steps = {0};
	VEC_PUSH(arena, steps, (struct step){STEP_MARK, 2 * group.number});
	append(arena, &steps, alternatives(arena, group));
	VEC_PUSH(arena, steps, (struct step){STEP_MARK, 2 * group.number + 1});
	return steps;
}

struct backtracker *backtrack_compile(struct arena *arena, struct str posix, int flags)
{
	struct open_group *groups = NEW(arena, struct open_group, posix.len + 1), *group = groups;
	for (size_t count = 0; posix.len > 0;) {
		struct str item = pattern_take_item(&posix);
		if (item.ptr[0] == '(') {
			*++group = (struct open_group){++count};
		} else if (item.ptr[0] == ')' && group > groups) {
			group--;
			add_item(arena, group, closed(arena, group[1]));
		} else if (item.ptr[0] == '|') {
			*group = (struct open_group){group->number, .has_others = true,
			                             .others = alternatives(arena, *group)};
		} else if (is_one_of(item.ptr[0], "*+?{")) {
			group->last = repeated(arena, group->last, item);
		} else {
			add_item(arena, group, (step_list){0});
			VEC_PUSH(arena, group->last, step_of(arena, item, flags));
			if (group->last.at->kind == STEP_SAME && group->last.at->value > count)
				return NULL;
		}
		if (group->last.len > MOST_STEPS)
			return NULL;
	}
	struct backtracker *matcher = NEW(arena, struct backtracker, 1);
	*matcher = (struct backtracker){arena, (flags & REG_ICASE) != 0, closed(arena, *groups)};
	matcher->marks = NEW(arena, size_t, GROUP_MARKS + matcher->steps.len);
	return matcher;
}

static void set_mark(struct backtracker *matcher, size_t mark, size_t place)
{
	VEC_PUSH(matcher->arena, matcher->retreats,
	         (struct retreat){true, mark, matcher->marks[mark]});
	matcher->marks[mark] = place;
}

static bool is_word_part(char c)
{
	return is_alnum(c) || c == '_';
}

static bool is_at_anchor(size_t anchor, struct str text, size_t place, int flags)
{
	if (anchor == 'b')
		return is_word_part(str_at(text, place - 1)) != is_word_part(str_at(text, place));
	return anchor == '$' ? place == text.len : place == 0 && (flags & REG_NOTBOL) == 0;
}

static bool take_again(const struct backtracker *matcher, size_t group, struct str text,
                       size_t *place)
{
	const size_t *marks = &matcher->marks[2 * group];
	if (marks[1] == NOT_FOUND)
		return false;
	struct str taken = str_slice(text, marks[0], marks[1]);
	struct str next = str_head(str_skip(text, *place), taken.len);
	*place += next.len;
	return matcher->ignores_case ? str_equal_any_case(taken, next) : str_equal(taken, next);
}

/* Whether this way leads to the end of the steps. Other ways are noted as it goes. */
static bool follow(struct backtracker *matcher, struct retreat way, struct str text, int flags)
{
	bool fits = true;
	for (size_t at = way.index, place = way.place; fits && at < matcher->steps.len;) {
		const struct step *step = &matcher->steps.at[at];
		size_t next = at + 1;
		if (step->kind == STEP_BYTE) {
			fits = step->bytes[(unsigned char)str_at(text, place++)];
		} else if (step->kind == STEP_ANCHOR) {
			fits = is_at_anchor(step->value, text, place, flags);
		} else if (step->kind == STEP_MARK) {
			set_mark(matcher, step->value, place);
		} else if (step->kind == STEP_SAME) {
			fits = take_again(matcher, step->value, text, &place);
		} else if (step->kind == STEP_CHOICE) {
			VEC_PUSH(matcher->arena, matcher->retreats,
			         (struct retreat){false, at + step->value, place});
			set_mark(matcher, GROUP_MARKS + at, place);
		} else if (step->kind == STEP_JUMP) {
			next = at + step->value;
		} else if (matcher->marks[GROUP_MARKS + at - step->value] != place) {
			next = at - step->value;
		}
		at = next;
	}
	return fits;
}

bool backtrack_search(struct backtracker *matcher, struct str text,
                      regmatch_t groups[PATTERN_GROUPS], int flags)
{
	size_t *marks = matcher->marks;
	for (size_t i = 0; i < GROUP_MARKS; i++)
		marks[i] = NOT_FOUND;
	bool is_found = false;
	for (size_t start = 0; start <= text.len && !is_found; start++) {
		VEC_PUSH(matcher->arena, matcher->retreats, (struct retreat){.place = start});
		while (matcher->retreats.len > 0) {
			struct retreat way = matcher->retreats.at[--matcher->retreats.len];
			if (way.is_mark)
				marks[way.index] = way.place;
			if (way.is_mark || !follow(matcher, way, text, flags) ||
			    (is_found && marks[1] <= (size_t)groups[0].rm_eo))
				continue;
			is_found = true;
			for (size_t i = 0; i < PATTERN_GROUPS; i++)
				groups[i] = (regmatch_t){(regoff_t)marks[2 * i],
				                         (regoff_t)marks[2 * i + 1]};
			if (marks[1] == text.len) /* none can be longer */
				matcher->retreats.len = 0;
		}
	}
	return is_found;
}
