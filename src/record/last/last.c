/*
 * The last comparison, in the git directory. cgdelta/last is a link to a directory that is laid out
 * as --keep lays one out, so one rename replaces all of it. Its file "about" has a line for each
 * thing that the profiles do not say, and a hash of each file, so that damage is noticed.
 */
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "../recorder.h"
#include "../workspace/files.h"
#include "about.h"

#define FIRST_LINE "cgdelta last 1"
#define OUTDATED "outdated" /* an empty file beside "about" */

static const char *hex_of(struct arena *arena, uint64_t hash)
{
	return text_printf(arena, "%016" PRIx64, hash);
}

static const char *hash_of(struct arena *arena, const char *directory, const char *path)
{
	return hex_of(arena, files_hash(path_in(arena, directory, path)));
}

/* It has a hash of the lines before it, whose numbers are trusted as they stand. */
static const char *last_line(struct arena *arena, struct str lines)
{
	uint64_t hash = 1;
	for (size_t i = 0; i < lines.len; i++)
		hash = hash_mix(hash, (unsigned char)lines.ptr[i]);
	return text_printf(arena, "end\t%016" PRIx64 "\n", hash);
}

/* A value may be a secret. Sixteen bits of a hash show that it changed, and cannot give it away. */
static void add_variable(struct buf *lines, const char *given)
{
	struct arena *arena = lines->arena;
	struct str rest = str_from(given);
	const char *name = arena_copy(arena, str_next_field(&rest, '=')).ptr;
	const char *value = strchr(given, '=') != NULL ? rest.ptr : getenv(name);
	uint64_t hash = value != NULL ? text_hash(1, value) : 0;
	about_add_line(lines, "setting", ARGUMENTS(name, hex_of(arena, hash >> 48)));
}

/* What --last needs to tell whether the working tree is still what was measured. */
static void add_state(struct buf *about, const struct recorder *recorder)
{
	const struct snapshot *cand = &recorder->snapshots[CAND];
	const struct with_files *with = &recorder->repository.with;
	about_add_line(about, "state",
	               ARGUMENTS(cand->is_working_tree ? cand->tree : "",
	                         hex_of(about->arena, with->hash)));
	for (size_t i = 0; i < with->paths.len; i++)
		about_add_line(about, "with", ARGUMENTS(with->paths.at[i]));
}

/* All that must be alike for two candidates' totals to be comparable. */
static struct str describe_setting(const struct recorder *recorder)
{
	const struct record_options *options = recorder->options;
	struct buf lines = {.arena = recorder->diag->arena};
	about_add_line(&lines, "setting",
	               ARGUMENTS(recorder->range.commits[BASE].ptr, recorder->recipe.subdirectory,
	                         options->build != NULL ? options->build : ""));
	for (size_t i = 0; i < options->commands.len; i++)
		about_add_line(&lines, "setting", ARGUMENTS(options->commands.at[i].text));
	for (size_t i = 0; i < options->environment.len; i++)
		add_variable(&lines, options->environment.at[i]);
	const text_list lists[] = {options->functions, options->valgrind_options};
	for (size_t l = 0; l < LENGTH(lists); l++)
		for (size_t i = 0; i < lists[l].len; i++)
			about_add_line(&lines, "setting", ARGUMENTS(lists[l].at[i]));
	if (recorder->repository.with.paths.len > 0)
		about_add_line(&lines, "setting",
		               ARGUMENTS(hex_of(lines.arena, recorder->repository.with.hash)));
	return buf_str(&lines);
}

static void add_totals(struct buf *about, const char *key, total_list totals)
{
	struct arena *arena = about->arena;
	for (const struct total *total = totals.at; total != VEC_END(totals); total++)
		about_add_line(about, key,
		               ARGUMENTS(arena_copy(arena, total->benchmark).ptr,
		                         arena_copy(arena, total->event).ptr,
		                         count_text(total->cost).text,
		                         count_text(total->calls).text));
}

static struct str describe(const struct recorder *recorder, const char *directory,
                           total_list totals)
{
	const struct recordings *recordings = recorder->recordings;
	const struct provenance *provenance = &recordings->provenance;
	struct arena *arena = recorder->diag->arena;
	struct buf about = {.arena = arena};
	buf_add_text(&about, FIRST_LINE "\n");
	buf_add(&about, describe_setting(recorder));
	add_state(&about, recorder);
	for (enum side side = BASE; side < SIDES; side++) {
		const char *name = side == BASE ? "base" : "cand",
		           *why = provenance->why_no_lines[side];
		about_add_line(
		        &about, "side",
		        ARGUMENTS(name, arena_copy(arena, provenance->revisions[side]).ptr, why));
		for (size_t i = 0; i < recordings->sides[side].len; i++)
			about_add_line(&about, "input",
			               ARGUMENTS(name, path_below(recordings->sides[side].at[i],
			                                          recordings->scratch)));
	}
	for (size_t i = 0; i < recorder->store.files.len; i++) {
		const char *path = recorder->store.files.at[i].path;
		about_add_line(&about, "file", ARGUMENTS(path, hash_of(arena, directory, path)));
	}
	if (provenance->is_incremental)
		about_add_line(&about, "incremental", ARGUMENTS("yes"));
	for (size_t i = 0; i < provenance->other_outputs.len; i++)
		about_add_line(&about, "output", ARGUMENTS(provenance->other_outputs.at[i].ptr));
	for (size_t i = 0; i < provenance->system_calls.len; i++) {
		const struct system_calls *calls = &provenance->system_calls.at[i];
		about_add_line(&about, "system-calls",
		               ARGUMENTS(calls->benchmark.ptr, count_text(calls->count[BASE]).text,
		                         count_text(calls->count[CAND]).text));
	}
	for (size_t i = 0; i < provenance->steady.len; i++)
		about_add_line(&about, "steady", ARGUMENTS(provenance->steady.at[i].ptr));
	for (size_t i = 0; i < provenance->same_results.len; i++)
		about_add_line(&about, "same", ARGUMENTS(provenance->same_results.at[i].ptr));
	for (size_t i = 0; i < recorder->warning_count; i++) {
		const struct warning *warning = &recorder->diag->warnings.at[i];
		about_add_line(&about, "warning",
		               ARGUMENTS(warning->code, arena_copy(arena, warning->message).ptr,
		                         arena_copy(arena, warning->benchmark).ptr));
	}
	about_add_search(&about, &provenance->searched);
	add_totals(&about, "earlier", provenance->earlier);
	add_totals(&about, "total", totals);
	buf_add_text(&about, last_line(arena, buf_str(&about)));
	return buf_str(&about);
}

/* The lock on the trees is still held, so no other comparison is writing here. */
void record_remember(const struct recordings *recordings, total_list totals)
{
	const struct recorder *recorder = recordings->recorder;
	if (recorder == NULL || recorder->options->against == NULL)
		return;
	struct arena *arena = recorder->diag->arena;
	struct diag unheard = {.arena = arena};
	const char *parent = path_in(arena, recorder->repository.user.directory, "cgdelta");
	struct buf directory = {.arena = arena};
	buf_printf(&directory, "%s/last-XXXXXX", parent);
	struct store store = recorder->store;
	store.directory = buf_terminated(&directory);
	store.has_sides = true;
	const char *name = str_basename(buf_str(&directory)).ptr,
	           *link = path_in(arena, parent, "last");
	const char *new_link = path_in(arena, parent, "last-link");
	unlink(new_link);
	bool is_kept = files_make_directory(parent, &unheard) && mkdtemp(directory.ptr) != NULL &&
	               store_write(&store, &unheard) &&
	               files_write(path_in(arena, store.directory, "about"),
	                           describe(recorder, store.directory, totals), &unheard) &&
	               symlink(name, new_link) == 0 && rename(new_link, link) == 0;
	/* An older one would be taken for this. */
	if (!is_kept)
		files_remove_tree(link);
	text_list names = files_list(arena, parent);
	for (size_t i = 0; i < names.len; i++)
		if (str_starts(str_from(names.at[i]), "last-") &&
		    !(is_kept && strcmp(names.at[i], name) == 0))
			files_remove_tree(path_in(arena, parent, names.at[i]));
}

/* What "about" holds. */
struct memory {
	const char *directory;
	struct recordings recordings;
	struct buf setting;
	total_list totals;
	struct str tree;      /* empty unless the candidate was the working tree */
	struct str with_hash; /* empty if the release that wrote it kept no state */
	text_list with_paths;
};

static void read_line(struct memory *memory, struct str line, struct diag *diag)
{
	struct arena *arena = diag->arena;
	struct provenance *provenance = &memory->recordings.provenance;
	if (str_starts(line, "setting\t"))
		buf_printf(&memory->setting, "%.*s\n", (int)line.len, line.ptr);
	struct str fields[MOST_FIELDS], key = about_split_line(arena, line, fields);
	enum side side = str_is(fields[0], "base") ? BASE : CAND;
	struct total total = {fields[0], fields[1]};
	bool is_total = count_parse(fields[2], &total.cost) == COUNT_OK && total.cost >= 0 &&
	                count_parse(fields[3], &total.calls) == COUNT_OK;
	if (str_is(key, "side")) {
		provenance->revisions[side] = fields[1];
		provenance->why_no_lines[side] = fields[2].len > 0 ? fields[2].ptr : NULL;
	} else if (str_is(key, "input")) {
		VEC_PUSH(arena, memory->recordings.sides[side],
		         path_in(arena, memory->directory, fields[1].ptr));
	} else if (str_is(key, "file") &&
	           !str_is(fields[1], hash_of(arena, memory->directory, fields[0].ptr))) {
		fail(diag, "%s/%s is missing, or has changed", memory->directory, fields[0].ptr);
	} else if (str_is(key, "state")) {
		memory->tree = fields[0];
		memory->with_hash = fields[1];
	} else if (str_is(key, "with")) {
		VEC_PUSH(arena, memory->with_paths, fields[0].ptr);
	} else if (str_is(key, "incremental")) {
		provenance->is_incremental = true;
	} else if (str_is(key, "output")) {
		VEC_PUSH(arena, provenance->other_outputs, fields[0]);
	} else if (str_is(key, "system-calls")) {
		struct system_calls calls = {fields[0]};
		if (count_parse(fields[1], &calls.count[BASE]) == COUNT_OK &&
		    count_parse(fields[2], &calls.count[CAND]) == COUNT_OK)
			VEC_PUSH(arena, provenance->system_calls, calls);
	} else if (str_is(key, "steady")) {
		VEC_PUSH(arena, provenance->steady, fields[0]);
	} else if (str_is(key, "same")) {
		VEC_PUSH(arena, provenance->same_results, fields[0]);
	} else if (str_is(key, "warning")) {
		VEC_PUSH(arena, diag->warnings,
		         (struct warning){fields[0].ptr, fields[1], fields[2]});
	} else if (str_is(key, "earlier") && is_total) {
		VEC_PUSH(arena, provenance->earlier, total);
	} else if (str_is(key, "total") && is_total) {
		VEC_PUSH(arena, memory->totals, total);
	} else if (!about_read_search(arena, key, fields, &provenance->searched)) {
		fail(diag, "%s/about has a '%.*s' line that makes no sense", memory->directory,
		     STR_ARG(key));
	}
}

static bool read_memory(const char *link, struct diag *diag, struct memory *memory)
{
	struct arena *arena = diag->arena;
	*memory = (struct memory){.directory = absolute_path(arena, link), .setting.arena = arena};
	const char *path =
	        path_in(arena, memory->directory != NULL ? memory->directory : link, "about");
	struct str about = {0};
	if (!files_read(path, diag, &about))
		return false;
	struct str lines = str_head(about, about.len - strlen(last_line(arena, STR(""))));
	if (!str_chop(&about, last_line(arena, lines)) || !str_eat(&about, FIRST_LINE "\n"))
		return fail(diag, "%s is cut short, has changed, or was not written by cgdelta",
		            path);
	while (about.len > 0)
		read_line(memory, str_next_field(&about, '\n'), diag);
	const text_list *sides = memory->recordings.sides;
	return (sides[BASE].len > 0 && sides[CAND].len > 0 && !diag->failed) ||
	       fail(diag, "%s names no recordings", path);
}

total_list last_totals(const struct recorder *recorder)
{
	struct diag unheard = {.arena = recorder->diag->arena};
	struct memory memory;
	bool is_comparable = read_memory(path_in(unheard.arena, recorder->repository.user.directory,
	                                         "cgdelta/last"),
	                                 &unheard, &memory) &&
	                     str_equal(buf_str(&memory.setting), describe_setting(recorder));
	return is_comparable ? memory.totals : (total_list){0};
}

void last_mark_outdated(const struct recorder *recorder)
{
	/* This fails, as it should, if there is no last one. */
	struct diag unheard = {.arena = recorder->diag->arena};
	files_write(path_in(unheard.arena, recorder->repository.user.directory,
	                    "cgdelta/last/" OUTDATED),
	            STR(""), &unheard);
}

static bool has_tree_changed(const struct memory *memory, struct repository *repository)
{
	struct arena *arena = repository->user.diag->arena;
	uint64_t hash = with_hash(memory->with_paths, repository->user.work_tree);
	if (memory->with_hash.len > 0 && !str_is(memory->with_hash, hex_of(arena, hash)))
		return true;
	struct snapshot now;
	repository->with.paths = memory->with_paths;
	return memory->tree.len > 0 &&
	       (!snapshot_take(repository, NULL, &now) || !str_is(memory->tree, now.tree));
}

static void check_outdated(struct memory *memory, struct repository *repository, struct diag *diag)
{
	if (has_tree_changed(memory, repository)) {
		warning_add(
		        diag, WARN_LAST_OUTDATED,
		        "the working tree has changed since this comparison; run --against again");
		if (memory->tree.len > 0)
			memory->recordings.provenance.revisions[CAND] =
			        STR("an earlier state of your files");
	} else if (files_exist(path_in(diag->arena, memory->directory, OUTDATED))) {
		warning_add(diag, WARN_LAST_OUTDATED,
		            "the latest --against failed or did not finish; this report is of an "
		            "earlier comparison, so run --against again");
	}
}

bool record_recall(struct diag *diag, struct recordings *recordings)
{
	struct workspace workspace;
	struct diag why = {.arena = diag->arena};
	struct repository repository;
	if (!workspace_open(&workspace, NULL, diag))
		return false;
	if (!repository_open(&repository, &workspace, &why))
		return fail(diag, "--last needs the git repository in which --against was run");
	const char *link = path_in(diag->arena, repository.user.directory, "cgdelta/last");
	if (!files_exist(link))
		return fail(
		        diag,
		        "there is no last comparison in this working tree; --against makes one");
	struct memory memory;
	if (!read_memory(link, &why, &memory))
		return fail(diag, "the last comparison is damaged (%.*s); run --against again",
		            STR_ARG(why.error));
	diag_append(diag, &why, STR(""));
	check_outdated(&memory, &repository, diag);
	*recordings = memory.recordings;
	recordings->provenance.is_recorded = true;
	recordings->scratch = memory.directory;
	recordings->patch = path_in(diag->arena, memory.directory, STORED_PATCH);
	return true;
}
