/* One entry of Valgrind's --trace-syscalls. */
#ifndef CGDELTA_RECORD_MEASURE_SYSCALL_H
#define CGDELTA_RECORD_MEASURE_SYSCALL_H

#include "base/str.h"

#define SYSCALL_PREFIX "SYSCALL["

enum syscall_kind {
	SYSCALL_OTHER,
	SYSCALL_RESULT, /* of the call that this thread began earlier */
	SYSCALL_CLOCK,
	SYSCALL_OPEN,
	SYSCALL_LOOK, /* asks about a path, as stat and access do */
	SYSCALL_MAKE, /* gives a path to something, as mkdir and rename do */
	SYSCALL_REMOVE,
	SYSCALL_CHDIR,
	SYSCALL_LIST,
	SYSCALL_DUP,
	SYSCALL_CLOSE,
	SYSCALL_ALLOCATE,
	SYSCALL_FORK,
	SYSCALL_EXEC,
	SYSCALL_EXIT
};

enum syscall_outcome {
	SYSCALL_UNTOLD, /* a message broke in, as it does when an exec succeeds */
	SYSCALL_PENDING,
	SYSCALL_SUCCEEDED,
	SYSCALL_FAILED
};

enum {
	SYSCALL_NO_DESCRIPTOR = -100 /* as AT_FDCWD is */
};

struct syscall {
	enum syscall_kind kind;
	uint32_t pid, thread;
	struct str path;    /* as the program gave it; the second, if there are two */
	int32_t descriptor; /* that the path is relative to, or that the call acts on */
	int32_t flags;      /* of an open */
	int32_t status;     /* of an exit */
	uint32_t child;     /* of a fork */
	enum syscall_outcome outcome;
	int32_t result; /* or errno */
};

/* Whether the text ends as a whole entry does. */
bool syscall_has_ended(struct str text);

bool syscall_has_path(struct str text);

struct syscall syscall_parse(struct str text);

#endif
