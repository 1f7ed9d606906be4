/* Sums the changed functions by package. The unchanged ones are most, and are never looked up. */
#include "diff/diff.h"

static int compare_changes(const void *left, const void *right)
{
	const struct package_change *a = left, *b = right;
	int order = ORDER(count_abs(b->delta), count_abs(a->delta));
	return order != 0 ? order : str_compare(a->package.name, b->package.name);
}

package_list diff_packages(struct arena *arena, const struct diff *diff)
{
	package_list packages = {0};
	struct names names = {.arena = arena};
	const row_list *rows = &diff->compared->functions;
	for (size_t i = 0; i < rows->len && diff->has_self_costs; i++) {
		const struct row *row = &rows->at[i];
		if ((row->delta == 0 && row->delta_min == row->delta_max) || row->is_ignored)
			continue;
		const struct package *package = matching_package(&diff->matching, row->function);
		name_id id = names_add(&names, package->name);
		if (id >= packages.len)
			VEC_PUSH(arena, packages, (struct package_change){*package});
		struct package_change *sum = &packages.at[id];
		sum->delta = count_plus(sum->delta, row->delta);
		sum->is_uncertain |= row->delta_min != row->delta_max;
		sum->changed += row->delta != 0;
	}
	sort(packages.at, packages.len, sizeof *packages.at, compare_changes);
	while (packages.len > 0 && packages.at[packages.len - 1].delta == 0)
		packages.len--;
	return packages;
}
