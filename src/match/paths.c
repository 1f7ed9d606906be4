/*
 * Decides which source file is which, and which object. Two builds are often made in different
 * directories, so that /old/src/a.c and /new/src/a.c are one file.
 *
 * Paths that are equal once normalised are the same. The rest are sorted by their endings, so that
 * each stands next to its likeliest match. Two neighbours from different sides are paired if they
 * share more of an ending than either does with its other neighbour, and that ending, src/a.c,
 * names them. Taking a pair out makes new neighbours, so this is done a few times.
 */
#include "matcher.h"
#include "profile/normalise.h"

/* A normalised path that only one side has. */
struct path {
	struct str text;
	name_id id;
	enum side side;
};

struct normalised_facts {
	uint8_t sides;          /* that have it */
	bool needs_version;     /* one side has it in two versions */
	name_id written[SIDES]; /* a path that each side wrote for it, or NONE */
	name_id shared;         /* its name among the pair's, if it was paired; or NONE */
};

/* For one kind of path: files or objects. */
struct path_map {
	struct matcher *matcher;
	struct arena *arena;
	VEC(name_id) written;
	uint8_t *written_sides; /* by written path */
	name_id *mapped;        /* likewise: its id in `normalised`, and later its final name */
	struct names normalised;
	VEC(struct normalised_facts) facts; /* by normalised path */
	VEC(struct path) alone;
	struct buf text, spare;
	bool doubts_moves; /* an equal file name is not enough: see are_two_files */
};

static name_id normalised_id(struct path_map *map, name_id written, bool keep_versions)
{
	const struct match_options *options = map->matcher->options;
	struct str original = names_text(map->matcher->pair->names, written);
	buf_set(&map->text, original);
	patterns_rewrite(&options->file_rewrites, &map->text, &map->spare);
	if (!options->exact_names)
		normalise_path(buf_str(&map->text), keep_versions, &map->spare);
	struct str path = buf_str(options->exact_names ? &map->text : &map->spare);
	name_id id = names_add(&map->normalised, path.len > 0 ? path : original);
	if (id == map->facts.len)
		VEC_PUSH(map->arena, map->facts,
		         (struct normalised_facts){.written = {NONE, NONE}, .shared = NONE});
	return id;
}

/* Where one build holds two versions of a library, the version is what tells them apart. */
static void normalise(struct path_map *map)
{
	for (size_t i = 0; i < map->written.len; i++) {
		name_id id = map->written.at[i];
		name_id normalised = map->mapped[id] = normalised_id(map, id, false);
		for (enum side side = BASE; side < SIDES; side++) {
			if ((map->written_sides[id] & 1 << side) == 0)
				continue;
			name_id other = map->facts.at[normalised].written[side];
			if (other != NONE &&
			    normalised_id(map, other, true) != normalised_id(map, id, true))
				map->facts.at[normalised].needs_version = true;
			map->facts.at[normalised].written[side] = id;
		}
	}
	for (size_t i = 0; i < map->written.len; i++) {
		name_id id = map->written.at[i];
		if (map->facts.at[map->mapped[id]].needs_version)
			map->mapped[id] = normalised_id(map, id, true);
		map->facts.at[map->mapped[id]].sides |= map->written_sides[id];
	}
}

/* From the end, with / before any other byte, so that paths with a common ending are neighbours. */
static int compare_endings(const void *left, const void *right)
{
	struct str a = ((const struct path *)left)->text;
	struct str b = ((const struct path *)right)->text;
	size_t n = str_common_suffix(a, b);
	if (n == a.len || n == b.len)
		return ORDER(a.len, b.len);
	int x = (unsigned char)a.ptr[a.len - 1 - n];
	int y = (unsigned char)b.ptr[b.len - 1 - n];
	return ORDER(x == '/' ? -1 : x, y == '/' ? -1 : y);
}

/* Directories; for each, the sides that have a file below it, and whether both have the same. */
struct directory_tree {
	struct names directories;
	VEC(uint8_t) sides;
	VEC(bool) holds_shared_file;
};

/* Only so deep, or a very long path would take quadratic time. */
static struct directory_tree survey_tree(const struct path_map *map)
{
	enum {
		MAX_DEPTH = 64
	};
	struct directory_tree tree = {.directories.arena = map->arena};
	for (name_id id = 0; id < map->facts.len; id++) {
		struct str path = names_text(&map->normalised, id);
		uint8_t sides = map->facts.at[id].sides;
		for (size_t at = 1, depth = 0; sides != 0 && at < path.len && depth < MAX_DEPTH;
		     at++) {
			if (path.ptr[at] != '/')
				continue;
			depth++;
			name_id directory = names_add(&tree.directories, str_head(path, at + 1));
			if (directory == tree.sides.len) {
				VEC_PUSH(map->arena, tree.sides, 0);
				VEC_PUSH(map->arena, tree.holds_shared_file, false);
			}
			tree.sides.at[directory] |= sides;
			tree.holds_shared_file.at[directory] |= sides == BOTH_SIDES;
		}
	}
	return tree;
}

/*
 * ptr/mod.rs and slice/mod.rs end alike, and a threshold can leave each on one side only. If only
 * the file names agree, they are two files when their directories have plainly not moved: both
 * sides have files in one of them, or share a file below the directory that holds both.
 */
static bool are_two_files(const struct directory_tree *tree, struct str a, struct str b,
                          struct str ending)
{
	if (str_has(ending, "/") || a.len == ending.len || b.len == ending.len)
		return false;
	struct str roots[] = {str_head(a, a.len - ending.len), str_head(b, b.len - ending.len)};
	for (size_t i = 0; i < LENGTH(roots); i++) {
		name_id directory = names_find(&tree->directories, roots[i]);
		if (directory < tree->sides.len && tree->sides.at[directory] == BOTH_SIDES)
			return true;
	}
	struct str shared = str_head(a, str_common_prefix(a, b));
	struct str parent = str_head(shared, shared.len - str_basename(shared).len);
	name_id directory = names_find(&tree->directories, parent);
	return directory < tree->holds_shared_file.len && tree->holds_shared_file.at[directory];
}

/* The length of the ending that a path shares with the one before it. */
static size_t overlap(const struct path_map *map, size_t i)
{
	return i < map->alone.len && i > 0
	               ? str_common_ending(map->alone.at[i - 1].text, map->alone.at[i].text).len
	               : 0;
}

static void join_paths(struct path_map *map, const struct path *a, const struct path *b,
                       struct str label)
{
	/* A third path may be spelt just like the label. The candidate's then names the pair. */
	name_id id = names_find(&map->normalised, label);
	if (id != NONE && map->facts.at[id].sides != 0 && id != a->id && id != b->id)
		label = a->side == CAND ? a->text : b->text;
	map->facts.at[a->id].shared = map->facts.at[b->id].shared =
	        names_add(map->matcher->pair->names, label);
}

/* Pairs the neighbours that are closer to each other than to any third. */
static bool pair_neighbours(struct path_map *map, const struct directory_tree *tree)
{
	for (size_t i = 1; i < map->alone.len; i++) {
		const struct path *a = &map->alone.at[i - 1];
		const struct path *b = &map->alone.at[i];
		struct str ending = str_common_ending(a->text, b->text);
		if (a->side != b->side && ending.len > overlap(map, i - 1) &&
		    ending.len > overlap(map, i + 1) &&
		    !are_two_files(tree, a->text, b->text, ending))
			join_paths(map, a, b, ending);
	}
	size_t before = map->alone.len;
	map->alone.len = 0;
	for (size_t i = 0; i < before; i++)
		if (map->facts.at[map->alone.at[i].id].shared == NONE)
			map->alone.at[map->alone.len++] = map->alone.at[i];
	return map->alone.len < before;
}

/* Two builds are often told apart by the program's name alone, as ./old and ./new. */
static void pair_programs(struct path_map *map)
{
	const struct path *programs[SIDES] = {NULL, NULL};
	for (size_t i = 0; i < map->alone.len; i++) {
		const struct path *path = &map->alone.at[i];
		struct str command = map->matcher->pair->profiles[path->side].command;
		if (str_equal(str_basename(str_next_word(&command)), str_basename(path->text)))
			programs[path->side] = path;
	}
	if (programs[BASE] != NULL && programs[CAND] != NULL)
		join_paths(map, programs[BASE], programs[CAND], programs[CAND]->text);
}

static void pair_paths(struct path_map *map, bool are_objects)
{
	enum {
		MAX_ROUNDS = 8
	};
	normalise(map);
	for (name_id id = 0; id < map->facts.len; id++) {
		uint8_t sides = map->facts.at[id].sides;
		struct str text = names_text(&map->normalised, id);
		if (sides != 0 && sides != BOTH_SIDES && !str_is(text, UNKNOWN_TEXT))
			VEC_PUSH(map->arena, map->alone,
			         (struct path){text, id, sides == 1 << BASE ? BASE : CAND});
	}
	if (map->alone.len == 0 || map->matcher->options->exact_names)
		return;
	sort(map->alone.at, map->alone.len, sizeof *map->alone.at, compare_endings);
	struct directory_tree tree =
	        map->doubts_moves ? survey_tree(map) : (struct directory_tree){0};
	for (size_t round = 0; round < MAX_ROUNDS; round++)
		if (!pair_neighbours(map, &tree))
			break;
	if (are_objects)
		pair_programs(map);
}

/* Leaves each written path's final name in `mapped`. */
static void name_paths(struct path_map *map, bool are_objects)
{
	pair_paths(map, are_objects);
	for (size_t i = 0; i < map->written.len; i++) {
		name_id *mapped = &map->mapped[map->written.at[i]];
		name_id shared = map->facts.at[*mapped].shared;
		*mapped = shared != NONE ? shared
		                         : names_add(map->matcher->pair->names,
		                                     names_text(&map->normalised, *mapped));
	}
}

static struct path_map map_new(struct matcher *matcher)
{
	struct arena *arena = &matcher->scratch;
	size_t count = matcher->pair->names->texts.len;
	return (struct path_map){.matcher = matcher,
	                         .arena = arena,
	                         .written_sides = NEW(arena, uint8_t, count),
	                         .mapped = arena_resize(arena, NULL, count, sizeof(name_id)),
	                         .normalised.arena = arena,
	                         .text.arena = arena,
	                         .spare.arena = arena};
}

static inline void map_add(struct path_map *map, name_id written, enum side side)
{
	if ((map->written_sides[written] >> side & 1) != 0)
		return;
	if (map->written_sides[written] == 0)
		VEC_PUSH(map->arena, map->written, written);
	map->written_sides[written] |= (uint8_t)(1U << side);
}

const name_id *match_named_paths(struct matcher *matcher, const named_paths *paths)
{
	const struct profile *profiles = matcher->pair->profiles;
	struct path_map files = map_new(matcher);
	for (size_t i = 0; i < paths->len; i++)
		map_add(&files, paths->at[i].path, paths->at[i].side);
	for (enum side side = BASE; side < SIDES; side++)
		for (size_t i = 0; i < profiles[side].entries.len; i++)
			map_add(&files, profiles[side].entries.at[i].place.file, side);
	/* If both sides ran the very same script, the checkout has not moved. */
	files.doubts_moves = matcher->has_threshold ||
	                     (str_starts(profiles[BASE].command, "/") &&
	                      str_equal(profiles[BASE].command, profiles[CAND].command));
	name_paths(&files, false);
	return files.mapped;
}

void match_paths(struct matcher *matcher)
{
	step_begin(matcher);
	struct path_map files = map_new(matcher);
	struct path_map objects = map_new(matcher);
	for (enum side side = BASE; side < SIDES; side++) {
		const struct profile *profile = &matcher->pair->profiles[side];
		for (size_t i = 0; i < profile->entries.len; i++) {
			struct place place = profile->entries.at[i].place;
			map_add(&objects, place.object, side);
			map_add(&files, place.file, side);
			if (place.defining_file != place.file && place.defining_file != NONE)
				map_add(&files, place.defining_file, side);
		}
	}
	files.doubts_moves = matcher->has_threshold;
	name_paths(&files, false);
	name_paths(&objects, true);
	for (enum side side = BASE; side < SIDES; side++) {
		const struct profile *profile = &matcher->pair->profiles[side];
		for (size_t i = 0; i < profile->entries.len; i++) {
			struct place place = profile->entries.at[i].place;
			matcher->result.entries[side][i] =
			        (struct matched_entry){.file = files.mapped[place.file],
			                               .object = objects.mapped[place.object]};
			matcher->facts[side][i].defining_file =
			        place.defining_file != NONE ? files.mapped[place.defining_file]
			                                    : NONE;
		}
	}
}
