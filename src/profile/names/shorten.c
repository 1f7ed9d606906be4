/*
 * Fits names into a column. Cutting at the edge would keep the least telling part of a C++ or Rust
 * name, so it is shortened in steps until it fits: nested arguments go first, then leading modules,
 * then the return type or trait. Only as a last resort is the function's own name cut.
 */
#include "profile/shorten.h"

#include "base/intern.h"
#include "profile/symbol.h"

#define GAP ".."

/* <T as Trait> and (anonymous namespace) follow no name: they are part of the path. */
static bool opens_arguments(struct str before, struct str rest)
{
	return before.len > 0 && !is_one_of(str_last(before), " <&(") &&
	       !str_starts(rest, "<impl ") && !str_starts(rest, "(anonymous");
}

/* Empties the lists of arguments, generic or not, that are nested deeper than `keep`. */
static void drop_arguments(struct str name, size_t keep, struct buf *out)
{
	size_t nesting = 0; /* of <> and (), from the outermost list of arguments inwards */
	for (size_t at = 0, size; at < name.len; at += size) {
		struct str rest = str_skip(name, at);
		char c = rest.ptr[0];
		enum bracket bracket =
		        is_one_of(c, "<>()") ? symbol_bracket(name, at) : BRACKET_NONE;
		bool is_list = bracket == BRACKET_OPEN && opens_arguments(buf_str(out), rest);
		if (is_list && nesting >= keep) {
			struct str emptied = c == '<' ? STR("<" GAP ">") : STR("(" GAP ")");
			size = symbol_group_length(rest);
			buf_add(out, size > emptied.len ? emptied : str_head(rest, size));
		} else {
			nesting += is_list || (nesting > 0 && bracket == BRACKET_OPEN);
			nesting -= nesting > 0 && bracket == BRACKET_CLOSE;
			size = 1;
			buf_add_byte(out, c);
		}
	}
}

/* Leaves the last `keep` segments of each path. */
static void drop_modules(struct str name, size_t keep, struct buf *out)
{
	while (name.len > 0) {
		if (str_eat(&name, "(anonymous namespace)::"))
			continue;
		size_t starts[3] = {0}; /* of the last segments, newest first */
		size_t end = str_span(name, is_identifier);
		while (end > 0 && str_starts(str_skip(name, end), "::") &&
		       is_identifier(str_at(name, end + 2))) {
			starts[2] = starts[1];
			starts[1] = starts[0];
			starts[0] = end + 2;
			end = starts[0] + str_span(str_skip(name, starts[0]), is_identifier);
		}
		/* A path that ends in a type keeps one segment less, since a method may follow. */
		bool is_type =
		        is_upper(str_at(name, starts[0])) || str_starts(str_skip(name, end), "<");
		bool goes_on = str_ends(buf_str(out), "::");
		size_t from = goes_on ? 0 : starts[is_type && keep > 1 ? keep - 2 : keep - 1];
		end += end == 0;
		buf_add(out, str_slice(name, from, end));
		name = str_skip(name, end);
	}
}

/* A C++ template's return type, and the trait in Rust's <Type as Trait>. */
static void drop_qualifiers(struct str name, size_t keep, struct buf *out)
{
	(void)keep;
	size_t group = str_starts(name, "<") ? symbol_group_length(name) : 0;
	size_t as = str_find(str_head(name, group), " as ");
	if (as != NOT_FOUND) {
		buf_add(out, str_slice(name, 1, as));
		buf_add(out, str_skip(name, group));
		return;
	}
	bool is_cxx;
	size_t start = symbol_path_start(name, &is_cxx);
	name = str_skip(name, is_cxx ? start : 0);
	str_chop(&name, " const");
	buf_add(out, name);
}

/* As many whole characters from the end as fit in `width` columns. */
static struct str tail_within(struct str text, size_t width)
{
	size_t columns = text_columns(text);
	if (columns <= width)
		return text;
	struct str tail = str_skip(text, str_head_columns(text, columns - width).len);
	return text_columns(tail) > width ? str_skip(tail, str_head_columns(tail, 2).len) : tail;
}

/* A closure, a turbofish or a call operator is known only by the segment before it. */
static bool says_little(struct str segment)
{
	return is_one_of(str_at(segment, 0), "<{$") || str_starts(segment, "operator()");
}

/* Drops leading segments whole while that is enough, and then the middle of the last. */
static void cut(struct str name, size_t width, struct buf *out)
{
	size_t columns = text_columns(name);
	size_t last = 0;
	for (size_t at = 0; at < name.len;) {
		struct str rest = str_skip(name, at);
		bool ends_segment = str_starts(rest, "/") ||
		                    (str_starts(rest, "::") && !says_little(str_skip(rest, 2)));
		if (is_one_of(rest.ptr[0], "<(") && symbol_bracket(name, at) == BRACKET_OPEN)
			at += symbol_group_length(rest);
		else
			at += str_starts(rest, "::") ? 2 : 1;
		if (!ends_segment || at == name.len)
			continue;
		columns -= text_columns(str_slice(name, last, at));
		last = at;
		if (columns + strlen(GAP) <= width)
			break;
	}
	name = str_skip(name, last);
	if (columns + strlen(GAP) <= width && last > 0) {
		buf_add_text(out, GAP);
	} else if (columns > width) {
		if (str_chop(&name, "(" GAP ")"))
			str_chop(&name, "<" GAP ">");
		if (text_columns(name) > width) {
			size_t room = width > strlen(GAP) ? width - strlen(GAP) : 0;
			buf_add(out, str_head_columns(name, room - room / 3));
			buf_add_text(out, GAP);
			name = tail_within(name, room / 3);
		}
	}
	buf_add(out, name);
}

struct str shorten_name(struct arena *arena, struct str name, size_t width)
{
	static const struct {
		void (*shorten)(struct str name, size_t keep, struct buf *out);
		size_t keep;
	} steps[] = {{drop_arguments, 2}, {drop_modules, 3},   {drop_arguments, 1},
	             {drop_modules, 2},   {drop_arguments, 0}, {drop_qualifiers, 0}};
	if (width == 0 || text_columns(name) <= width)
		return name;
	struct arena scratch = {0};
	for (size_t i = 0; i <= LENGTH(steps) && text_columns(name) > width; i++) {
		struct buf shorter = {.arena = &scratch};
		if (i < LENGTH(steps))
			steps[i].shorten(name, steps[i].keep, &shorter);
		else
			cut(name, width, &shorter);
		name = buf_str(&shorter);
	}
	name = arena_copy(arena, name);
	arena_free(&scratch);
	return name;
}

/* Shortening only takes characters out and puts dots in, so this rules most names out quickly. */
static bool has_in_order(struct str name, struct str text)
{
	for (size_t i = 0; i < text.len; i++) {
		if (text.ptr[i] == '.')
			continue;
		size_t at = str_find_byte(name, text.ptr[i]);
		if (at == NOT_FOUND)
			return false;
		name = str_skip(name, at + 1);
	}
	return true;
}

bool shortens_to(struct str name, struct str text)
{
	enum {
		SLACK = 2 /* a cut on each side of the gap may stop short of a wide character */
	};
	if (!has_in_order(name, text))
		return false;
	struct arena scratch = {0};
	bool is_same = false;
	size_t columns = text_columns(text);
	for (size_t width = columns; width <= columns + SLACK && !is_same; width++)
		is_same = str_equal(shorten_name(&scratch, name, width), text);
	arena_free(&scratch);
	return is_same;
}

/* The word of `name` at which it first differs from `other`. */
static struct str first_difference(struct str name, struct str other)
{
	size_t at = str_common_prefix(name, other);
	at -= str_span_back(str_head(name, at), is_identifier);
	while (at < name.len && !is_identifier(name.ptr[at]))
		at++;
	return str_slice(name, at, at + str_span(str_skip(name, at), is_identifier));
}

/* The mark for names that no word tells apart. It depends only on the name, not on others. */
struct checksum {
	char text[sizeof "#abc"];
};

static struct checksum checksum_of(struct str name)
{
	static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";
	uint64_t hash = 0;
	for (size_t i = 0; i < name.len; i++)
		hash = hash_mix(hash, (unsigned char)name.ptr[i]);
	struct checksum checksum = {"#"};
	for (size_t i = 1; i + 1 < sizeof checksum.text; i++, hash /= sizeof digits - 1)
		checksum.text[i] = digits[hash % (sizeof digits - 1)];
	return checksum;
}

bool shorten_mark_fits(struct str name, struct str other, struct str mark)
{
	return str_starts(mark, "#") ? str_is(mark, checksum_of(name).text)
	                             : str_has_prefix(first_difference(name, other), mark);
}

static struct str fit_with_mark(struct arena *arena, struct str name, size_t width, struct str mark)
{
	struct buf marked = {.arena = arena};
	size_t used = text_columns(mark) + strlen(" []");
	buf_add(&marked, shorten_name(arena, name, width > used + 4 ? width - used : 4));
	buf_add_text(&marked, " [");
	buf_add(&marked, mark);
	buf_add_byte(&marked, ']');
	return buf_str(&marked);
}

const struct str *shorten_names(struct arena *arena, struct str *names, const size_t *widths,
                                size_t count)
{
	struct names looks = {.arena = arena};
	struct str *whole = NEW(arena, struct str, count);
	struct str *marks = NEW(arena, struct str, count);
	uint32_t *look_alike = ids_new(arena, count); /* another row with the same look */
	uint32_t *first_with = ids_new(arena, count); /* by look */
	for (uint32_t i = 0; i < count; i++) {
		whole[i] = names[i];
		names[i] = shorten_name(arena, names[i], widths[i]);
		uint32_t *first = &first_with[names_add(&looks, names[i])];
		if (*first == NONE) {
			*first = i;
		} else if (!str_equal(whole[i], whole[*first])) {
			look_alike[i] = *first;
			look_alike[*first] = look_alike[*first] != NONE ? look_alike[*first] : i;
		}
	}
	for (uint32_t i = 0; i < count; i++) {
		if (look_alike[i] == NONE || str_equal(names[i], whole[i]))
			continue;
		marks[i] = str_head_columns(first_difference(whole[i], whole[look_alike[i]]),
		                            widths[i] / 3);
		names[i] = fit_with_mark(arena, whole[i], widths[i], marks[i]);
		if (marks[i].len == 0 || names_find(&looks, names[i]) != NONE) {
			marks[i] = arena_copy(arena, str_from(checksum_of(whole[i]).text));
			names[i] = fit_with_mark(arena, whole[i], widths[i], marks[i]);
		}
		names_add(&looks, names[i]);
	}
	return marks;
}
