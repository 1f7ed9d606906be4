/*
 * usage: on-terminal COLUMNS COMMAND...    Runs it on a pseudo-terminal, and prints what it shows.
 */
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum {
	NO_TERMINAL = 77
};

int main(int argc, char **argv)
{
	int master = posix_openpt(O_RDWR | O_NOCTTY);
	if (argc < 3 || master < 0 || grantpt(master) != 0 || unlockpt(master) != 0)
		return NO_TERMINAL;
	int terminal = open(ptsname(master), O_RDWR | O_NOCTTY);
	struct winsize size = {.ws_row = 50, .ws_col = (unsigned short)strtol(argv[1], NULL, 10)};
	if (terminal < 0 || ioctl(terminal, TIOCSWINSZ, &size) != 0)
		return NO_TERMINAL;
	pid_t child = fork();
	if (child == 0) {
		for (int fd = 0; fd < 3; fd++)
			dup2(terminal, fd);
		execvp(argv[2], argv + 2);
		_exit(127);
	}
	close(terminal);
	char bytes[4096];
	for (ssize_t got; (got = read(master, bytes, sizeof bytes)) > 0;)
		for (ssize_t i = 0; i < got; i++)
			if (bytes[i] != '\r' || (i + 1 < got && bytes[i + 1] != '\n'))
				putchar(bytes[i]);
	int status = 0;
	waitpid(child, &status, 0);
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128;
}
