/*
 * The only code that touches an input's file. Progress is counted here, to match the file's size.
 */
#include "source.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

size_t source_read(const struct input *input, void *into, size_t size, struct diag *diag)
{
	size_t got = 0;
	while (got < size) {
		ssize_t n = read(input->fd, (char *)into + got, size - got);
		if (n > 0) {
			got += (size_t)n;
		} else if (n < 0 && (errno == EINTR || errno == EAGAIN)) {
			poll(&(struct pollfd){.fd = input->fd, .events = POLLIN}, 1, -1);
		} else {
			if (n < 0)
				fail(diag, "%s: %s", input->path, strerror(errno));
			break;
		}
	}
	if (input->progress != NULL)
		input->progress(got);
	return got;
}
