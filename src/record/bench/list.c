/* Asks the programs of --bench for their benchmarks, and makes a task of each. */
#include <inttypes.h>

#include "../workspace/files.h"
#include "bench.h"
#include "profile/profile.h"
#include "profile/warnings.h"

static const struct harness *const harnesses[] = {&google_benchmark, &criterion, NULL};

enum {
	LISTING_SECONDS = 300, /* unless --timeout says otherwise; a harness may set up first */
	MOST_STEM_BYTES = 80
};

typedef VEC(struct listed_benchmark) listed_list;

static const struct harness *harness_in(const char *path)
{
	struct arena arena = {0};
	struct str bytes = {0};
	const struct harness *found = NULL;
	if (path != NULL && files_hold_machine_code(&arena, path))
		files_read(path, &(struct diag){.arena = &arena}, &bytes);
	for (const struct harness *const *each = harnesses; *each != NULL && found == NULL; each++)
		for (const char *const *mark = (*each)->marks; *mark != NULL && found == NULL;
		     mark++)
			found = str_has(bytes, *mark) ? *each : NULL;
	arena_free(&arena);
	return found;
}

/* The program may come after one that only starts it, as in "env A=1 ./bench". */
static const struct harness *recognise(struct invocation *invocation, struct arena *arena)
{
	const struct harness *found = NULL;
	for (size_t i = 0; i < invocation->words.len && found == NULL; i++) {
		const char *word = invocation->words.at[i];
		invocation->program = i;
		bool is_relative = invocation->directory != NULL && word[0] != '/';
		found = harness_in(strchr(word, '/') == NULL ? process_find(arena, word)
		                   : is_relative ? path_in(arena, invocation->directory, word)
		                                 : word);
	}
	return found;
}

static void refuse(const struct bench_program *program, bool is_one_of_many, struct build *build)
{
	struct buf known = {.arena = build->diag.arena};
	for (const struct harness *const *each = harnesses; *each != NULL; each++)
		buf_printf(&known, "%s%s", each > harnesses ? " or " : "", (*each)->name);
	if (is_one_of_many)
		warning_add(&build->diag, WARN_BENCH_CAVEAT,
		            "%s is passed over, as it does not use %s; to measure that program, "
		            "give it to --run",
		            program->label, buf_terminated(&known));
	else
		fail(&build->diag,
		     "--bench: %s does not use %s; give it to --run instead, and if it times "
		     "itself, name the function that its loop calls with --measure (for Go, use "
		     "-test.benchtime=1000x in place of --measure)",
		     program->label, buf_terminated(&known));
}

/* Outside Valgrind, but in the environment of the runs. */
static text_list ask(const struct harness *harness, struct bench_program program,
                     struct build *build, const struct recipe *recipe)
{
	struct arena *arena = build->diag.arena;
	struct invocation *invocation = &program.invocation;
	harness->ask_for_list(invocation, arena);
	VEC_PUSH(arena, invocation->words, NULL);
	struct process process = {
	        .argv = invocation->words.at,
	        .environment = valgrind_environment(&recipe->valgrind, invocation->environment,
	                                            recipe->workspace->scratch, arena),
	        .directory = invocation->directory,
	        .output = path_in(arena, recipe->workspace->scratch, "list"),
	        .errors = path_in(arena, recipe->workspace->scratch, "list-errors"),
	        .timeout = recipe->build_timeout > 0 ? recipe->build_timeout : LISTING_SECONDS};
	const char *label =
	        text_printf(arena, "listing %s benchmarks in %s", build->owner, program.label);
	recipe->workspace->progress(label);
	if (!process_start(&process, recipe->workspace, &build->diag))
		return (text_list){0};
	process_wait(&process);
	struct str output = {0};
	bool is_read = process_succeeded(&process)
	                       ? files_read(process.output, &build->diag, &output)
	                       : process_fail(&process, label, &build->diag);
	process_stop(&process);
	return is_read ? harness->read_list(output, arena) : (text_list){0};
}

static program_list find_programs(struct build *build, size_t command)
{
	const struct bench_command *given = &build->benches.at[command];
	struct diag *diag = &build->diag;
	program_list programs = {0};
	if (given->build != NULL) {
		cargo_read_programs(given->command.words, build->bench_outputs[command], diag,
		                    &programs);
		return programs;
	}
	text_list words = command_expand(&given->command, build->directory, diag);
	const char *label = given->name != NULL ? given->name : given->command.words.at[0];
	if (words.len > 0)
		VEC_PUSH(diag->arena, programs,
		         (struct bench_program){{words, build->directory}, label});
	else
		build->missing_program = given->command.words.at[0];
	return programs;
}

static void add_listed(struct listed_benchmark added, listed_list *all, struct arena *arena)
{
	for (struct listed_benchmark *other = all->at; other != VEC_END(*all); other++) {
		if (strcmp(other->name, added.name) != 0)
			continue;
		if (strcmp(other->program.label, added.program.label) == 0) {
			/* Two commands with overlapping filters list one benchmark twice. */
			other->is_repeated |= other->command == added.command;
			return;
		}
		other->title = text_printf(arena, "%s: %s", other->program.label, other->name);
		added.title = text_printf(arena, "%s: %s", added.program.label, added.name);
	}
	VEC_PUSH(arena, *all, added);
}

static listed_list list_build(struct build *build, const struct recipe *recipe)
{
	struct arena *arena = build->diag.arena;
	listed_list all = {0};
	for (size_t c = 0; c < build->benches.len && !build->diag.failed; c++) {
		const struct bench_command *given = &build->benches.at[c];
		program_list programs = find_programs(build, c);
		for (size_t p = 0; p < programs.len && !build->diag.failed; p++) {
			struct bench_program program = programs.at[p];
			const struct harness *harness = recognise(&program.invocation, arena);
			text_list names = {0};
			if (harness != NULL)
				names = ask(harness, program, build, recipe);
			else
				refuse(&program, given->build != NULL, build);
			for (size_t i = 0; i < names.len; i++)
				add_listed((struct listed_benchmark){harness, program,
				                                     given->command.text,
				                                     names.at[i], names.at[i]},
				           &all, arena);
		}
		if (build->diag.failed)
			build->outcome = BUILD_DOES_NOT_RUN;
	}
	return all;
}

/* The hash tells apart names that differ only in case, in punctuation, or far from their start. */
static const char *file_name_of(const char *title, struct arena *arena)
{
	struct buf name = {.arena = arena};
	for (const char *at = title; *at != '\0' && name.len < MOST_STEM_BYTES; at++)
		buf_add(&name, is_alnum(*at) ? (struct str){at, 1} : STR("_"));
	buf_printf(&name, "-%012" PRIx64 BENCHMARK_FILE_ENDING, text_hash(0, title) >> 16);
	return buf_terminated(&name);
}

static task_list make_tasks(const listed_list *lists, size_t count, int64_t runs,
                            struct arena *arena)
{
	task_list tasks = {0};
	struct names titles = {.arena = arena};
	for (const listed_list *list = lists; list < lists + count; list++)
		for (const struct listed_benchmark *each = list->at; each != VEC_END(*list); each++)
			if (names_add(&titles, str_from(each->title)) == tasks.len)
				VEC_PUSH(
				        arena, tasks,
				        (struct task){.file_name = file_name_of(each->title, arena),
				                      .command.text = each->command,
				                      .runs = runs,
				                      .benchmark = each->title});
	return tasks;
}

void bench_list(struct build *builds, size_t count, const struct recipe *recipe)
{
	struct arena *arena = builds[0].diag.arena;
	listed_list *lists = NEW(arena, listed_list, count);
	for (size_t i = 0; i < count && !builds_must_stop(builds, count); i++)
		lists[i] = list_build(&builds[i], recipe);
	for (size_t i = 0; i < count; i++) {
		struct build *build = &builds[i];
		bool owns_tasks = build->tasks.len == 0;
		if (owns_tasks)
			build->tasks = make_tasks(lists, count, recipe->runs, arena);
		build->run_info = NEW(arena, struct run_info, build->tasks.len);
		for (size_t task = 0; task < build->tasks.len; task++) {
			struct run_info *run_info = &build->run_info[task];
			run_info->absence = ABSENT_BENCHMARK;
			for (const struct listed_benchmark *each = lists[i].at;
			     each != VEC_END(lists[i]); each++)
				if (strcmp(each->title, build->tasks.at[task].benchmark) == 0)
					*run_info = (struct run_info){
					        .words = each->program.invocation.words,
					        .listed = each};
			if (owns_tasks && run_info->listed != NULL)
				build->tasks.at[task].command.text = run_info->listed->command;
		}
	}
}
