/*
 * Calls are known by name, as their numbers differ between processors. Paths are not escaped.
 *
 *   SYSCALL[6270,1](257) sys_openat ( 4294967196, 0x1ffefffed0(corpus), 591872 ) --> [async] ...
 *   SYSCALL[6270,1](257) ... [async] --> Failure(0x2)
 *   SYSCALL[6270,1](80) sys_chdir ( 0x10b01f(data) )[sync] --> Success(0x0)
 */
#include "syscall.h"

#include <fcntl.h>

static const struct known_call {
	const char *name;
	enum syscall_kind kind;
	bool has_two_paths;
} known_calls[] = {
        {"clock_gettime", SYSCALL_CLOCK},
        {"clock_gettime64", SYSCALL_CLOCK},
        {"gettimeofday", SYSCALL_CLOCK},
        {"time", SYSCALL_CLOCK},
        {"times", SYSCALL_CLOCK},
        {"getrusage", SYSCALL_CLOCK},
        {"open", SYSCALL_OPEN},
        {"openat", SYSCALL_OPEN},
        {"openat2", SYSCALL_OPEN},
        {"newstat", SYSCALL_LOOK},
        {"newlstat", SYSCALL_LOOK},
        {"newfstatat", SYSCALL_LOOK},
        {"stat64", SYSCALL_LOOK},
        {"lstat64", SYSCALL_LOOK},
        {"fstatat64", SYSCALL_LOOK},
        {"statx", SYSCALL_LOOK},
        {"access", SYSCALL_LOOK},
        {"faccessat", SYSCALL_LOOK},
        {"faccessat2", SYSCALL_LOOK},
        {"readlink", SYSCALL_LOOK},
        {"readlinkat", SYSCALL_LOOK},
        {"creat", SYSCALL_MAKE},
        {"mkdir", SYSCALL_MAKE},
        {"mkdirat", SYSCALL_MAKE},
        {"mknod", SYSCALL_MAKE},
        {"mknodat", SYSCALL_MAKE},
        {"rename", SYSCALL_MAKE, true},
        {"renameat", SYSCALL_MAKE, true},
        {"renameat2", SYSCALL_MAKE, true},
        {"link", SYSCALL_MAKE, true},
        {"linkat", SYSCALL_MAKE, true},
        {"symlink", SYSCALL_MAKE, true},
        {"symlinkat", SYSCALL_MAKE, true},
        {"unlink", SYSCALL_REMOVE},
        {"unlinkat", SYSCALL_REMOVE},
        {"rmdir", SYSCALL_REMOVE},
        {"chdir", SYSCALL_CHDIR},
        {"fchdir", SYSCALL_CHDIR},
        {"getdents", SYSCALL_LIST},
        {"getdents64", SYSCALL_LIST},
        {"dup", SYSCALL_DUP},
        {"dup2", SYSCALL_DUP},
        {"dup3", SYSCALL_DUP},
        {"fcntl", SYSCALL_DUP},
        {"fcntl64", SYSCALL_DUP},
        {"close", SYSCALL_CLOSE},
        {"brk", SYSCALL_ALLOCATE},
        {"mmap", SYSCALL_ALLOCATE},
        {"mmap2", SYSCALL_ALLOCATE},
        {"fork", SYSCALL_FORK},
        {"vfork", SYSCALL_FORK},
        {"clone", SYSCALL_FORK},
        {"execve", SYSCALL_EXEC},
        {"execveat", SYSCALL_EXEC},
        {"exit_group", SYSCALL_EXIT},
};

static const struct known_call *find_call(struct str name)
{
	for (size_t i = 0; i < LENGTH(known_calls); i++)
		if (known_calls[i].name[0] == str_at(name, 0) && str_is(name, known_calls[i].name))
			return &known_calls[i];
	return NULL;
}

/* Takes the next number off the text. Its low 32 bits are all that any of ours has. */
static int32_t take_number(struct str *text)
{
	while (text->len > 0 && !is_digit(text->ptr[0]) && text->ptr[0] != '-')
		*text = str_skip(*text, 1);
	bool is_negative = str_eat(text, "-");
	uint32_t base = str_eat(text, "0x") ? 16 : 10, value = 0;
	for (; digit_value(str_at(*text, 0)) < base; *text = str_skip(*text, 1))
		value = value * base + digit_value(text->ptr[0]);
	return (int32_t)(is_negative ? 0 - value : value);
}

/* Takes the outcome off the end of the text. */
static void take_outcome(struct str *text, struct syscall *call)
{
	struct str rest = str_trim(*text);
	if (str_chop(&rest, " --> [async] ...")) {
		call->outcome = SYSCALL_PENDING;
		*text = rest;
		return;
	}
	if (!str_chop(&rest, ")"))
		return;
	struct str digits = str_tail(rest, str_span_back(rest, is_hex) + strlen("0x"));
	rest.len -= digits.len;
	if (str_chop(&rest, " Success("))
		call->outcome = SYSCALL_SUCCEEDED;
	else if (str_chop(&rest, " Failure("))
		call->outcome = SYSCALL_FAILED;
	else
		return;
	call->result = take_number(&digits);
	*text = rest;
}

bool syscall_has_ended(struct str text)
{
	struct syscall call = {0};
	take_outcome(&text, &call);
	return call.outcome != SYSCALL_UNTOLD;
}

/* Where the address begins, in the first argument such as "0x10b01f(data)"; or NOT_FOUND. */
static size_t find_path(struct str text)
{
	for (size_t at = 0; at < text.len; at++) {
		struct str rest = str_skip(text, at);
		if (str_eat(&rest, " 0x") && str_at(rest, str_span(rest, is_hex)) == '(')
			return at + 1;
	}
	return NOT_FOUND;
}

bool syscall_has_path(struct str text)
{
	return find_path(text) != NOT_FOUND;
}

/* Takes off all up to the next path's first byte, and notes the descriptor just before it. */
static bool skip_to_path(struct str *arguments, struct syscall *call)
{
	size_t at = find_path(*arguments);
	if (at == NOT_FOUND)
		return false;
	struct str before = str_head(*arguments, at);
	str_chop(&before, ", ");
	struct str word = str_skip(before, str_find_last_byte(before, ' ') + 1);
	call->descriptor = is_digit(str_last(word)) ? take_number(&word) : SYSCALL_NO_DESCRIPTOR;
	*arguments = str_skip(*arguments, at);
	str_next_field(arguments, '(');
	return true;
}

/* Only numbers follow the last path, so it ends at the last parenthesis before theirs. */
static void read_path(struct str arguments, struct syscall *call)
{
	struct str closed = str_head(arguments, str_find_last_byte(arguments, ')'));
	if (str_ends(closed, " "))
		arguments = closed; /* execveat lacks its own */
	call->path = str_head(arguments, str_find_last_byte(arguments, ')'));
	arguments = str_skip(arguments, call->path.len);
	/* Those of openat2 are behind an address, and it is taken to read. */
	call->flags = str_has(arguments, "0x") ? O_RDONLY : take_number(&arguments);
}

static void read_numbers(struct str name, struct str arguments, struct syscall *call)
{
	enum {
		LINUX_DUPFD_CLOEXEC = 1030
	};
	if (call->kind == SYSCALL_FORK) {
		/* A new thread is not announced. */
		struct str child = str_skip(arguments, str_find(arguments, "created child "));
		call->child = (uint32_t)take_number(&child);
		return;
	}
	int32_t first = take_number(&arguments), second = take_number(&arguments);
	if (call->kind == SYSCALL_EXIT)
		call->status = first & 0xff;
	else
		call->descriptor = first;
	if (str_starts(name, "fcntl") && second != F_DUPFD && second != LINUX_DUPFD_CLOEXEC)
		call->kind = SYSCALL_OTHER;
}

struct syscall syscall_parse(struct str text)
{
	struct syscall call = {.descriptor = SYSCALL_NO_DESCRIPTOR};
	call.pid = (uint32_t)take_number(&text);
	call.thread = (uint32_t)take_number(&text);
	str_next_field(&text, ' ');
	take_outcome(&text, &call);
	if (str_starts(text, "...")) {
		call.kind = SYSCALL_RESULT;
		return call;
	}
	str_eat(&text, "sys_");
	struct str name = str_head(text, str_span(text, is_identifier));
	const struct known_call *known = find_call(name);
	if (known == NULL)
		return call;
	call.kind = known->kind;
	str_next_field(&text, '(');
	if (skip_to_path(&text, &call) && (!known->has_two_paths || skip_to_path(&text, &call)))
		read_path(text, &call);
	else
		read_numbers(name, text, &call);
	return call;
}
