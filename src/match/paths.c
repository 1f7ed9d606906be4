/* Which file is which, and which object: equal when stable, or else by the longest common ending.
 */
#include "matcher.h"
#include "stable.h"

struct path {
	struct str text;
	name_id id;
	enum side side;
};

/* For one kind of path. Arrays are by name. */
struct path_map {
	struct matcher *matcher;
	struct arena *arena;
	size_t written_count;
	uint8_t *written_sides; /* a bit for each side that has it */
	name_id *stable;        /* of a written path */
	uint8_t *stable_sides;
	name_id *shared; /* of a stable path, if it has a partner that is spelt otherwise */
	VEC(struct path) alone;
};

static name_id stabilise(const struct path_map *map, name_id written, bool keep_versions,
                         struct buf scratch[2])
{
	struct names *names = map->matcher->pair->names;
	const struct match_options *options = map->matcher->options;
	buf_set(&scratch[0], names_text(names, written));
	patterns_rewrite(&options->file_rewrites, &scratch[0], &scratch[1]);
	if (!options->exact_names)
		stable_path(buf_str(&scratch[0]), keep_versions, &scratch[1]);
	struct str path = buf_str(&scratch[!options->exact_names]);
	return path.len > 0 ? names_add(names, path) : written;
}

static void make_stable(struct path_map *map)
{
	struct buf scratch[2] = {{.arena = map->arena}, {.arena = map->arena}};
	name_id *versioned = ids_new(map->arena, map->written_count);
	for (name_id id = 0; id < map->written_count; id++) {
		if (map->written_sides[id] != 0) {
			versioned[id] = stabilise(map, id, true, scratch);
			map->stable[id] = stabilise(map, id, false, scratch);
		}
	}
	/* Where one build holds two versions of a library, the version is what tells them apart. */
	size_t count = map->matcher->pair->names->texts.len;
	bool *needs_version = NEW(map->arena, bool, count);
	for (enum side side = BASE; side < SIDES; side++) {
		name_id *seen = ids_new(map->arena, count);
		for (name_id id = 0; id < map->written_count; id++) {
			if ((map->written_sides[id] >> side & 1) == 0)
				continue;
			name_id *other = &seen[map->stable[id]];
			needs_version[map->stable[id]] |= *other != NONE && *other != versioned[id];
			*other = versioned[id];
		}
		arena_release(map->arena, seen);
	}
	map->stable_sides = NEW(map->arena, uint8_t, count);
	map->shared = ids_new(map->arena, count);
	for (name_id id = 0; id < map->written_count; id++) {
		if (map->written_sides[id] == 0)
			continue;
		if (needs_version[map->stable[id]])
			map->stable[id] = versioned[id];
		map->stable_sides[map->stable[id]] |= map->written_sides[id];
	}
}

static size_t common_bytes(struct str a, struct str b)
{
	size_t n = 0;
	while (n < a.len && n < b.len && a.ptr[a.len - 1 - n] == b.ptr[b.len - 1 - n])
		n++;
	return n;
}

/* From the end, with / before any other byte, so that paths with a common ending are neighbours. */
static int compare_endings(const void *left, const void *right)
{
	struct str a = ((const struct path *)left)->text;
	struct str b = ((const struct path *)right)->text;
	size_t n = common_bytes(a, b);
	if (n == a.len || n == b.len)
		return ORDER(a.len, b.len);
	int x = (unsigned char)a.ptr[a.len - 1 - n];
	int y = (unsigned char)b.ptr[b.len - 1 - n];
	return ORDER(x == '/' ? -1 : x, y == '/' ? -1 : y);
}

/* In whole components. */
static struct str common_ending(struct str a, struct str b)
{
	size_t n = common_bytes(a, b);
	struct str ending = str_skip(a, a.len - n);
	bool is_whole = (n == a.len || a.ptr[a.len - n - 1] == '/') &&
	                (n == b.len || b.ptr[b.len - n - 1] == '/');
	if (!is_whole || str_starts(ending, "/"))
		str_next_field(&ending, '/');
	return ending;
}

/* Directories, and for each the sides that have a file somewhere below it. */
struct tree {
	struct names directories;
	VEC(uint8_t) sides;
	VEC(bool) holds_shared_file;
};

static struct tree survey_tree(const struct path_map *map, size_t stable_count)
{
	enum {
		DEEPEST = 64
	};
	struct tree tree = {.directories.arena = map->arena};
	for (name_id id = 0; id < stable_count; id++) {
		struct str path = names_text(map->matcher->pair->names, id);
		for (size_t at = 1, depth = 0;
		     map->stable_sides[id] != 0 && at < path.len && depth < DEEPEST; at++) {
			if (path.ptr[at] != '/')
				continue;
			depth++;
			name_id directory = names_add(&tree.directories, str_head(path, at + 1));
			if (directory == tree.sides.len) {
				VEC_PUSH(map->arena, tree.sides, 0);
				VEC_PUSH(map->arena, tree.holds_shared_file, false);
			}
			tree.sides.at[directory] |= map->stable_sides[id];
			tree.holds_shared_file.at[directory] |= map->stable_sides[id] == BOTH_SIDES;
		}
	}
	return tree;
}

/*
 * ptr/mod.rs and slice/mod.rs end alike, and a cut-off can leave each on one side only. They are
 * two files if only their names agree, and both sides know the tree that they stand in.
 */
static bool are_namesakes(const struct tree *tree, struct str a, struct str b, struct str ending)
{
	if (str_has(ending, "/") || a.len == ending.len || b.len == ending.len)
		return false;
	struct str roots[] = {str_head(a, a.len - ending.len), str_head(b, b.len - ending.len)};
	for (size_t i = 0; i < LENGTH(roots); i++) {
		name_id directory = names_find(&tree->directories, roots[i]);
		if (directory != NONE && tree->sides.at[directory] == BOTH_SIDES)
			return true;
	}
	size_t parent = 0;
	for (size_t i = 0; i < a.len && i < b.len && a.ptr[i] == b.ptr[i]; i++)
		parent = a.ptr[i] == '/' ? i + 1 : parent;
	name_id directory = names_find(&tree->directories, str_head(a, parent));
	return directory != NONE && tree->holds_shared_file.at[directory];
}

static size_t kinship(const struct path_map *map, size_t i)
{
	return i < map->alone.len && i > 0
	               ? common_ending(map->alone.at[i - 1].text, map->alone.at[i].text).len
	               : 0;
}

static void share(struct path_map *map, const struct path *a, const struct path *b,
                  struct str label, size_t stable_count)
{
	name_id id = names_add(map->matcher->pair->names, label);
	bool is_taken =
	        id < stable_count && map->stable_sides[id] != 0 && id != a->id && id != b->id;
	map->shared[a->id] = map->shared[b->id] = !is_taken ? id : a->side == CAND ? a->id : b->id;
}

/* Pairs the neighbours that are closer to each other than to any third. */
static bool pair_neighbours(struct path_map *map, const struct tree *tree, size_t stable_count)
{
	for (size_t i = 1; i < map->alone.len; i++) {
		const struct path *a = &map->alone.at[i - 1];
		const struct path *b = &map->alone.at[i];
		struct str ending = common_ending(a->text, b->text);
		if (a->side != b->side && ending.len > kinship(map, i - 1) &&
		    ending.len > kinship(map, i + 1) &&
		    (tree == NULL || !are_namesakes(tree, a->text, b->text, ending)))
			share(map, a, b, ending, stable_count);
	}
	size_t before = map->alone.len;
	map->alone.len = 0;
	for (size_t i = 0; i < before; i++)
		if (map->shared[map->alone.at[i].id] == NONE)
			map->alone.at[map->alone.len++] = map->alone.at[i];
	return map->alone.len < before;
}

/* Two builds are often told apart by the program's name alone, as ./old and ./new. */
static void pair_programs(struct path_map *map, size_t stable_count)
{
	const struct path *programs[SIDES] = {NULL, NULL};
	for (size_t i = 0; i < map->alone.len; i++) {
		const struct path *path = &map->alone.at[i];
		struct str command = map->matcher->pair->profiles[path->side].command;
		if (str_equal(str_basename(str_next_word(&command)), str_basename(path->text)))
			programs[path->side] = path;
	}
	if (programs[BASE] != NULL && programs[CAND] != NULL)
		share(map, programs[BASE], programs[CAND], programs[CAND]->text, stable_count);
}

static void pair_paths(struct path_map *map, bool are_objects)
{
	enum {
		MAX_ROUNDS = 8
	};
	make_stable(map);
	const struct names *names = map->matcher->pair->names;
	size_t stable_count = names->texts.len;
	for (name_id id = NAME_UNKNOWN + 1; id < stable_count; id++) {
		uint8_t sides = map->stable_sides[id];
		if (sides != 0 && sides != BOTH_SIDES)
			VEC_PUSH(map->arena, map->alone,
			         (struct path){names_text(names, id), id,
			                       sides == 1 << BASE ? BASE : CAND});
	}
	if (map->alone.len == 0 || map->matcher->options->exact_names)
		return;
	sort(map->alone.at, map->alone.len, sizeof *map->alone.at, compare_endings);
	bool is_cut = !are_objects && pair_is_cut(map->matcher->pair);
	struct tree tree = is_cut ? survey_tree(map, stable_count) : (struct tree){0};
	for (size_t round = 0; round < MAX_ROUNDS; round++)
		if (!pair_neighbours(map, is_cut ? &tree : NULL, stable_count))
			break;
	if (are_objects)
		pair_programs(map, stable_count);
}

static struct path_map map_new(struct matcher *matcher, struct arena *arena)
{
	size_t count = matcher->pair->names->texts.len;
	return (struct path_map){matcher, arena, count, NEW(arena, uint8_t, count),
	                         .stable = ids_new(arena, count)};
}

static name_id map_get(const struct path_map *map, name_id written)
{
	name_id stable = map->stable[written];
	return map->shared[stable] != NONE ? map->shared[stable] : stable;
}

void match_paths(struct matcher *matcher)
{
	struct arena arena = {0};
	struct path_map files = map_new(matcher, &arena);
	struct path_map objects = map_new(matcher, &arena);
	for (enum side side = BASE; side < SIDES; side++) {
		const struct profile *profile = &matcher->pair->profiles[side];
		for (size_t i = 0; i < profile->entries.len; i++) {
			struct place place = profile->entries.at[i].place;
			objects.written_sides[place.object] |= (uint8_t)(1U << side);
			files.written_sides[place.file] |= (uint8_t)(1U << side);
			if (place.home != NONE)
				files.written_sides[place.home] |= (uint8_t)(1U << side);
		}
	}
	pair_paths(&files, false);
	pair_paths(&objects, true);
	for (enum side side = BASE; side < SIDES; side++) {
		const struct profile *profile = &matcher->pair->profiles[side];
		for (size_t i = 0; i < profile->entries.len; i++) {
			struct place place = profile->entries.at[i].place;
			matcher->result.entries[side][i].object = map_get(&objects, place.object);
			matcher->result.entries[side][i].file = map_get(&files, place.file);
			matcher->facts[side][i].home =
			        place.home != NONE ? map_get(&files, place.home) : NONE;
		}
	}
	arena_free(&arena);
}
