/* What a search found, as lines. Each belongs to the last line before it of the kind above. */
#include "about.h"

#define LAST(list) ((list).len > 0 ? &(list).at[(list).len - 1] : NULL)

static void add_line(struct buf *about, const char *key, const int64_t *numbers,
                     size_t number_count, const struct str *texts, size_t text_count)
{
	const char *fields[MOST_FIELDS + 1] = {NULL};
	for (size_t i = 0; i < number_count; i++)
		fields[i] = arena_copy(about->arena, str_from(count_text(numbers[i]).text)).ptr;
	for (size_t i = 0; i < text_count; i++)
		fields[number_count + i] = arena_copy(about->arena, texts[i]).ptr;
	about_add_line(about, key, fields);
}

static void add_commit(struct buf *about, const struct found_commit *commit)
{
	add_line(about, "commit",
	         (int64_t[]){commit->delta, commit->kind, (int64_t)commit->count,
	                     commit->output_differs},
	         4, (struct str[]){commit->from, commit->id, commit->subject}, 3);
	for (size_t i = 0; i < commit->edits.len; i++) {
		const struct commit_edit *edit = &commit->edits.at[i];
		add_line(about, "commit-edit",
		         (int64_t[]){edit->delta, edit->line, edit->last_line}, 3,
		         (struct str[]){edit->file, edit->function}, 2);
		for (const struct edit_place *other = edit->others.at;
		     other != VEC_END(edit->others); other++)
			add_line(about, "commit-with", (int64_t[]){other->line, other->last_line},
			         2, &other->file, 1);
	}
}

static void add_reverted_build(struct buf *about, const struct reverted_build *reverted)
{
	add_line(about, "variant",
	         (int64_t[]){reverted->price, reverted->outcome, reverted->first_edit,
	                     reverted->last_edit},
	         4, NULL, 0);
	for (size_t i = 0; i < reverted->edits.len; i++)
		add_line(about, "variant-edit", (int64_t[]){reverted->edits.at[i]}, 1, NULL, 0);
}

void about_add_search(struct buf *about, const struct searched *searched)
{
	if (searched->builds > 0)
		add_line(about, "search",
		         (int64_t[]){(int64_t)searched->builds, searched->has_commits,
		                     searched->has_reverts, (int64_t)searched->commit_count,
		                     searched->has_uncommitted},
		         5, NULL, 0);
	for (size_t b = 0; b < searched->benchmarks.len; b++) {
		const struct searched_benchmark *each = &searched->benchmarks.at[b];
		add_line(about, "searched", NULL, 0, (struct str[]){each->name, each->event}, 2);
		for (size_t i = 0; i < each->commits.len; i++)
			add_commit(about, &each->commits.at[i]);
		for (size_t i = 0; i < each->reverted_builds.len; i++)
			add_reverted_build(about, &each->reverted_builds.at[i]);
	}
}

bool about_read_search(struct arena *arena, struct str key, const struct str fields[MOST_FIELDS],
                       struct searched *searched)
{
	int64_t n[MOST_FIELDS] = {0};
	for (size_t i = 0; i < MOST_FIELDS; i++)
		count_parse(fields[i], &n[i]);
	struct searched_benchmark *benchmark = LAST(searched->benchmarks);
	struct found_commit *commit = benchmark != NULL ? LAST(benchmark->commits) : NULL;
	struct reverted_build *reverted =
	        benchmark != NULL ? LAST(benchmark->reverted_builds) : NULL;
	if (str_is(key, "search"))
		*searched = (struct searched){n[1], n[2], (size_t)n[0], (size_t)n[3], n[4]};
	else if (str_is(key, "searched"))
		VEC_PUSH(arena, searched->benchmarks,
		         (struct searched_benchmark){fields[0], fields[1]});
	else if (str_is(key, "commit") && benchmark != NULL && (uint64_t)n[1] <= COMMITS_BASE_ONLY)
		VEC_PUSH(arena, benchmark->commits,
		         (struct found_commit){(enum commit_kind)n[1], fields[4], fields[5],
		                               fields[6], (size_t)n[2], n[0], n[3]});
	else if (str_is(key, "commit-edit") && commit != NULL)
		VEC_PUSH(arena, commit->edits,
		         (struct commit_edit){fields[3], fields[4], (uint32_t)n[1], (uint32_t)n[2],
		                              n[0]});
	else if (str_is(key, "commit-with") && commit != NULL && commit->edits.len > 0)
		VEC_PUSH(arena, commit->edits.at[commit->edits.len - 1].others,
		         (struct edit_place){fields[2], (uint32_t)n[0], (uint32_t)n[1]});
	else if (str_is(key, "variant") && benchmark != NULL &&
	         (uint64_t)n[1] <= REVERT_IMPLAUSIBLE)
		VEC_PUSH(arena, benchmark->reverted_builds,
		         (struct reverted_build){(uint32_t)n[2], (uint32_t)n[3],
		                                 .outcome = (enum revert_outcome)n[1],
		                                 .price = n[0]});
	else if (str_is(key, "variant-edit") && reverted != NULL)
		VEC_PUSH(arena, reverted->edits, (uint32_t)n[0]);
	else
		return !str_starts(key, "commit") && !str_starts(key, "variant");
	return true;
}
