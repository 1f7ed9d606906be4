#include "base/workers.h"

#include <pthread.h>
#include <unistd.h>

enum {
	MAX_WORKERS = 256,
	STACK_BYTES = 1 << 20 /* musl's default is too small for regexec and the demangler */
};

size_t workers_available(void)
{
	long processors = sysconf(_SC_NPROCESSORS_ONLN);
	return processors > 1 ? (size_t)processors : 1;
}

/* Where no more threads can be had, those that there are do all the jobs. */
void workers_run(size_t count, void *(*work)(void *), void *argument)
{
	pthread_t threads[MAX_WORKERS];
	size_t started = 0;
	pthread_attr_t attributes;
	if (count > 1 && pthread_attr_init(&attributes) == 0) {
		pthread_attr_setstacksize(&attributes, STACK_BYTES);
		while (started + 1 < count && started < MAX_WORKERS &&
		       pthread_create(&threads[started], &attributes, work, argument) == 0)
			started++;
		pthread_attr_destroy(&attributes);
	}
	work(argument);
	while (started > 0)
		pthread_join(threads[--started], NULL);
}
