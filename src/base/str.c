/* The string functions that are too long to stand in the header. */
#include "base/str.h"

size_t str_find_last_byte(struct str s, char c)
{
	for (uint64_t bytes; s.len >= sizeof bytes; s.len -= sizeof bytes) {
		memcpy(&bytes, s.ptr + s.len - sizeof bytes, sizeof bytes);
		if (any_byte_below(bytes ^ EACH_BYTE(c), 1) != 0)
			break;
	}
	for (size_t i = s.len; i-- > 0;)
		if (s.ptr[i] == c)
			return i;
	return NOT_FOUND;
}

size_t str_find(struct str s, const char *needle)
{
	for (size_t at = 0; at < s.len; at++) {
		const char *first = memchr(s.ptr + at, needle[0], s.len - at);
		if (first == NULL)
			break;
		at = (size_t)(first - s.ptr);
		size_t same = 1;
		while (needle[same] != '\0' && str_at(s, at + same) == needle[same])
			same++;
		if (needle[same] == '\0')
			return at;
	}
	return NOT_FOUND;
}

bool str_has(struct str s, const char *needle)
{
	return str_find(s, needle) != NOT_FOUND;
}

struct str str_after(struct str s, const char *needle)
{
	return str_skip(str_skip(s, str_find(s, needle)), strlen(needle));
}

int str_compare(struct str a, struct str b)
{
	size_t n = a.len < b.len ? a.len : b.len;
	int order = n > 0 ? memcmp(a.ptr, b.ptr, n) : 0;
	return order != 0 ? order : (a.len > b.len) - (a.len < b.len);
}

bool str_equal_any_case(struct str a, struct str b)
{
	if (a.len != b.len)
		return false;
	for (size_t i = 0; i < a.len; i++)
		if (a.ptr[i] != b.ptr[i] && !(is_alpha(a.ptr[i]) && (a.ptr[i] ^ 0x20) == b.ptr[i]))
			return false;
	return true;
}

bool str_equal_but_for_blanks(struct str a, struct str b)
{
	for (;; a = str_skip(a, 1), b = str_skip(b, 1)) {
		a = str_skip(a, str_span(a, is_blank));
		b = str_skip(b, str_span(b, is_blank));
		if (a.len == 0 || b.len == 0 || a.ptr[0] != b.ptr[0])
			return a.len == 0 && b.len == 0;
	}
}

struct str str_basename(struct str path)
{
	size_t slash = str_find_last_byte(path, '/');
	return slash == NOT_FOUND ? path : str_skip(path, slash + 1);
}

/* The word's length, if the text begins with it; or NOT_FOUND. Their first bytes are the same. */
static inline size_t matched_length(struct str s, const char *word)
{
	size_t n = 1;
	while (word[n] != '\0' && n < s.len && word[n] == s.ptr[n])
		n++;
	return word[n] == '\0' ? n : NOT_FOUND;
}

bool str_is_any(struct str s, const char *const *list)
{
	for (char first = str_at(s, 0); *list != NULL; list++)
		if (first == **list && (first == '\0' ? 0 : matched_length(s, *list)) == s.len)
			return true;
	return false;
}

bool str_starts_any(struct str s, const char *const *list)
{
	for (char first = str_at(s, 0); *list != NULL; list++)
		if (first == **list && (first == '\0' || matched_length(s, *list) != NOT_FOUND))
			return true;
	return false;
}

bool str_has_any(struct str s, const char *const *list)
{
	while (*list != NULL && !str_has(s, *list))
		list++;
	return *list != NULL;
}

static uint64_t may_hold_blank(uint64_t bytes)
{
	return any_byte_below(bytes, ' ' + 1);
}

struct str str_next_word(struct str *s)
{
	*s = str_skip(*s, str_span(*s, is_blank));
	struct str word = {s->ptr, str_span_eights(*s, may_hold_blank)};
	while (word.len < s->len && (s->ptr[word.len] > ' ' || !is_blank(s->ptr[word.len])))
		word.len++;
	*s = str_skip(*s, word.len);
	return word;
}

size_t str_decode(struct str s, uint32_t *code)
{
	static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
	uint32_t lead = (unsigned char)str_at(s, 0);
	*code = lead;
	if (lead < 0x80)
		return 1;
	if (lead < 0xc2 || lead > 0xf4)
		return 0;
	size_t size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
	uint32_t value = lead & (0x7fU >> size);
	for (size_t i = 1; i < size; i++) {
		uint32_t next = (unsigned char)str_at(s, i);
		if ((next & 0xc0) != 0x80)
			return 0;
		value = value << 6 | (next & 0x3f);
	}
	if (value < smallest[size] || value > 0x10ffff || (value >= 0xd800 && value < 0xe000))
		return 0;
	*code = value;
	return size;
}

size_t str_common_prefix(struct str a, struct str b)
{
	enum {
		STRIDE = 16
	};
	size_t most = a.len < b.len ? a.len : b.len;
	size_t n = 0;
	while (n + STRIDE <= most && memcmp(a.ptr + n, b.ptr + n, STRIDE) == 0)
		n += STRIDE;
	while (n < most && a.ptr[n] == b.ptr[n])
		n++;
	return n;
}

size_t str_common_suffix(struct str a, struct str b)
{
	size_t n = 0;
	while (n < a.len && n < b.len && a.ptr[a.len - 1 - n] == b.ptr[b.len - 1 - n])
		n++;
	return n;
}

struct str str_common_ending(struct str a, struct str b)
{
	size_t n = str_common_suffix(a, b);
	struct str ending = str_tail(a, n);
	bool is_whole = (n == a.len || a.ptr[a.len - n - 1] == '/') &&
	                (n == b.len || b.ptr[b.len - n - 1] == '/');
	if (!is_whole || str_starts(ending, "/"))
		str_next_field(&ending, '/');
	return ending;
}

size_t str_distance(struct str a, struct str b)
{
	enum {
		LONGEST = 64
	};
	size_t row[LONGEST + 1];
	b = str_head(b, LONGEST);
	for (size_t j = 0; j <= b.len; j++)
		row[j] = j;
	for (size_t i = 0; i < a.len; i++) {
		size_t diagonal = row[0]++;
		for (size_t j = 1; j <= b.len; j++) {
			size_t best = diagonal + (a.ptr[i] != b.ptr[j - 1]);
			best = row[j] + 1 < best ? row[j] + 1 : best;
			diagonal = row[j];
			row[j] = row[j - 1] + 1 < best ? row[j - 1] + 1 : best;
		}
	}
	return row[b.len];
}

struct str str_longer_ending(struct str path, struct str ending)
{
	size_t before = path.len - ending.len - (ending.len > 0);
	size_t slash = str_find_last_byte(str_head(path, before), '/');
	return slash == NOT_FOUND ? path : str_skip(path, slash + 1);
}
