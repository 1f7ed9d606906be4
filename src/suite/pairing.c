/*
 * Decides which files of a suite are one benchmark. A file pairs by its relative path, without a
 * process id or ".gz"; parts.c then gives the files of one run a common name. A single directory
 * holds both sides, and the base is told by the ending that gungraun gives to earlier results.
 */
#include "files.h"

#include <errno.h>
#include <unistd.h>

#include "base/intern.h"
#include "read/files.h"

const text_list *roots_of(const struct pairing *pairing, enum side side)
{
	return &pairing->roots[pairing->roots[CAND].len > 0 ? side : BASE];
}

static const char *ending_of_base(const struct pairing *pairing, struct arena *arena)
{
	return pairing->baseline != NULL ? text_printf(arena, ".base@%s", pairing->baseline)
	                                 : ".old";
}

/* Leaves the files of one side, each named as it was when it was new. */
static void keep_side(struct pairing *pairing, enum side side, file_list *files,
                      struct arena *arena)
{
	const char *wanted = ending_of_base(pairing, arena);
	size_t kept = 0;
	for (size_t i = 0; i < files->len; i++) {
		struct file file = files->at[i];
		struct str name = without_gz(file.relative);
		struct str ending = earlier_ending(name);
		if (side == CAND ? ending.len == 0 : str_is(ending, wanted)) {
			if (side == BASE)
				file.relative = str_head(name, name.len - ending.len);
			files->at[kept++] = file;
		} else if (side == BASE && str_eat(&ending, ".base@")) {
			VEC_PUSH(arena, pairing->other_baselines, ending);
		}
	}
	files->len = kept;
}

static int compare_files(const void *left, const void *right)
{
	const struct file *a = left;
	const struct file *b = right;
	int order = str_compare(a->name, b->name);
	return order != 0 ? order : strcmp(a->path, b->path);
}

/* Files that share a name get their process ids back, and then, if that is not enough, ".gz". */
static void name_files(file_list *files, struct arena *arena)
{
	for (size_t i = 0; i < files->len; i++)
		files->at[i].name =
		        without_process_id(arena, without_gz(files->at[i].relative), NULL);
	sort(files->at, files->len, sizeof *files->at, compare_files);
	for (int round = 0; round < 2; round++) {
		for (size_t first = 0, end = 0; first < files->len; first = end) {
			while (end < files->len &&
			       str_equal(files->at[first].name, files->at[end].name))
				end++;
			for (size_t i = first; end - first > 1 && i < end; i++) {
				struct file *file = &files->at[i];
				file->name =
				        round == 0 ? without_gz(file->relative) : file->relative;
				file->same_name = files->at[i == first ? i + 1 : first].path;
			}
		}
		sort(files->at, files->len, sizeof *files->at, compare_files);
	}
}

static bool list_side(struct pairing *pairing, enum side side, file_list *all, struct diag *diag)
{
	const text_list *directories = roots_of(pairing, side);
	/* Before the first run, nothing has made the base's directory. */
	if (side == BASE && directories->len == 1 && access(directories->at[0], F_OK) != 0 &&
	    errno == ENOENT)
		return true;
	for (size_t run = 0; run < directories->len; run++) {
		file_list files = {0};
		if (!walk_directory(directories->at[run], &files, diag))
			return false;
		if (pairing->roots[CAND].len == 0)
			keep_side(pairing, side, &files, diag->arena);
		name_files(&files, diag->arena);
		for (size_t i = 0; i < files.len; i++) {
			files.at[i].side = side;
			files.at[i].run = run;
			VEC_PUSH(diag->arena, *all, files.at[i]);
		}
	}
	return true;
}

static int compare_pairs(const void *left, const void *right)
{
	return str_compare(((const struct file_pair *)left)->name,
	                   ((const struct file_pair *)right)->name);
}

/* Empty if the file holds none. A file that cannot be read is reported when it is compared. */
static struct str read_held_name(const struct file *file, struct arena *arena)
{
	enum {
		MOST_HEADER_LINES = 12
	};
	if (file == NULL || !file->is_regular)
		return STR("");
	struct arena passing = {0};
	struct diag unheard = {.arena = &passing};
	struct input input;
	struct stream stream;
	struct str line, name = STR("");
	if (input_open(&input, file->path, &(struct read_options){0}, &unheard)) {
		int left = stream_open_text(&stream, &input, &unheard) ? MOST_HEADER_LINES : 0;
		while (name.len == 0 && left-- > 0 && stream_next_line(&stream, &line))
			if (str_eat(&line, "desc: " MEASURED_FUNCTION_LABEL ": "))
				name = arena_copy(arena, line);
		input_close(&input, file->path);
	}
	arena_free(&passing);
	return name;
}

/* A harness's name for a benchmark may suit no file, so a recording of --bench holds it. */
static void take_held_name(struct file_pair *pair, struct arena *arena)
{
	if (!str_ends(pair->name, BENCHMARK_FILE_ENDING))
		return;
	struct str held = read_held_name(pair->first[BASE], arena);
	if (held.len == 0)
		held = read_held_name(pair->first[CAND], arena);
	int directory = (int)(pair->name.len - str_basename(pair->name).len);
	if (held.len > 0)
		pair->name =
		        str_from(text_printf(arena, "%.*s%s", directory, pair->name.ptr, held.ptr));
}

bool pair_files(struct pairing *pairing, struct diag *diag)
{
	struct arena *arena = diag->arena;
	file_list files = {0};
	if (!list_side(pairing, BASE, &files, diag) || !list_side(pairing, CAND, &files, diag) ||
	    !join_parts(&files, diag))
		return false;
	struct names names = {.arena = arena};
	for (size_t i = 0; i < files.len; i++) {
		const struct file *file = &files.at[i];
		if (file->is_replaced)
			continue;
		name_id id = names_add(&names, file->name);
		if (id >= pairing->pairs.len) {
			struct file_pair pair = {.name = file->name};
			for (enum side side = BASE; side < SIDES; side++)
				pair.runs[side] =
				        NEW(arena, file_list, roots_of(pairing, side)->len);
			VEC_PUSH(arena, pairing->pairs, pair);
		}
		struct file_pair *pair = &pairing->pairs.at[id];
		VEC_PUSH(arena, pair->runs[file->side][file->run], *file);
		if (pair->first[file->side] == NULL)
			pair->first[file->side] = file;
	}
	for (size_t i = 0; i < pairing->pairs.len; i++)
		take_held_name(&pairing->pairs.at[i], arena);
	sort(pairing->pairs.at, pairing->pairs.len, sizeof *pairing->pairs.at, compare_pairs);
	return true;
}

static int compare_texts(const void *left, const void *right)
{
	return str_compare(*(const struct str *)left, *(const struct str *)right);
}

bool fail_for_no_base(struct pairing *pairing, struct diag *diag)
{
	const char *root = pairing->roots[BASE].at[0];
	if (pairing->roots[CAND].len > 0)
		return fail(diag, "no earlier results: %s %s", root,
		            access(root, F_OK) == 0 ? "holds no profile" : "does not exist");
	str_list *others = &pairing->other_baselines;
	sort(others->at, others->len, sizeof *others->at, compare_texts);
	struct buf known = {.arena = diag->arena};
	for (size_t i = 0; i < others->len; i++)
		if (i == 0 || !str_equal(others->at[i], others->at[i - 1]))
			buf_printf(&known, "%s'%.*s'", i == 0 ? "; --baseline can be " : " or ",
			           STR_ARG(others->at[i]));
	/* A script may let a first run through by these words, but not a mistyped name. */
	return fail(diag, "%s%s holds no profile that ends in %s%s",
	            others->len == 0 ? "no earlier results: " : "", root,
	            ending_of_base(pairing, diag->arena), buf_terminated(&known));
}
