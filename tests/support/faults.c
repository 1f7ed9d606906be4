/* FAIL_ALLOCATION=n fails the nth allocation, and FAIL_WRITE=n the nth write to standard output. */
#include "faults.h"

#include <errno.h>
#include <stdbool.h>

static bool is_due(const char *variable, long *count)
{
	const char *wanted = getenv(variable);
	return wanted != NULL && ++*count == strtol(wanted, NULL, 10);
}

static long allocations;

void *faulty_calloc(size_t count, size_t size)
{
	return is_due("FAIL_ALLOCATION", &allocations) ? NULL : (calloc)(count, size);
}

void *faulty_realloc(void *block, size_t size)
{
	return is_due("FAIL_ALLOCATION", &allocations) ? NULL : (realloc)(block, size);
}

ssize_t faulty_write(int fd, const void *bytes, size_t size)
{
	enum {
		SHORT_WRITE = 200
	};
	static long writes;
	static bool was_interrupted;
	if (fd != STDOUT_FILENO)
		return (write)(fd, bytes, size);
	/* Every other call is interrupted and the rest are short, which must do no harm. */
	was_interrupted = !was_interrupted;
	if (!was_interrupted && !is_due("FAIL_WRITE", &writes))
		return (write)(fd, bytes, size < SHORT_WRITE ? size : SHORT_WRITE);
	errno = was_interrupted ? EINTR : ENOSPC;
	return -1;
}
