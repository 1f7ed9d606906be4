/*
 * Valgrind writes a traced system call in four pieces or more, and any line of over 512 bytes in
 * several, so a pipe would mix the pieces of different processes. A file for each process would
 * grow with the trace, and exec would truncate it. So the log is a socket, on which Linux says who
 * wrote each piece.
 */
#define _GNU_SOURCE /* NOLINT: for struct ucred */
#include "channel.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "syscall.h"

enum {
	MOST_LINE_BYTES = 1 << 16, /* the rest of a longer one is a command's arguments */
	WANTED_BUFFER_BYTES = 1 << 22,
	MOST_READS_AT_ONCE = 256 /* so that other runs, and the time limit, get their turn */
};

bool channel_open(struct channel *channel, int *theirs, struct diag *diag)
{
	int ends[2];
	if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
		return fail(diag, "cannot make a socket for Valgrind's log: %s", strerror(errno));
	channel->fd = ends[0];
	*theirs = ends[1];
	fcntl(ends[0], F_SETFL, O_NONBLOCK);
	setsockopt(ends[1], SOL_SOCKET, SO_SNDBUF, &(int){WANTED_BUFFER_BYTES}, sizeof(int));
#ifdef __linux__
	setsockopt(ends[0], SOL_SOCKET, SO_PASSCRED, &(int){1}, sizeof(int));
#endif
	return true;
}

/* Takes bytes that one process wrote. The sender is 0 where the system does not name it. */
static ssize_t receive(int from, struct iovec bytes, int64_t *sender)
{
	union {
		struct cmsghdr header;
		char room[64];
	} control;
	struct msghdr message = {.msg_iov = &bytes,
	                         .msg_iovlen = 1,
	                         .msg_control = &control,
	                         .msg_controllen = sizeof control};
	ssize_t got = recvmsg(from, &message, 0);
	*sender = 0;
#ifdef __linux__
	struct cmsghdr *header = got > 0 ? CMSG_FIRSTHDR(&message) : NULL;
	if (header != NULL && header->cmsg_type == SCM_CREDENTIALS) {
		struct ucred credentials;
		memcpy(&credentials, CMSG_DATA(header), sizeof credentials);
		*sender = credentials.pid;
	}
#endif
	return got;
}

/* Where "==PID== " or "--PID-- " begins; or NOT_FOUND. */
static size_t find_message(struct str line)
{
	for (size_t at = 0; at < line.len; at++) {
		struct str rest = str_skip(line, at);
		const char *mark = line.ptr[at] == '=' ? "==" : "--";
		if (!str_eat(&rest, mark))
			continue;
		size_t digits = str_span(rest, is_digit);
		rest = str_skip(rest, digits);
		if (digits > 0 && str_eat(&rest, mark) && str_starts(rest, " "))
			return at;
	}
	return NOT_FOUND;
}

/* False if the newline after it is within a path, so that the line goes on. */
static bool hand_on(const struct channel *channel, struct str line)
{
	bool is_syscall = str_starts(line, SYSCALL_PREFIX);
	if (is_syscall && syscall_has_ended(line)) {
		channel->take_line(channel->reader, line);
		return true;
	}
	/* A message may break into a call, as the new program's first one does into an exec. */
	size_t message = is_syscall || str_starts(line, " --> ") ? find_message(line) : 0;
	if (is_syscall && message == NOT_FOUND && line.len < MOST_LINE_BYTES &&
	    syscall_has_path(line))
		return false;
	if (is_syscall)
		channel->take_line(channel->reader, str_head(line, message));
	if (message != NOT_FOUND)
		channel->take_line(channel->reader, str_skip(line, message));
	return true;
}

static struct buf *line_of(struct channel *channel, int64_t sender)
{
	struct unended_line *unused = NULL;
	for (size_t i = 0; i < channel->unended.len; i++) {
		struct unended_line *line = &channel->unended.at[i];
		if (line->sender == sender)
			return &line->text;
		if (line->text.len == 0)
			unused = line;
	}
	if (unused == NULL) {
		VEC_PUSH(channel->arena, channel->unended,
		         (struct unended_line){.text.arena = channel->arena});
		unused = VEC_END(channel->unended) - 1;
	}
	unused->sender = sender;
	return &unused->text;
}

static void take_bytes(struct channel *channel, int64_t sender, struct str bytes)
{
	struct buf *line = line_of(channel, sender);
	while (bytes.len > 0) {
		size_t end = str_find_byte(bytes, '\n');
		if (line->len < MOST_LINE_BYTES)
			buf_add(line, str_head(bytes, end));
		if (end == NOT_FOUND)
			return;
		bytes = str_skip(bytes, end + 1);
		if (hand_on(channel, buf_str(line)))
			line->len = 0;
		else
			buf_add_byte(line, '\n');
	}
}

bool channel_drain(struct channel *channel)
{
	char bytes[1 << 16];
	size_t reads = 0;
	for (; channel->fd >= 0 && reads < MOST_READS_AT_ONCE; reads++) {
		int64_t sender = 0;
		ssize_t got = receive(channel->fd, (struct iovec){bytes, sizeof bytes}, &sender);
		if (got == 0)
			channel_close(channel);
		if (got <= 0)
			break;
		take_bytes(channel, sender, (struct str){bytes, (size_t)got});
	}
	return reads > 0;
}

struct str channel_unended(const struct channel *channel, int64_t sender)
{
	for (size_t i = 0; i < channel->unended.len; i++)
		if (channel->unended.at[i].sender == sender)
			return buf_str(&channel->unended.at[i].text);
	return STR("");
}

void channel_close(struct channel *channel)
{
	if (channel->fd >= 0)
		close(channel->fd);
	channel->fd = -1;
}
