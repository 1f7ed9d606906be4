/*
 * The files are spliced from the two sides' blobs, by line number. The patch's own text would not
 * do, as reading it has changed its line ends and its encoding.
 */
#include "snapshot.h"

/* One side's version of a file. All empty if it has none. */
struct blob {
	struct str mode, rest;
	uint32_t next_line;
};

static bool read_blob(struct git store, const char *tree, struct str path, struct blob *blob)
{
	struct arena *arena = store.diag->arena;
	struct str entry = {0};
	*blob = (struct blob){.next_line = 1};
	if (path.len == 0)
		return true;
	if (!git_run(&store,
	             ARGUMENTS("ls-tree", tree, "--",
	                       text_printf(arena, ":(literal)%s", arena_copy(arena, path).ptr)),
	             &entry))
		return false;
	blob->mode = str_next_word(&entry);
	str_next_word(&entry);
	store.output = path_in(arena, store.workspace->scratch, "blob");
	return git_run(&store,
	               ARGUMENTS("cat-file", "blob", arena_copy(arena, str_next_word(&entry)).ptr),
	               NULL) &&
	       files_read(store.output, store.diag, &blob->rest);
}

/* The lines from the next one up to, but not including, that one. */
static struct str take_lines(struct blob *blob, uint32_t end)
{
	struct str all = blob->rest;
	for (; blob->next_line < end && blob->rest.len > 0; blob->next_line++)
		str_next_field(&blob->rest, '\n');
	return str_head(all, all.len - blob->rest.len);
}

static struct str splice(struct arena *arena, struct blob blobs[SIDES], const struct patch *patch,
                         edit_list edits)
{
	struct buf text = {.arena = arena};
	for (size_t i = 0; i < edits.len; i++) {
		const struct edit *edit = &patch->edits.at[edits.at[i]];
		buf_add(&text, take_lines(&blobs[CAND], edit->first[CAND]));
		take_lines(&blobs[CAND], edit->first[CAND] + edit->count[CAND]);
		take_lines(&blobs[BASE], edit->first[BASE]);
		buf_add(&text, take_lines(&blobs[BASE], edit->first[BASE] + edit->count[BASE]));
	}
	buf_add(&text, blobs[CAND].rest);
	return buf_str(&text);
}

/* Adds a line for "update-index --index-info" to the changes of the module that has the file. */
static bool restore_file(const struct git *store, const struct snapshot sides[SIDES],
                         const struct patch *patch, edit_list edits, struct buf *changes)
{
	struct arena *arena = store->diag->arena;
	const struct str *paths = patch->files.at[patch->edits.at[edits.at[0]].file].paths;
	enum side holder = paths[CAND].len > 0 ? CAND : BASE;
	const char *file = path_in(arena, store->workspace->scratch, "blob");
	struct blob blobs[SIDES];
	struct str object = {0};
	if (!read_blob(*store, sides[BASE].tree, paths[BASE], &blobs[BASE]) ||
	    !read_blob(*store, sides[CAND].tree, paths[CAND], &blobs[CAND]) ||
	    !files_write(file, splice(arena, blobs, patch, edits), store->diag) ||
	    !git_run(store, ARGUMENTS("hash-object", "-w", "--no-filters", file), &object))
		return false;
	struct str path = paths[holder];
	size_t module = sides[CAND].modules.len - 1;
	while (!str_eat(&path, sides[CAND].modules.at[module].path))
		module--;
	/* Mode 0 removes a file that the base did not have. */
	struct str mode = paths[BASE].len > 0 ? blobs[holder].mode : STR("0");
	changes[module].arena = arena;
	buf_printf(&changes[module], "%.*s %s\t", STR_ARG(mode), object.ptr);
	buf_add(&changes[module], path);
	buf_add_byte(&changes[module], '\0');
	return true;
}

static bool change_tree(const struct git *store, struct str changes, struct module *module)
{
	struct str tree = {0};
	if (!git_run(store, ARGUMENTS("read-tree", module->tree), NULL) ||
	    !git_feed(*store, ARGUMENTS("update-index", "-z", "--index-info"), changes, NULL) ||
	    !git_run(store, ARGUMENTS("write-tree", "--missing-ok"), &tree))
		return false;
	module->tree = tree.ptr;
	return true;
}

bool revert_edits(const struct repository *repository, const struct snapshot sides[SIDES],
                  const struct patch *patch, edit_list edits, struct snapshot *reverted)
{
	const struct git *store = &repository->store;
	struct arena *arena = store->diag->arena;
	struct buf *changes = NEW(arena, struct buf, sides[CAND].modules.len);
	for (size_t first = 0, end = 0; first < edits.len; first = end) {
		while (end < edits.len &&
		       patch->edits.at[edits.at[end]].file == patch->edits.at[edits.at[first]].file)
			end++;
		if (!restore_file(store, sides, patch,
		                  (edit_list){.at = edits.at + first, .len = end - first}, changes))
			return false;
	}
	*reverted = (struct snapshot){.is_working_tree = sides[CAND].is_working_tree};
	for (size_t i = 0; i < sides[CAND].modules.len; i++) {
		struct module module = sides[CAND].modules.at[i];
		if (changes[i].len > 0 && !change_tree(store, buf_str(&changes[i]), &module))
			return false;
		VEC_PUSH(arena, reverted->modules, module);
	}
	return snapshot_join_modules(repository, reverted);
}
