/*
 * usage: measure RUNS COMMAND...
 * Prints the best wall time in seconds, and the peak RSS in KB.
 */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void)
{
	struct timespec time = {0};
	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static int run(char **command)
{
	pid_t child = fork();
	if (child == 0) {
		int nowhere = open("/dev/null", O_WRONLY);
		dup2(nowhere, STDOUT_FILENO);
		dup2(nowhere, STDERR_FILENO);
		execvp(command[0], command);
		_exit(127);
	}
	int status = -1;
	waitpid(child, &status, 0);
	return status;
}

int main(int argc, char **argv)
{
	if (argc < 3)
		return 2;
	double best = 0;
	for (long runs = strtol(argv[1], NULL, 10); runs > 0; runs--) {
		double start = now();
		if (run(argv + 2) != 0) {
			fprintf(stderr, "measure: %s failed\n", argv[2]);
			return 1;
		}
		double seconds = now() - start;
		best = best == 0 || seconds < best ? seconds : best;
	}
	struct rusage usage;
	getrusage(RUSAGE_CHILDREN, &usage);
#ifdef __APPLE__
	usage.ru_maxrss /= 1024;
#endif
	printf("%.4f %ld\n", best, usage.ru_maxrss);
	return 0;
}
