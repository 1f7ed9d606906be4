/* The state that the steps of match_lines share. lines.c has the overview, and runs the steps. */
#ifndef CGDELTA_PATCH_LINES_LINES_H
#define CGDELTA_PATCH_LINES_LINES_H

#include "patch/line_map.h"

/* The lines of one function in one file, which the profiles alone show to be the same code. */
struct anchor {
	name_id file[SIDES];      /* as in matched_entry */
	uint32_t previous[SIDES]; /* anchor in that file, or NONE */
	uint32_t function;
	size_t first, count; /* in `anchor_lines` */
};

struct line_pair {
	uint32_t number[SIDES];
};

/* A line of an edit. */
struct edited_line {
	uint32_t edit; /* or NONE */
	uint32_t offset;
};

struct line_matcher {
	struct arena *scratch;
	const struct matching *matching;
	const struct metric *metric;
	const struct patch *patch;       /* an empty one, if there is none */
	const char *const *why_no_lines; /* by side */
	size_t name_count;               /* the length of each array that is by name */
	name_id *files[SIDES];           /* by written path: its matched file, or NONE */
	bool *is_project[SIDES]; /* by matched file: the side has it, and it is no library's */

	VEC(struct anchor) anchors;
	uint32_t *last_anchor[SIDES]; /* by matched file, or NONE */
	VEC(struct line_pair) anchor_lines;

	uint32_t *patch_files[SIDES]; /* by matched file, or NONE */
	name_id *patched[SIDES];      /* the reverse: by patch file, or NONE */

	struct edited_line *moves; /* beside the patch's lines: the same line on the other side */
};

/* Where an unchanged line is on the other side. For any other, `edit` is set instead. */
struct followed {
	uint32_t number;
	struct edited_line edited;
};

/* What the anchors in one file say of a patch to it. Those that did not shift prove nothing. */
struct votes {
	size_t confirming, against;
	uint32_t last_in_place; /* the base's line where the last one that agrees begins */
	uint32_t function;      /* of one that is against it */
	struct line_pair example;
};

/* anchors.c */
void find_anchors(struct line_matcher *matcher);

/* fit.c. With NONE for the patch's file, lines pair by number. */
struct votes count_votes(const struct line_matcher *matcher, enum side side, name_id file,
                         uint32_t patch_file);
bool votes_refute(struct votes votes);
bool check_fit(const struct line_matcher *matcher, bool has_patch, struct diag *diag);

/* follow.c */
struct followed follow_line(const struct patch *patch, uint32_t patch_file, enum side side,
                            uint32_t number);
void find_moves(struct line_matcher *matcher);

/* sources.c */
void pair_patch_files(struct line_matcher *matcher);

#endif
