/* The order of findings, and of their parts. */
#include "split.h"

static int compare_subjects(const void *left, const void *right)
{
	const struct part *a = left, *b = right;
	return a->kind != b->kind ? ORDER(a->kind, b->kind)
	                          : ORDER((uintptr_t)a->function, (uintptr_t)b->function);
}

static int compare_parts(const void *left, const void *right)
{
	const struct part *a = left, *b = right;
	int order = ORDER(count_abs(b->amount), count_abs(a->amount));
	return order != 0 ? order : compare_subjects(a, b);
}

void parts_settle(struct arena *arena, struct finding *finding, size_t most_named)
{
	struct part *parts = finding->parts.at;
	size_t count = 0;
	sort(parts, finding->parts.len, sizeof *parts, compare_subjects);
	for (size_t i = 0; i < finding->parts.len; i++) {
		if (count == 0 || compare_subjects(&parts[count - 1], &parts[i]) != 0) {
			parts[count++] = parts[i];
			continue;
		}
		struct part *sum = &parts[count - 1];
		sum->amount = count_plus(sum->amount, parts[i].amount);
		for (enum side side = BASE; side < SIDES; side++)
			sum->calls[side] = count_plus(sum->calls[side], parts[i].calls[side]);
	}
	sort(parts, count, sizeof *parts, compare_parts);
	int64_t rest = finding->amount;
	size_t kept = 0;
	/* Under a twentieth of the largest, a callee is not worth its line. */
	int64_t least = count > 0 ? count_abs(parts[0].amount) / 20 : 0;
	for (size_t i = 0, named = 0; i < count && parts[i].amount != 0; i++) {
		if (parts[i].function != NULL &&
		    (count_abs(parts[i].amount) < least || named++ >= most_named))
			continue;
		rest = count_minus(rest, parts[i].amount);
		parts[kept++] = parts[i];
	}
	finding->parts.len = kept;
	if (rest != 0)
		VEC_PUSH(arena, finding->parts, (struct part){.kind = PART_OTHER, .amount = rest});
}

static int compare_findings(const void *left, const void *right)
{
	const struct finding *a = left, *b = right;
	int order = ORDER(count_abs(b->amount), count_abs(a->amount));
	if (order == 0)
		order = ORDER(a->edit.first_edit, b->edit.first_edit);
	return order != 0 ? order : ORDER((uintptr_t)a->function, (uintptr_t)b->function);
}

void findings_rank(finding_list *findings)
{
	sort(findings->at, findings->len, sizeof *findings->at, compare_findings);
}

void findings_add_up(struct arena *arena, const struct diff *diff, struct blame *blame)
{
	static const double much_of_the_change = 0.2, much_of_the_total = 0.001;
	struct sums total = diff->compared->total;
	findings_rank(&blame->findings);
	blame->edits = (finding_list){0};
	blame->unexplained = total.delta;
	for (size_t i = 0; i < blame->findings.len; i++) {
		if (blame->findings.at[i].edits.len == 0)
			continue;
		VEC_PUSH(arena, blame->edits, blame->findings.at[i]);
		blame->unexplained = count_minus(blame->unexplained, blame->findings.at[i].amount);
	}
	double size = magnitude((double)blame->unexplained - (double)blame->ignored);
	blame->leaves_much =
	        !is_within_noise(diff->compared->noise) &&
	        size >= much_of_the_change * magnitude((double)total.delta) &&
	        size > much_of_the_total * (double)count_max(total.cost[BASE], total.cost[CAND]) &&
	        size > (double)noise_width(diff->compared->noise);
}
