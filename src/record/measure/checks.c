/*
 * An exit status of 0 proves little: a script hides its children's. For each check here there is an
 * honest set-up that looks much like it, which the comment beside it names, and which must still
 * pass.
 */
#include "checks.h"

#include <inttypes.h>
#include <signal.h>

#include "../workspace/files.h"
#include "profile/warnings.h"

void task_warn(const struct checked_task *checked, const char *code, const char *format, ...)
{
	struct diag *diag = checked->diag;
	const task_list *tasks = &checked->build->tasks;
	struct str benchmark =
	        str_from(tasks_are_a_suite(tasks) ? task_name(&tasks->at[checked->task]) : "");
	struct buf message = {.arena = diag->arena};
	if (benchmark.len > 0)
		buf_printf(&message, "%s: ", benchmark.ptr);
	va_list arguments;
	va_start(arguments, format);
	buf_vprintf(&message, format, arguments);
	va_end(arguments);
	size_t before = diag->warnings.len;
	warning_add(diag, code, "%s", buf_terminated(&message));
	diag_assign_warnings(diag, before, benchmark);
}

/* As in /usr/bin/x86_64-linux-gnu-gcc-12, or clang++-17. */
static bool is_compiler(struct str command)
{
	static const char *const names[] = {"cc",       "c++",     "gcc",   "g++",
	                                    "gfortran", "cc1",     "clang", "clang++",
	                                    "rustc",    "cc1plus", NULL};
	for (struct str name = str_basename(str_next_word(&command)); name.len > 0;)
		if (str_is_any(str_next_field(&name, '-'), names))
			return true;
	return false;
}

/* Honest: somebody measures a compiler. So it only warns, and not if the command is one. */
static void check_compilers(const struct checked_task *checked, const char *label,
                            str_list commands)
{
	for (size_t i = 1; i < commands.len && !is_compiler(commands.at[0]); i++) {
		struct str command = commands.at[i];
		if (!is_compiler(command))
			continue;
		task_warn(checked, WARN_COMPILER_MEASURED,
		          "%s runs a compiler, %.*s, whose cost counts too; to leave the compiler "
		          "out, compile in --build, and name the program itself in --run",
		          label, STR_ARG(str_basename(str_next_word(&command))));
		return;
	}
}

void check_run(const struct valgrind_job *job, bool has_doubled)
{
	const struct log *log = &job->log;
	const struct planned_run *run = job->run;
	const struct checked_task checked = {run->build, run->task, &run->build->diag};
	bool is_for_heap = job->recipe->valgrind.is_for_heap;
	const char *cure =
	        run->run_info->avoids_patterns
	                ? "Callgrind crashes when it watches for fork and exec if a function's "
	                  "name begins with a letter that is not ASCII, so rename any such function"
	                : "link with glibc, and do not strip a static program";
	check_compilers(&checked, job->label, log->commands);
	if (log->has_plain_forks)
		task_warn(&checked, WARN_HEAP_INHERITED,
		          "%s forks, and Massif counts what was allocated until then once more for "
		          "each child; measure a run that does not fork, or start the children "
		          "with posix_spawn",
		          job->label);
	/* Honest: a shell or env that starts the program; a child that only calls exec. */
	if (is_for_heap && job->trace.replaced != NULL)
		task_warn(&checked, WARN_UNMARKED_PROCESS,
		          "in %s, %s calls exec, and Massif loses what it allocated until then; "
		          "measure the last program alone, or start it as a child process",
		          job->label, job->trace.replaced);
	/* Honest: a stripped static program that starts no other. */
	if (has_doubled)
		task_warn(&checked, WARN_UNMARKED_PROCESS,
		          "%s forks where Callgrind cannot see it, so the child counts its "
		          "parent's cost again; %s",
		          job->label, cure);
	else if (log->unmarked_exec.len > 0 && !is_for_heap)
		task_warn(&checked, WARN_UNMARKED_PROCESS,
		          "%s executes '%.*s' where Callgrind cannot see the exec, so the cost "
		          "until then is lost; %s",
		          job->label, STR_ARG(log->unmarked_exec), cure);
}

/* Whether more processes of its program ended so on its own side than in the other list. */
static bool is_in_excess(const struct exit_count *count, exit_list others)
{
	/* Whether these end a pipeline or a server before it is done is a matter of timing. */
	if (count->status == 128 + SIGPIPE || count->status == 128 + SIGTERM)
		return false;
	const struct exit_count *other =
	        exits_find(others, str_from(count->program), count->status);
	return count->processes > (other != NULL ? other->processes : 0);
}

/* Honest: grep finds nothing on both sides; or one side only adds a process, which fails. */
static void compare_exits(const struct checked_task *checked, exit_list ours, exit_list theirs)
{
	bool stands_for_another = false;
	for (size_t i = 0; i < theirs.len; i++)
		stands_for_another |= is_in_excess(&theirs.at[i], ours);
	for (size_t i = 0; i < ours.len && stands_for_another; i++) {
		if (ours.at[i].status == 0 || !is_in_excess(&ours.at[i], theirs))
			continue;
		task_warn(checked, WARN_STATUS_DIFFERS,
		          "in %s command '%s', %s ended with status %" PRId32
		          " where the other side's did not, so the two sides may not have done the "
		          "same work; run that command by hand to see why",
		          checked->build->owner,
		          checked->build->tasks.at[checked->task].command.text, ours.at[i].program,
		          ours.at[i].status);
		return;
	}
}

void check_endings(const struct build *build, const struct build *other, struct diag *diag)
{
	for (size_t task = 0; task < build->tasks.len; task++) {
		const struct checked_task checked = {build, task, diag};
		const struct run_info *ours = &build->run_info[task];
		const struct run_info *theirs = other != NULL ? &other->run_info[task] : NULL;
		/* Honest: a test that expects a child to crash, and so has one on both sides. */
		if (ours->faults > (theirs != NULL ? theirs->faults : 0))
			task_warn(&checked, WARN_PROCESS_CRASHED,
			          "in %s command '%s', a process died of %s%s, so some work may "
			          "not have been done; run that command by hand, and fix the crash",
			          build->owner, build->tasks.at[task].command.text, ours->fault,
			          other != NULL ? " (more died than on the other side)" : "");
		else if (theirs != NULL && ours->faults == theirs->faults)
			compare_exits(&checked, ours->observed.exits, theirs->observed.exits);
	}
}

const char *check_why_no_lines(const struct build *build)
{
	enum {
		SECTION_TABLE_BYTES =
		        1 << 16 /* the sections' names stand just before it, at the end */
	};
	struct arena *arena = build->diag.arena;
	const char *why = "none of the code that ran was compiled from the repository";
	for (size_t task = 0; task < build->tasks.len; task++) {
		const struct run_info *run_info = &build->run_info[task];
		if (run_info->has_unread_lines)
			return "this Valgrind cannot read the compiler's DWARF 5, so build with "
			       "-gdwarf-4, or use a newer one";
		for (size_t i = 0; i < run_info->objects.len; i++) {
			const struct object *object = &run_info->objects.at[i];
			if (!object->is_built)
				continue;
			if (!str_has(files_tail(arena, object->path, SECTION_TABLE_BYTES),
			             "debug_line"))
				return NULL;
			why = "it has debug information, but Valgrind found none there for its own "
			      "code";
		}
	}
	return build->snapshot != NULL ? why : NULL;
}
