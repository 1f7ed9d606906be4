/*
 * Takes out of a path what depends on where and when it was built: temporary directories, hashes,
 * versions, and each "." and "..". It goes through the path one component at a time.
 */
#include "profile/normalise.h"

static bool is_temporary_part(char c)
{
	return is_alnum(c) || c == '_';
}

static bool is_uuid(struct str part)
{
	static const size_t sizes[] = {8, 4, 4, 4, 12};
	for (size_t i = 0; i < LENGTH(sizes); i++) {
		struct str group = str_next_field(&part, '-');
		if (group.len != sizes[i] || !str_all(group, is_hex))
			return false;
	}
	return part.len == 0;
}

/* As mktemp and its like name a directory. What comes before one is dropped with it. */
static bool is_temporary_root(struct str part)
{
	if (str_eat(&part, ".tmp") || str_eat(&part, "tmp."))
		return part.len >= 6 && str_all(part, is_temporary_part);
	return is_uuid(part);
}

static bool is_version_part(char c)
{
	return is_digit(c) || c == '.';
}

/* ring-0.17.8, glibc-2.27, tokio-1.0.0-rc.1, and Go's text@v0.14.0. */
static struct str without_version(struct str part)
{
	for (size_t at = 1; at < part.len; at++) {
		struct str rest = str_skip(part, at);
		if (!str_eat(&rest, "-") && !str_eat(&rest, "@v"))
			continue;
		struct str version = str_head(rest, str_span(rest, is_version_part));
		bool ends_there = version.len == rest.len || is_one_of(rest.ptr[version.len], "-+");
		if (is_digit(str_at(version, 0)) && str_has(version, ".") && ends_there)
			return str_head(part, at);
	}
	return part;
}

static struct str without_hash(struct str part)
{
	size_t digits = str_span_back(part, is_hex);
	if (digits >= 16 && digits + 1 < part.len && part.ptr[part.len - digits - 1] == '-')
		return str_head(part, part.len - digits - 1);
	return part;
}

/* libfoo.so.1.2, libc-2.27.so, librustc_driver-<hash>.so, deps/bench-<hash>. */
static void add_file_name(struct str name, bool keep_versions, struct buf *out)
{
	struct str stem = name;
	size_t version = str_find(name, ".so.");
	if (!keep_versions && version != NOT_FOUND &&
	    is_digit(str_at(name, version + strlen(".so."))))
		stem.len = version + strlen(".so");
	bool is_library = str_chop(&stem, ".so");
	stem = without_hash(is_library ? stem : name);
	buf_add(out, is_library && !keep_versions ? without_version(stem) : stem);
	buf_add_text(out, is_library ? ".so" : "");
}

static void drop_last_directory(struct buf *out)
{
	struct str parent = str_head(buf_str(out), out->len - 1);
	size_t slash = str_find_last_byte(parent, '/');
	if (slash != NOT_FOUND)
		out->len = slash + 1;
	else if (parent.len > 0)
		out->len = 0;
}

void normalise_path(struct str path, bool keep_versions, struct buf *out)
{
	enum {
		NIX_HASH = 32,
		SHORTEST_HASH = 32 /* MD5, of those that name a whole directory */
	};
	buf_set(out, str_starts(path, "/") ? STR("/") : STR(""));
	for (;;) {
		size_t left = path.len;
		struct str part = str_next_field(&path, '/');
		bool is_last = part.len == left;
		if (str_is(buf_str(out), "/nix/store/") && str_at(part, NIX_HASH) == '-')
			part = str_skip(part, NIX_HASH + 1);
		if (is_last) {
			add_file_name(part, keep_versions, out);
			return;
		}
		if (str_is(part, "..")) {
			drop_last_directory(out);
		} else if (is_temporary_root(part)) {
			out->len = 0;
		} else if (part.len > 0 && !str_is(part, ".") &&
		           !(part.len >= SHORTEST_HASH && str_all(part, is_hex))) {
			part = without_hash(part);
			buf_add(out, keep_versions ? part : without_version(part));
			buf_add_byte(out, '/');
		}
	}
}
