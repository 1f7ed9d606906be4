/*
 * Tests a patch against the anchors. One that is reversed, or from another base, says that code
 * went to lines where it is not. With no patch, every line should have stayed where it was.
 */
#include <inttypes.h>

#include "lines.h"

/* A diff may take a function's "}" for another's, so an anchor speaks by most of its lines. */
static void add_vote(const struct line_matcher *matcher, const struct anchor *anchor,
                     uint32_t patch_file, struct votes *votes)
{
	size_t shifted_rightly = 0;
	size_t misplaced = 0;
	struct line_pair example = {{0, 0}};
	for (size_t i = 0; i < anchor->count; i++) {
		struct line_pair line = matcher->anchor_lines.at[anchor->first + i];
		struct followed to =
		        follow_line(matcher->patch, patch_file, BASE, line.number[BASE]);
		if (to.number == line.number[CAND])
			shifted_rightly += line.number[BASE] != line.number[CAND];
		else if ((to.number != NONE ||
		          follow_line(matcher->patch, patch_file, CAND, line.number[CAND]).number !=
		                  NONE) &&
		         misplaced++ == 0)
			example = line;
	}
	if (misplaced > anchor->count / 2) {
		votes->against++;
		votes->function = anchor->function;
		votes->example = example;
		return;
	}
	votes->confirming += shifted_rightly > anchor->count / 2;
	uint32_t start = matcher->anchor_lines.at[anchor->first].number[BASE];
	if (misplaced == 0 && start > votes->last_in_place)
		votes->last_in_place = start;
}

/* Code that went from one file to another says nothing of the lines in either. */
static bool is_within(const struct line_matcher *matcher, const struct anchor *anchor,
                      enum side side, uint32_t patch_file)
{
	enum side other = other_side(side);
	bool is_one_file = anchor->file[BASE] == anchor->file[CAND];
	uint32_t paired = matcher->patch_files[other][anchor->file[other]];
	if (patch_file == NONE)
		return is_one_file && paired == NONE;
	const struct str *paths = matcher->patch->files.at[patch_file].paths;
	return paths[other].len > 0 && (paired == NONE || paired == patch_file) &&
	       (is_one_file || !str_equal(paths[BASE], paths[CAND]));
}

struct votes count_votes(const struct line_matcher *matcher, enum side side, name_id file,
                         uint32_t patch_file)
{
	struct votes votes = {0};
	for (uint32_t i = matcher->last_anchor[side][file]; i != NONE;) {
		const struct anchor *anchor = &matcher->anchors.at[i];
		if (is_within(matcher, anchor, side, patch_file))
			add_vote(matcher, anchor, patch_file, &votes);
		i = anchor->previous[side];
	}
	return votes;
}

/*
 * An anchor can be wrong, as when an edit calls a near copy of a helper instead. But a real shift
 * moves all that follows it, so one alone counts only if nothing below it is in place. And a few
 * do not outweigh many that the patch shifts rightly.
 */
bool votes_refute(struct votes votes)
{
	enum {
		CONFIRMING_TO_OUTWEIGH_ONE = 8
	};
	if (votes.against == 1 && votes.last_in_place > votes.example.number[BASE])
		return false;
	return votes.against * CONFIRMING_TO_OUTWEIGH_ONE > votes.confirming;
}

/* The file that most anchors speak against. */
struct misfit {
	name_id file;
	struct votes votes;
};

static const char *describe_shift(const struct line_matcher *matcher, struct misfit misfit)
{
	const struct matching *matching = matcher->matching;
	const uint32_t *number = misfit.votes.example.number;
	struct str function = matching->functions.at[misfit.votes.function].name;
	struct str file = names_text(matching->pair->names, misfit.file);
	struct buf text = {.arena = matcher->scratch};
	buf_printf(&text, "the code of %.*s%s at %.*s:%" PRIu32, STR_ARG(str_head(function, 60)),
	           function.len > 60 ? "..." : "", STR_ARG(file), number[BASE]);
	if (number[BASE] == number[CAND])
		buf_add_text(&text, " has stayed there");
	else
		buf_printf(&text, " is now at line %" PRIu32, number[CAND]);
	return buf_terminated(&text);
}

static void warn_of_mismatch(const struct line_matcher *matcher, struct misfit misfit,
                             struct diag *diag)
{
	bool is_patched = matcher->patch_files[BASE][misfit.file] != NONE;
	warning_add(diag, WARN_PATCH_MISMATCH,
	            "the patch %s does not fit the profiles: %s, but the patch %s, so no edit is "
	            "named; check that the patch goes from the base to the candidate, and that "
	            "both sides were rebuilt",
	            matcher->patch->path, describe_shift(matcher, misfit),
	            is_patched ? "says otherwise" : "does not change that file");
}

/* The C library and Rust's have lines of their own, even where the program has none. */
static bool check_debug_info(const struct line_matcher *matcher, enum side side, struct diag *diag)
{
	const struct profile *profile = &matcher->matching->pair->profiles[side];
	for (size_t i = 0; i < profile->sites.len; i++) {
		name_id file = matcher->matching->entries[side][profile->sites.at[i].entry].file;
		if (profile->sites.at[i].line != 0 &&
		    (matcher->is_project[side][file] || matcher->patch_files[side][file] != NONE))
			return true;
	}
	const char *why = matcher->why_no_lines[side];
	warning_add(diag, WARN_NO_DEBUG_INFO, "the %s has no lines of the program's own source; %s",
	            side == BASE ? "base" : "candidate",
	            why != NULL
	                    ? why
	                    : "build it with -g (for Cargo, debug = true), and do not strip it");
	return false;
}

bool check_fit(const struct line_matcher *matcher, bool has_patch, struct diag *diag)
{
	if (!check_debug_info(matcher, BASE, diag) || !check_debug_info(matcher, CAND, diag))
		return false;
	struct misfit patched = {0};
	struct misfit unpatched = {0};
	bool is_confirmed = false;
	for (name_id file = 0; file < matcher->name_count; file++) {
		uint32_t patch_file = matcher->patch_files[BASE][file];
		if (patch_file == NONE && !matcher->is_project[BASE][file])
			continue;
		struct votes votes = count_votes(matcher, BASE, file, patch_file);
		struct misfit *worst = patch_file != NONE ? &patched : &unpatched;
		if (!votes_refute(votes))
			is_confirmed |= votes.confirming > 0;
		else if (votes.against > worst->votes.against)
			*worst = (struct misfit){file, votes};
	}
	if (patched.votes.against > 0) {
		warn_of_mismatch(matcher, patched, diag);
		return false;
	}
	if (unpatched.votes.against == 0)
		return true;
	/* A patch that is proved right elsewhere only lacks this file, which may be generated. */
	if (has_patch && !is_confirmed)
		warn_of_mismatch(matcher, unpatched, diag);
	else
		warning_add(diag, WARN_LINES_SHIFTED, "lines are paired by number, but %s; %s",
		            describe_shift(matcher, unpatched),
		            has_patch ? "the patch lacks that file, so add its changes to the patch"
		                      : "give the source diff, as in 'git diff BASE | cgdelta ... "
		                        "--patch -'");
	return is_confirmed;
}
