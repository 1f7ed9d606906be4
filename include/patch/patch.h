/* Internal. A unified diff from the base's source to the candidate's, as runs of changed lines. */
#ifndef CGDELTA_PATCH_PATCH_H
#define CGDELTA_PATCH_PATCH_H

#include "base/stream.h"
#include "profile/profile.h"

/* Removed lines and the added lines that follow them, with no unchanged line between. */
struct edit {
	uint32_t file;
	/* Where a side has no lines, `first` is the line after the place where they would be. */
	uint32_t first[SIDES], count[SIDES];
	size_t text[SIDES]; /* where its lines start in the patch's `lines` */
	struct str heading; /* the line that begins its function, as a hunk's header has it; or
	                       empty */
};

struct patch_file {
	struct str paths[SIDES]; /* less the prefix; empty on the side that lacks the file */
	uint32_t first_edit, edit_count;
};

/* Some last components of the paths in a patch. */
struct path_ending {
	uint32_t whole; /* the file whose whole path it is, or NONE */
	uint32_t part;  /* the one file whose longer path ends so, or NONE */
	bool is_shared; /* by several longer paths */
};

/* One side's paths, by their endings. It is made once, as each benchmark of a suite looks in it. */
struct path_index {
	struct str *paths; /* by file, made stable */
	struct names texts;
	VEC(struct path_ending) endings; /* by text */
};

/*
 * A compiler records a source under the name that it was given, so a patch that we write begins
 * with a line for each link to what it changes: these words, the link, a tab, and the target.
 */
#define PATCH_LINK "Symbolic link: "

struct patch_link {
	struct str path, target; /* both from the project's root */
};

struct patch {
	const char *path; /* as messages name it */
	VEC(struct patch_file) files;
	VEC(struct edit) edits; /* by file, and then by line */
	VEC(struct str) lines;  /* without their + or - */
	VEC(struct patch_link) links;
	struct path_index index[SIDES];
};

/* The lines of one of the patch's edits, or of a few neighbours that work together. */
struct edit_place {
	struct str file;          /* as the patch spells it; empty if there is no edit */
	uint32_t line, last_line; /* the candidate's; for a deletion, the line after it */
	uint32_t first_edit, last_edit;
	bool is_gone; /* the candidate has no such file */
};

/* A line with no word, such as a lone bracket, could have come from anywhere. */
static inline bool line_has_word(struct str line)
{
	for (size_t i = 0; i < line.len; i++)
		if (is_identifier(line.ptr[i]))
			return true;
	return false;
}

struct edit_place edit_place_of(const struct patch *patch, uint32_t first_edit, uint32_t last_edit);

/* The name of the function that the edit's heading begins; or empty. */
struct str edit_function_name(const struct edit *edit);

/* The first of a file's edits that starts below that line of a side; or the one after its last. */
uint32_t patch_edit_below(const struct patch *patch, uint32_t file, enum side side, uint32_t line);

void patch_index_paths(struct arena *arena, struct patch *patch, enum side side);

bool patch_read(struct arena *arena, const struct input *input, struct diag *diag,
                struct patch *patch);

#endif
