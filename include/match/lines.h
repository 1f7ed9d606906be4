/* Internal. Which line of the base is which line of the candidate. patch/ fills this in. */
#ifndef CGDELTA_MATCH_LINES_H
#define CGDELTA_MATCH_LINES_H

#include "profile/profile.h"

/* One line of source, on both sides or on one. */
struct source_line {
	name_id file;           /* as in matched_entry */
	uint32_t number[SIDES]; /* NONE on the side that lacks it; 0 stands for code with no line */
	/* Its number in the candidate; for a removed line, that of its edit's first. */
	uint32_t position;
	uint32_t patch_file; /* or NONE */
	uint32_t edit;       /* that added or removed it; or NONE, also if it only moved */
	uint32_t shown_as;   /* the line whose row has its cost: itself, or its replacement */
};

/* Every line that has a cost on either side, or that code was inlined at. */
struct line_map {
	VEC(struct source_line) lines;
	uint32_t *sites[SIDES]; /* beside each profile's: their lines */
	bool fits; /* false after a warning that the patch, or the lack of one, does not */
};

#endif
