/*
 * Pairs the patch's files with the profiles'. A patch says src/lib.rs where a profile says
 * /ci/app/src/lib.rs, but the profile may have a dependency's src/lib.rs too, so an ending alone is
 * not enough.
 *
 * Each two paths that end alike propose a root: what is left of the profile's path (/ci/app/), and
 * of the patch's, which is usually nothing, but is server/ if only that directory was copied and
 * built. The project has one root, so the one with the best evidence wins. A file under any other
 * is paired only if its own lines shifted just as the patch says, as an installed header's do.
 */
#include "lines.h"
#include "profile/normalise.h"

struct root {
	struct str in_profile, in_patch;
	size_t files, confirmed, refuted;
	bool shares_a_directory; /* some ending is more than a file's name */
	bool holds_main;
};

struct proposal {
	name_id file;
	uint32_t patch_file;
	uint32_t root; /* NONE for a library's file */
	bool is_confirmed;
};

/* For one side. */
struct file_search {
	struct line_matcher *matcher;
	struct arena *arena;
	enum side side;
	struct buf path;
	const struct path_index *index;
	struct names directories;
	struct tuples root_keys;
	VEC(struct root) roots;
	VEC(struct proposal) proposals;
};

static uint32_t find_root(struct file_search *search, struct str in_profile, struct str in_patch)
{
	const uint32_t key[] = {names_add(&search->directories, in_profile),
	                        names_add(&search->directories, in_patch)};
	uint32_t id = tuples_add(&search->root_keys, key);
	if (id >= search->roots.len)
		VEC_PUSH(search->arena, search->roots,
		         (struct root){.in_profile = names_text(&search->directories, key[0]),
		                       .in_patch = names_text(&search->directories, key[1])});
	return id;
}

static void propose(struct file_search *search, name_id file, struct str path, struct str ending,
                    uint32_t patch_file)
{
	if (patch_file == NONE)
		return;
	struct str patch_path = search->index->paths[patch_file];
	if (str_common_ending(path, patch_path).len != ending.len)
		return; /* a longer ending will propose it */
	struct votes votes = count_votes(search->matcher, search->side, file, patch_file);
	bool is_refuted = votes_refute(votes);
	struct proposal proposal = {file, patch_file, NONE, !is_refuted && votes.confirming > 0};
	if (search->matcher->is_project[search->side][file]) {
		proposal.root = find_root(search, str_head(path, path.len - ending.len),
		                          str_head(patch_path, patch_path.len - ending.len));
		struct root *root = &search->roots.at[proposal.root];
		root->files++;
		root->confirmed += proposal.is_confirmed;
		root->refuted += is_refuted;
		root->shares_a_directory |= str_has(ending, "/");
	}
	VEC_PUSH(search->arena, search->proposals, proposal);
}

static struct str profile_path(struct file_search *search, name_id written)
{
	normalise_path(names_text(search->matcher->matching->pair->names, written), true,
	               &search->path);
	return buf_str(&search->path);
}

static void propose_endings(struct file_search *search, name_id file, struct str path)
{
	for (struct str text = STR(""); text.len < path.len;) {
		text = str_longer_ending(path, text);
		name_id id = names_find(&search->index->texts, text);
		/* A path that ends in a slash names no file, and its ending never grows. */
		if (text.len == 0 || id >= search->index->endings.len)
			break;
		propose(search, file, path, text, search->index->endings.at[id].whole);
		propose(search, file, path, text, search->index->endings.at[id].part);
	}
}

/* The root is not known yet, so the link may be at any place where the path has its name. */
static void propose_through(struct file_search *search, name_id file, struct str path,
                            struct patch_link link)
{
	for (struct str rest = path; rest.len > 0; str_next_field(&rest, '/')) {
		struct str below = str_skip(rest, link.path.len);
		if (!str_has_prefix(rest, link.path) || (below.len > 0 && below.ptr[0] != '/'))
			continue;
		struct buf real = {.arena = search->arena};
		buf_add(&real, str_head(path, path.len - rest.len));
		buf_add(&real, link.target);
		buf_add(&real, str_skip(below, link.target.len == 0));
		propose_endings(search, file, buf_str(&real));
	}
}

static void propose_all(struct file_search *search)
{
	const struct line_matcher *matcher = search->matcher;
	bool *is_done = NEW(search->arena, bool, matcher->name_count);
	for (name_id written = 0; written < matcher->name_count; written++) {
		name_id file = matcher->files[search->side][written];
		if (file == NONE || is_done[file])
			continue;
		is_done[file] = true;
		struct str path = profile_path(search, written);
		propose_endings(search, file, path);
		for (size_t i = 0; i < matcher->patch->links.len; i++)
			propose_through(search, file, path, matcher->patch->links.at[i]);
	}
}

/* Rust's is app::main, and the plain main that calls it has no file. */
static void find_main(struct file_search *search)
{
	const struct matching *matching = search->matcher->matching;
	const struct profile *profile = &matching->pair->profiles[search->side];
	for (size_t i = 0; i < profile->entries.len; i++) {
		const struct matched_entry *entry = &matching->entries[search->side][i];
		struct place place = profile->entries.at[i].place;
		struct str name = matching->functions.at[entry->function].name;
		if ((!str_is(name, "main") && !str_ends(name, "::main")) ||
		    (place.defining_file != NONE && place.defining_file != place.file) ||
		    !search->matcher->is_project[search->side][entry->file])
			continue;
		struct str path = profile_path(search, place.file);
		for (size_t r = 0; r < search->roots.len; r++)
			search->roots.at[r].holds_main =
			        str_has_prefix(path, search->roots.at[r].in_profile);
		return;
	}
}

/* As /ci/crates/a/ and crates/b/ are: two directories of one tree, and not a copy. */
static bool are_siblings(const struct root *root)
{
	struct str top = str_head(root->in_patch, str_find_byte(root->in_patch, '/'));
	for (struct str rest = root->in_profile; rest.len > 0;)
		if (str_equal(str_next_field(&rest, '/'), top))
			return true;
	return false;
}

/*
 * A patch may change only files that never ran, and then the best root is still wrong. One that is
 * refuted is kept only if it is plainly the project's, so that the mismatch is reported.
 */
static bool is_plausible(const struct root *root)
{
	if (root->confirmed > 0)
		return true;
	if (root->in_patch.len == 0)
		return (root->holds_main || !path_is_vendored(root->in_profile)) &&
		       (root->refuted == 0 || root->holds_main || root->files > 1);
	if (root->refuted > 0)
		return false;
	return root->in_profile.len == 0 || (root->holds_main && !are_siblings(root) &&
	                                     (root->shares_a_directory || root->files > 1));
}

static bool is_better(const struct root *a, const struct root *b)
{
	const int orders[] = {ORDER(a->confirmed, b->confirmed),
	                      ORDER(a->in_patch.len == 0, b->in_patch.len == 0),
	                      ORDER(a->files, b->files),
	                      ORDER(b->refuted, a->refuted),
	                      ORDER(a->holds_main, b->holds_main),
	                      ORDER(b->in_profile.len, a->in_profile.len),
	                      str_compare(b->in_profile, a->in_profile)};
	for (size_t i = 0; i < LENGTH(orders); i++)
		if (orders[i] != 0)
			return orders[i] > 0;
	return false;
}

static void pair_file(struct line_matcher *matcher, enum side side, name_id file,
                      uint32_t patch_file)
{
	if (matcher->patch_files[side][file] != NONE)
		return;
	matcher->patch_files[side][file] = patch_file;
	if (matcher->patched[side][patch_file] == NONE)
		matcher->patched[side][patch_file] = file;
}

static void pair_side(struct line_matcher *matcher, enum side side)
{
	struct arena arena = {0};
	struct file_search search = {.matcher = matcher,
	                             .arena = &arena,
	                             .side = side,
	                             .path.arena = &arena,
	                             .index = &matcher->patch->index[side],
	                             .directories.arena = &arena,
	                             .root_keys = {.arena = &arena, .width = 2}};
	propose_all(&search);
	find_main(&search);
	uint32_t best = NONE;
	for (uint32_t i = 0; i < search.roots.len; i++)
		if (is_plausible(&search.roots.at[i]) &&
		    (best == NONE || is_better(&search.roots.at[i], &search.roots.at[best])))
			best = i;
	const struct proposal *proposals = search.proposals.at;
	for (size_t i = 0; i < search.proposals.len; i++)
		if (best != NONE && proposals[i].root == best)
			pair_file(matcher, side, proposals[i].file, proposals[i].patch_file);
	for (size_t i = 0; i < search.proposals.len; i++)
		if (proposals[i].is_confirmed)
			pair_file(matcher, side, proposals[i].file, proposals[i].patch_file);
	arena_free(&arena);
}

/* What one side has paired holds for the other, which "diff -u lex.c.orig lex.c" misnames. */
static void pair_like_other_side(struct line_matcher *matcher, enum side side)
{
	for (name_id written = 0; written < matcher->name_count; written++) {
		name_id file = matcher->files[side][written];
		uint32_t patch_file =
		        file != NONE ? matcher->patch_files[other_side(side)][file] : NONE;
		if (patch_file == NONE)
			continue;
		const struct str *paths = matcher->patch->files.at[patch_file].paths;
		if (str_equal(paths[BASE], paths[CAND]) ||
		    (paths[side].len > 0 && matcher->patched[side][patch_file] == NONE))
			pair_file(matcher, side, file, patch_file);
	}
}

void pair_patch_files(struct line_matcher *matcher)
{
	for (enum side side = BASE; side < SIDES; side++) {
		matcher->patch_files[side] = ids_new(matcher->scratch, matcher->name_count);
		matcher->patched[side] = ids_new(matcher->scratch, matcher->patch->files.len);
	}
	for (enum side side = BASE; side < SIDES; side++)
		pair_side(matcher, side);
	for (enum side side = BASE; side < SIDES; side++)
		pair_like_other_side(matcher, side);
}
