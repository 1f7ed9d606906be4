/* Included ahead of arena.c and output.c, to put calls that fail on demand in place of libc's. */
#ifndef CGDELTA_TESTS_FAULTS_H
#define CGDELTA_TESTS_FAULTS_H

#include <stdlib.h>
#include <unistd.h>

void *faulty_calloc(size_t count, size_t size);
void *faulty_realloc(void *block, size_t size);
ssize_t faulty_write(int fd, const void *bytes, size_t size);

#define calloc(count, size) faulty_calloc(count, size)
#define realloc(block, size) faulty_realloc(block, size)
#define write(fd, bytes, size) faulty_write(fd, bytes, size)

#endif
