/* Internal. String views: counted bytes that somebody else owns. ASCII rules, in any locale. */
#ifndef CGDELTA_BASE_STR_H
#define CGDELTA_BASE_STR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct str {
	const char *ptr;
	size_t len;
};

#define STR(literal) ((struct str){"" literal, sizeof(literal) - 1})
#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define NOT_FOUND SIZE_MAX

/*
 * For "%.*s" in a message, which a 100 KB symbol must not flood. It cuts the text short, so text
 * that is stored, compared or parsed must be copied with buf_add() instead.
 */
#define STR_ARG(s) str_quoted_length(s), (s).ptr

static inline int str_quoted_length(struct str s)
{
	return s.len < 300 ? (int)s.len : 300;
}

static inline bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline bool is_lower(char c)
{
	return c >= 'a' && c <= 'z';
}

static inline bool is_upper(char c)
{
	return c >= 'A' && c <= 'Z';
}

static inline bool is_alpha(char c)
{
	return is_lower(c) || is_upper(c);
}

static inline bool is_alnum(char c)
{
	return is_alpha(c) || is_digit(c);
}

/* Lower case only, as compilers write their hashes. */
static inline bool is_hex(char c)
{
	return is_digit(c) || (c >= 'a' && c <= 'f');
}

static inline bool is_any_hex(char c)
{
	return is_digit(c) || (unsigned)((c | 0x20) - 'a') < 6;
}

/* The value of a hexadecimal digit in either case; 16 for any other character. */
static inline uint32_t digit_value(char c)
{
	if (is_digit(c))
		return (uint32_t)(c - '0');
	return is_any_hex(c) ? (uint32_t)((c | 0x20) - 'a' + 10) : 16;
}

static inline bool is_identifier(char c)
{
	return is_alnum(c) || c == '_' || (unsigned char)c >= 0x80;
}

static inline bool is_blank(char c)
{
	return c == ' ' || c == '\t';
}

static inline bool is_space(char c)
{
	return is_blank(c) || c == '\n';
}

static inline bool is_not_blank(char c)
{
	return !is_blank(c);
}

static inline bool is_one_of(char c, const char *set)
{
	return c != '\0' && strchr(set, c) != NULL;
}

static inline struct str str_from(const char *text)
{
	return (struct str){text, strlen(text)};
}

static inline struct str str_head(struct str s, size_t n)
{
	return (struct str){s.ptr, n < s.len ? n : s.len};
}

/* What follows the first n bytes. */
static inline struct str str_skip(struct str s, size_t n)
{
	n = n < s.len ? n : s.len;
	return n == 0 ? s : (struct str){s.ptr + n, s.len - n};
}

/* The last n bytes, or all if there are fewer. */
static inline struct str str_tail(struct str s, size_t n)
{
	return str_skip(s, n < s.len ? s.len - n : 0);
}

static inline struct str str_slice(struct str s, size_t from, size_t to)
{
	return str_skip(str_head(s, to), from);
}

/* NUL outside the view, so that a scan may look one step past either end. */
static inline char str_at(struct str s, size_t i)
{
	if (i < s.len)
		return s.ptr[i];
	return '\0';
}

static inline char str_last(struct str s)
{
	return str_at(s, s.len - 1);
}

static inline bool str_equal(struct str a, struct str b)
{
	return a.len == b.len && (a.len == 0 || memcmp(a.ptr, b.ptr, a.len) == 0);
}

static inline bool str_is(struct str s, const char *text)
{
	return str_equal(s, str_from(text));
}

static inline bool str_has_prefix(struct str s, struct str prefix)
{
	return s.len >= prefix.len && str_equal((struct str){s.ptr, prefix.len}, prefix);
}

static inline bool str_starts(struct str s, const char *prefix)
{
	return str_has_prefix(s, str_from(prefix));
}

static inline bool str_ends(struct str s, const char *suffix)
{
	size_t n = strlen(suffix);
	return n == 0 || (s.len >= n && memcmp(s.ptr + s.len - n, suffix, n) == 0);
}

/* Drop a prefix or a suffix; on false, *s is untouched. */
static inline bool str_eat(struct str *s, const char *prefix)
{
	if (!str_starts(*s, prefix))
		return false;
	*s = str_skip(*s, strlen(prefix));
	return true;
}

static inline bool str_chop(struct str *s, const char *suffix)
{
	if (!str_ends(*s, suffix))
		return false;
	s->len -= strlen(suffix);
	return true;
}

/* How many bytes at the start, or at the end, pass the test. */
static inline size_t str_span(struct str s, bool (*test)(char))
{
	size_t n = 0;
	while (n < s.len && test(s.ptr[n]))
		n++;
	return n;
}

static inline size_t str_span_back(struct str s, bool (*test)(char))
{
	size_t n = 0;
	while (n < s.len && test(s.ptr[s.len - 1 - n]))
		n++;
	return n;
}

/* The first byte is the lowest, on any machine. Compilers make one load of this. */
static inline uint64_t eight_bytes(const void *at)
{
	const unsigned char *b = at;
	return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
	       (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
	       (uint64_t)b[7] << 56;
}

/* For scanning long text eight bytes at a time. The order of the bytes does not matter. */
#define EACH_BYTE(byte) (0x0101010101010101U * (uint8_t)(byte))

/* Nonzero if any byte is below `limit`, which is at most 128. */
static inline uint64_t any_byte_below(uint64_t bytes, char limit)
{
	return (bytes - EACH_BYTE(limit)) & ~bytes & EACH_BYTE(0x80);
}

/* A head start for str_span: the length of the leading groups of eight for which `stops` is 0. */
static inline size_t str_span_eights(struct str s, uint64_t (*stops)(uint64_t))
{
	size_t n = 0;
	for (uint64_t bytes; n + sizeof bytes <= s.len; n += sizeof bytes) {
		memcpy(&bytes, s.ptr + n, sizeof bytes);
		if (stops(bytes) != 0)
			break;
	}
	return n;
}

static inline bool str_all(struct str s, bool (*test)(char))
{
	return s.len > 0 && str_span(s, test) == s.len;
}

static inline size_t str_find_byte(struct str s, char c)
{
	const char *at = s.len > 0 ? memchr(s.ptr, c, s.len) : NULL;
	return at != NULL ? (size_t)(at - s.ptr) : NOT_FOUND;
}

static inline struct str str_trim(struct str s)
{
	s = str_skip(s, str_span(s, is_blank));
	return str_head(s, s.len - str_span_back(s, is_blank));
}

/* Takes what comes before the next separator off *s, and the separator too. */
static inline struct str str_next_field(struct str *s, char separator)
{
	struct str field = str_head(*s, str_find_byte(*s, separator));
	*s = str_skip(*s, field.len + 1);
	return field;
}

size_t str_find_last_byte(struct str s, char c);
size_t str_find(struct str s, const char *needle);
bool str_has(struct str s, const char *needle);

/* What follows the first such needle; nothing if there is none. */
struct str str_after(struct str s, const char *needle);

int str_compare(struct str a, struct str b);
/* How many bytes must be added, dropped or changed to make one the other; for short texts. */
size_t str_distance(struct str a, struct str b);

bool str_equal_any_case(struct str a, struct str b);
bool str_equal_but_for_blanks(struct str a, struct str b);
struct str str_basename(struct str path);

/* How many bytes two texts share at their starts, or at their ends. */
size_t str_common_prefix(struct str a, struct str b);
size_t str_common_suffix(struct str a, struct str b);

/* The longest ending that two paths share, in whole components. */
struct str str_common_ending(struct str a, struct str b);

/* The ending of `path` that has one component more than `ending`. */
struct str str_longer_ending(struct str path, struct str ending);

/* Each list ends with NULL. */
bool str_is_any(struct str s, const char *const *list);
bool str_starts_any(struct str s, const char *const *list);
bool str_has_any(struct str s, const char *const *list);

/* Takes the next run of non-blanks off *s. */
struct str str_next_word(struct str *s);

/* How wide the text is in a terminal, whatever the locale. */
size_t text_columns(struct str text);

/* As much of the text as fits in `width` columns. */
struct str str_head_columns(struct str text, size_t width);

/* Decodes the character that s begins with. Returns its size, or 0 if it is not valid UTF-8. */
size_t str_decode(struct str s, uint32_t *code);

#endif
