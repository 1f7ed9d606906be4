/* An edit has an amount of its own only where a build without it was measured. */
#include "split.h"

static struct finding measured_finding(struct arena *arena, const struct blame *blame,
                                       const struct reverted_build *reverted)
{
	struct finding finding = {
	        reverted->price, .is_exact = true, .is_measured = true,
	        .edit = edit_place_of(blame->patch, reverted->first_edit, reverted->last_edit)};
	VEC_PUSH(arena, finding.edits, reverted->first_edit);
	for (size_t i = 0; i < reverted->edits.len; i++)
		if (reverted->edits.at[i] != reverted->first_edit)
			VEC_PUSH(arena, finding.edits, reverted->edits.at[i]);
	double most = -1;
	for (const struct suspect *each = blame->suspects.at; each != VEC_END(blame->suspects);
	     each++) {
		if (each->edit < reverted->first_edit || each->edit > reverted->last_edit ||
		    each->weight <= most)
			continue;
		most = each->weight;
		finding.function = each->function;
	}
	return finding;
}

/*
 * Takes out the edits that were measured to save nothing. False if the finding no longer stands,
 * because one of them has taken some of its amount.
 */
static bool keep_unmeasured(const struct patch *patch,
                            const struct reverted_build *const *measured_by,
                            struct finding *finding)
{
	size_t kept = 0;
	for (size_t i = 0; i < finding->edits.len; i++) {
		uint32_t edit = finding->edits.at[i];
		if (measured_by[edit] == NULL)
			finding->edits.at[kept++] = edit;
		else if (measured_by[edit]->price != 0)
			return false;
	}
	finding->edits.len = kept;
	finding->edit = kept > 0 ? edit_place_of(patch, finding->edits.at[0], finding->edits.at[0])
	                         : (struct edit_place){0};
	return true;
}

static void take_measurements(struct arena *arena, const struct diff *diff, reverted_list builds,
                              struct blame *blame)
{
	const struct reverted_build **measured_by =
	        NEW(arena, const struct reverted_build *, blame->patch->edits.len);
	finding_list findings = {0};
	int64_t rest = diff->compared->total.delta;
	for (const struct reverted_build *each = builds.at; each != VEC_END(builds); each++) {
		if (each->outcome != REVERT_MEASURED)
			continue;
		for (size_t i = 0; i < each->edits.len; i++)
			measured_by[each->edits.at[i]] = each;
		rest = count_minus(rest, each->price);
		if (each->price != 0)
			VEC_PUSH(arena, findings, measured_finding(arena, blame, each));
	}
	/* An edit that acts from afar may have taken an inferred amount, which would then count
	 * twice. */
	bool has_measured = findings.len > 0;
	for (struct finding *each = blame->findings.at; each != VEC_END(blame->findings); each++) {
		if (!keep_unmeasured(blame->patch, measured_by, each) ||
		    (has_measured && count_abs(count_minus(rest, each->amount)) >= count_abs(rest)))
			continue;
		rest = count_minus(rest, each->amount);
		VEC_PUSH(arena, findings, *each);
	}
	blame->findings = findings;
	blame->names_edits |= has_measured;
	blame->ignored =
	        has_measured ? 0 : blame->ignored; /* a measurement covers every function */
	findings_add_up(arena, diff, blame);
}

void blame_take_reverts(struct arena *arena, const struct diff *diff, reverted_list reverted_builds,
                        struct blame *blame)
{
	blame->was_verified = true;
	blame->reverted_builds = reverted_builds;
	take_measurements(arena, diff, reverted_builds, blame);
}

/* The base is the build without the edit. A file with no edit was renamed, or is binary. */
void blame_measure_lone_edit(struct arena *arena, const struct diff *diff, struct blame *blame)
{
	const struct patch *patch = blame->patch;
	int64_t delta = diff->compared->total.delta;
	if (patch->edits.len != 1 || patch->files.len != 1 || delta == UNKNOWN ||
	    magnitude((double)delta) <= noise_floor(diff) ||
	    !edit_changes_code(patch, patch->edits.at, blame->suspects.len > 0))
		return;
	struct reverted_build base = {.outcome = REVERT_MEASURED, .price = delta};
	VEC_PUSH(arena, base.edits, 0);
	take_measurements(arena, diff, (reverted_list){.at = &base, .len = 1}, blame);
}
