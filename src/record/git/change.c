/*
 * The user did not write this patch and cannot fix it, so a file that the reader would refuse is
 * listed as a binary one is: changed, with no lines.
 */
#include "base/capacity.h"
#include "snapshot.h"

#define FILE_START "\ndiff --git "

struct size {
	size_t bytes, lines;
};

/* Takes room for the file, unless it is not plain text or would use over half of what is left. */
static bool fits(struct str text, struct size *room)
{
	size_t lines = 0;
	for (struct str rest = text; rest.len > 0; lines++) {
		struct str line = str_next_field(&rest, '\n');
		while (str_chop(&line, "\r"))
			continue;
		if (line.len >= MAX_NAME_BYTES || str_find_byte(line, '\0') != NOT_FOUND ||
		    str_find_byte(line, '\r') != NOT_FOUND)
			return false;
	}
	if (text.len > room->bytes / 2 || lines > room->lines / 2)
		return false;
	*room = (struct size){room->bytes - text.len, room->lines - lines};
	return true;
}

/* The working tree says where a link leads, through any others. */
static struct str describe_links(const struct repository *repository, struct str listing,
                                 struct str patch)
{
	struct arena *arena = repository->store.diag->arena;
	const char *root = absolute_path(arena, repository->user.work_tree);
	struct buf text = {.arena = arena};
	while (listing.len > 0 && root != NULL) {
		struct str link = str_next_field(&listing, '\0');
		if (!str_starts(str_next_field(&link, '\t'), "120000 "))
			continue;
		const char *end = absolute_path(arena, path_in(arena, root, link.ptr));
		const char *target = end != NULL ? path_below(end, root) : NULL;
		if (target != NULL && strpbrk(link.ptr, "\t\r\n") == NULL &&
		    strpbrk(target, "\r\n") == NULL &&
		    str_has(patch, text_printf(arena, "\n+++ b/%s", target)))
			buf_printf(&text, PATCH_LINK "%s\t%s\n", link.ptr, target);
	}
	return buf_str(&text);
}

static bool write_what_fits(struct str links, struct str patch, const char *path, struct diag *diag)
{
	FILE *to = fopen(path, "wb");
	if (to == NULL)
		return files_fail("write", path, diag);
	fprintf(to, "%.*s", (int)links.len, links.len > 0 ? links.ptr : "");
	/* The other half is for the headers of the files that do not fit. */
	struct size room = {MAX_PATCH_BYTES / 2, MAX_PATCH_LINES / 2};
	while (patch.len > 0) {
		size_t next = str_find(patch, FILE_START);
		struct str file = str_head(patch, next == NOT_FOUND ? next : next + 1);
		patch = str_skip(patch, file.len);
		bool is_whole = fits(file, &room);
		struct str kept = is_whole ? file : str_head(file, str_find(file, "\n--- "));
		fwrite(kept.ptr, 1, kept.len, to);
		if (kept.len < file.len)
			fputs("\nBinary files differ\n", to);
	}
	return files_close(to, path, diag);
}

bool change_write(const struct repository *repository, const struct snapshot *from,
                  const struct snapshot *to, const char *path)
{
	struct git git = repository->store;
	struct str patch = {0}, listing = {0};
	git.output = path;
	bool ok =
	        git_run(&git,
	                ARGUMENTS("diff-tree", "-r", "--patch", "--find-renames", "-l1000",
	                          "--no-color", "--no-ext-diff", "--no-textconv",
	                          "--submodule=short", "--src-prefix=a/", "--dst-prefix=b/",
	                          from->tree, to->tree),
	                NULL) &&
	        files_read(path, git.diag, &patch) &&
	        git_run(&repository->store, ARGUMENTS("ls-tree", "-r", "-z", to->tree), &listing) &&
	        write_what_fits(describe_links(repository, listing, patch), patch, path, git.diag);
	if (patch.ptr != NULL)
		arena_release(git.diag->arena, (void *)patch.ptr);
	return ok;
}
