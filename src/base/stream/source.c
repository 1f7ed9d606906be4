/*
 * The only code that touches an input's file. Progress is counted here, to match the file's size.
 */
#include "base/stream.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

size_t source_read(const struct input *input, void *into, size_t size, struct diag *diag)
{
	size_t got = 0;
	if (input->ahead != NULL && input->ahead->len > 0) {
		got = str_head(*input->ahead, size).len;
		memcpy(into, input->ahead->ptr, got);
		*input->ahead = str_skip(*input->ahead, got);
	}
	while (got < size && input->fd >= 0) {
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
