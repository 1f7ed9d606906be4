/*
 * A path in the trace is relative to the process's directory or to a descriptor, and a child
 * inherits both. Only living processes and their open files are held, so that memory does not grow
 * with the number of calls.
 */
#include "trace.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "base/count.h"
#include "watch.h"

#define DEATH "Process terminating with default action of signal "

enum {
	MOST_DESCRIPTORS = 1 << 16,
	MOST_DEFERRED_BYTES = 1 << 20
};

/* A call whose result is still to come. */
struct pending_call {
	struct syscall call;
	struct buf path;
};

struct followed_process {
	struct arena arena; /* which holds all the rest */
	uint32_t pid;
	struct buf directory;             /* empty if it is not known */
	VEC(struct buf) files;            /* by descriptor; likewise */
	VEC(struct pending_call) pending; /* by thread */
	struct buf program, executable;   /* base names; a script's differ */
	bool may_have_allocated;
	bool has_ended; /* though Valgrind may still be writing its costs */
	/* A child may run before its parent names it. Until then its entries wait here. */
	bool awaits_parent;
	struct buf deferred; /* each ends with a NUL */
};

static struct followed_process *find_process(struct trace *trace, uint32_t pid)
{
	for (size_t i = trace->processes.len; i-- > 0;)
		if (trace->processes.at[i]->pid == pid)
			return trace->processes.at[i];
	struct followed_process *process = NEW(trace->arena, struct followed_process, 1);
	const struct buf empty = {.arena = &process->arena};
	*process = (struct followed_process){.pid = pid, .awaits_parent = trace->has_begun};
	process->directory = process->program = process->executable = process->deferred = empty;
	if (!trace->has_begun && trace->directory != NULL)
		buf_add_text(&process->directory, trace->directory);
	trace->has_begun = true;
	VEC_PUSH(trace->arena, trace->processes, process);
	return process;
}

static void forget_process(struct trace *trace, struct followed_process *process)
{
	size_t at = 0;
	while (trace->processes.at[at] != process)
		at++;
	trace->processes.at[at] = trace->processes.at[--trace->processes.len];
	arena_free(&process->arena);
	arena_release(trace->arena, process);
}

static bool exists(uint32_t pid)
{
	return kill((pid_t)pid, 0) == 0 || errno == EPERM;
}

static void forget_the_dead(struct trace *trace)
{
	for (size_t i = trace->processes.len; i-- > 0;)
		if (trace->processes.at[i]->has_ended && !exists(trace->processes.at[i]->pid))
			forget_process(trace, trace->processes.at[i]);
}

static struct str file_at(const struct followed_process *process, int32_t descriptor)
{
	if (descriptor == SYSCALL_NO_DESCRIPTOR)
		return buf_str(&process->directory);
	return (uint32_t)descriptor < process->files.len ? buf_str(&process->files.at[descriptor])
	                                                 : STR("");
}

static void set_file(struct followed_process *process, int32_t descriptor, struct str path)
{
	if ((uint32_t)descriptor >= MOST_DESCRIPTORS)
		return;
	while (process->files.len <= (size_t)descriptor)
		VEC_PUSH(&process->arena, process->files, (struct buf){.arena = &process->arena});
	buf_set(&process->files.at[descriptor], path);
}

static bool is_link(struct buf *path)
{
	char first;
	return readlink(buf_terminated(path), &first, 1) > 0;
}

/* Without "." and, where no link makes that wrong, "..". Empty if its start is not known. */
static struct str resolve(struct trace *trace, const struct followed_process *process,
                          const struct syscall *call)
{
	struct buf *path = &trace->path;
	*path = (struct buf){trace->arena, path->ptr, 0, path->cap};
	if (!str_starts(call->path, "/")) {
		struct str start = file_at(process, call->descriptor);
		if (start.len == 0)
			return start;
		str_chop(&start, "/");
		buf_add(path, start);
	}
	for (struct str rest = call->path; rest.len > 0;) {
		struct str name = str_next_field(&rest, '/');
		if (str_is(name, "..") && !str_ends(buf_str(path), "/..") && !is_link(path)) {
			path->len = path->len > 0 ? str_find_last_byte(buf_str(path), '/') : 0;
		} else if (name.len > 0 && !str_is(name, ".")) {
			buf_add_byte(path, '/');
			buf_add(path, name);
		}
	}
	if (path->len == 0)
		buf_add_byte(path, '/');
	return str_from(buf_terminated(path));
}

static void tell(const struct trace *trace, enum path_use use, struct str path)
{
	if (path.len > 0 && trace->watch != NULL)
		watch_take_path(trace->watch, use, path.ptr);
}

static void follow_file_call(struct trace *trace, struct followed_process *process,
                             const struct syscall *call)
{
	bool has_failed = call->outcome == SYSCALL_FAILED;
	if (has_failed ? call->result != ENOENT : call->kind == SYSCALL_LOOK)
		return;
	struct str path = resolve(trace, process, call);
	bool only_writes = call->kind == SYSCALL_OPEN && (call->flags & O_ACCMODE) == O_WRONLY;
	bool makes = call->kind == SYSCALL_MAKE ||
	             (call->kind == SYSCALL_OPEN && (call->flags & O_CREAT) != 0);
	if (call->kind == SYSCALL_REMOVE) {
		tell(trace, PATH_MADE, path);
		return;
	}
	if (has_failed) {
		if (!makes && !only_writes)
			tell(trace, PATH_NOT_FOUND, path);
		return;
	}
	if (makes)
		tell(trace, PATH_MADE, path);
	if (call->kind == SYSCALL_OPEN && !only_writes && (call->flags & O_TRUNC) == 0)
		tell(trace, PATH_READ, path);
	if (call->kind == SYSCALL_LIST)
		tell(trace, PATH_LISTED, path);
	if (call->kind == SYSCALL_CHDIR)
		buf_set(&process->directory, path);
	if ((call->kind == SYSCALL_OPEN || call->kind == SYSCALL_DUP) &&
	    call->outcome == SYSCALL_SUCCEEDED)
		set_file(process, call->result, path);
}

struct exit_count *exits_find(exit_list exits, struct str program, int32_t status)
{
	for (struct exit_count *each = exits.at; each != VEC_END(exits); each++)
		if (each->status == status && str_is(program, each->program))
			return each;
	return NULL;
}

static void count_exit(struct trace *trace, struct str program, int32_t status)
{
	struct exit_count *count = exits_find(trace->exits, program, status);
	if (count != NULL)
		count->processes++;
	else
		VEC_PUSH(trace->arena, trace->exits,
		         (struct exit_count){arena_copy(trace->arena, program).ptr, status, 1});
}

static void follow_fork(struct trace *trace, const struct followed_process *parent, uint32_t pid)
{
	struct followed_process *child = find_process(trace, pid);
	if (child == parent)
		return;
	child->has_ended = false;
	buf_set(&child->directory, buf_str(&parent->directory));
	buf_set(&child->program, buf_str(&parent->program));
	buf_set(&child->executable, buf_str(&parent->executable));
	for (int32_t i = 0; (size_t)i < parent->files.len; i++)
		set_file(child, i, file_at(parent, i));
	child->awaits_parent = false;
	trace->has_forked = true;
}

static void follow_call(struct trace *trace, struct followed_process *process,
                        const struct syscall *call)
{
	if (call->kind == SYSCALL_EXIT) {
		count_exit(trace, buf_str(&process->program), call->status);
		process->has_ended = true;
	} else if (call->kind == SYSCALL_FORK) {
		if (call->child != 0)
			follow_fork(trace, process, call->child);
	} else if (call->kind == SYSCALL_CLOSE) {
		set_file(process, call->descriptor, STR(""));
	} else if (call->kind == SYSCALL_ALLOCATE) {
		process->may_have_allocated = true;
	} else {
		follow_file_call(trace, process, call);
	}
}

/* Joins a call that may block with its result. */
static void follow_syscall(struct trace *trace, struct followed_process *process,
                           struct syscall call)
{
	trace->has_threads |= call.thread > 1;
	while (process->pending.len <= call.thread && call.thread < MOST_DESCRIPTORS)
		VEC_PUSH(&process->arena, process->pending,
		         (struct pending_call){.path.arena = &process->arena});
	if (call.thread >= process->pending.len)
		return;
	struct pending_call *pending = &process->pending.at[call.thread];
	if (call.outcome == SYSCALL_PENDING) {
		pending->call = call;
		buf_set(&pending->path, call.path);
		return;
	}
	if (call.kind == SYSCALL_RESULT) {
		pending->call.outcome = call.outcome;
		pending->call.result = call.result;
		call = pending->call;
		call.path = buf_str(&pending->path);
	}
	pending->call.kind = SYSCALL_OTHER;
	if (call.kind != SYSCALL_OTHER && call.kind != SYSCALL_CLOCK)
		follow_call(trace, process, &call);
}

/* Such a program only starts another, and what it allocated is of no interest. */
static bool is_launcher(struct str executable)
{
	static const char *const names[] = {"sh",      "dash",    "bash",      "zsh",   "ksh",
	                                    "busybox", "env",     "nice",      "nohup", "stdbuf",
	                                    "taskset", "setarch", "coreutils", NULL};
	return str_is_any(executable, names);
}

static void follow_message(struct trace *trace, struct followed_process *process, struct str line)
{
	if (str_eat(&line, "Command: ")) {
		if (trace->replaced == NULL && process->may_have_allocated &&
		    !is_launcher(buf_str(&process->executable)))
			trace->replaced = arena_copy(trace->arena, buf_str(&process->program)).ptr;
		buf_set(&process->program, str_basename(str_next_word(&line)));
		process->executable.len = 0;
		process->may_have_allocated = true;
	} else if (str_eat(&line, "Reading syms from ")) {
		/* Valgrind loads a program itself, with no call that the trace would show. */
		if (process->executable.len == 0)
			buf_set(&process->executable, str_basename(line));
		tell(trace, PATH_READ,
		     resolve(trace, process,
		             &(struct syscall){.path = line, .descriptor = SYSCALL_NO_DESCRIPTOR}));
	} else if (str_eat(&line, DEATH)) {
		int64_t number = 0;
		count_parse(str_next_word(&line), &number);
		count_exit(trace, buf_str(&process->program), 128 + (int32_t)(number % 128));
		process->has_ended = true;
	}
}

static void follow_entry(struct trace *trace, uint32_t pid, struct str text)
{
	struct followed_process *process = find_process(trace, pid);
	if (process->awaits_parent) {
		buf_add(&process->deferred, text);
		buf_add_byte(&process->deferred, '\0');
		process->awaits_parent = process->deferred.len <= MOST_DEFERRED_BYTES;
		trace->has_forked |= !process->awaits_parent;
	} else if (str_starts(text, SYSCALL_PREFIX)) {
		follow_syscall(trace, process, syscall_parse(text));
	} else {
		follow_message(trace, process, text);
	}
}

/* Follows the entries of children that wait no longer, which may release children of theirs. */
static void catch_up(struct trace *trace)
{
	while (trace->has_forked) {
		trace->has_forked = false;
		for (size_t i = 0; i < trace->processes.len; i++) {
			struct followed_process *process = trace->processes.at[i];
			if (process->awaits_parent)
				continue;
			for (struct str entries = buf_str(&process->deferred); entries.len > 0;)
				follow_entry(trace, process->pid, str_next_field(&entries, '\0'));
			process->deferred.len = 0;
		}
		forget_the_dead(trace);
	}
}

void trace_read_syscall(struct trace *trace, struct str text)
{
	struct syscall call = syscall_parse(text);
	trace->reads_clock |= call.kind == SYSCALL_CLOCK;
	trace->calls += call.kind != SYSCALL_CLOCK && call.kind != SYSCALL_RESULT;
	struct followed_process *process = find_process(trace, call.pid);
	if (process->awaits_parent)
		follow_entry(trace, call.pid, text);
	else
		follow_syscall(trace, process, call);
	catch_up(trace);
}

void trace_read_message(struct trace *trace, uint32_t pid, struct str line)
{
	static const char *const wanted[] = {"Command: ", "Reading syms from ", DEATH, NULL};
	if (pid != 0 && str_starts_any(line, wanted))
		follow_entry(trace, pid, line);
	catch_up(trace);
}

bool trace_is_going(const struct trace *trace, const struct channel *channel)
{
	for (size_t i = 0; i < trace->processes.len; i++) {
		uint32_t pid = trace->processes.at[i]->pid;
		if (!str_has(channel_unended(channel, pid), "sys_execve") && exists(pid))
			return true;
	}
	return false;
}

void trace_end(struct trace *trace)
{
	for (size_t i = 0; i < trace->processes.len; i++)
		trace->processes.at[i]->awaits_parent = false;
	trace->has_forked = true;
	catch_up(trace);
	while (trace->processes.len > 0)
		forget_process(trace, trace->processes.at[0]);
}
