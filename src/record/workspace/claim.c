/*
 * The lock is flock's, which a forked child shares and the system releases however the last holder
 * ends. So a directory that can be locked is one that nothing works in.
 */
#include "claim.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files.h"

#define LOCK "lock"

/* In a shared directory such as /tmp, somebody else may have made one of this name. */
static bool is_private(const char *directory)
{
	struct stat status;
	return lstat(directory, &status) == 0 && S_ISDIR(status.st_mode) &&
	       status.st_uid == geteuid() && (status.st_mode & S_IWOTH) == 0;
}

/* Returns -1 with ENOENT if the last holder removed the directory meanwhile. */
static int lock(struct arena *arena, const char *directory, bool waits)
{
	const char *path = path_in(arena, directory, LOCK);
	int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
	if (fd < 0)
		return -1;
	struct stat held, named;
	int error = flock(fd, LOCK_EX | (waits ? 0 : LOCK_NB)) != 0 ? errno : ENOENT;
	if (error == ENOENT && fstat(fd, &held) == 0 && stat(path, &named) == 0 &&
	    held.st_ino == named.st_ino)
		return fd;
	close(fd);
	errno = error;
	return -1;
}

int claim_take(const char *directory, void (*on_wait)(const char *), struct diag *diag)
{
	for (;;) {
		if (mkdir(directory, 0700) != 0 && errno != EEXIST) {
			files_fail("make the directory", directory, diag);
			return -1;
		}
		if (!is_private(directory) && files_exist(directory)) {
			fail(diag, "%s is not a directory of this user's alone; remove it",
			     directory);
			return -1;
		}
		int fd = lock(diag->arena, directory, false);
		if (fd < 0 && errno == EWOULDBLOCK) {
			if (on_wait != NULL)
				on_wait("waiting for another comparison in this repository");
			fd = lock(diag->arena, directory, true);
		}
		if (fd < 0 && errno != ENOENT)
			files_fail("lock", directory, diag);
		if (fd >= 0 || diag->failed)
			return fd;
	}
}

bool claim_empty(const char *directory, struct diag *diag)
{
	text_list names = files_list(diag->arena, directory);
	for (size_t i = 0; i < names.len; i++)
		if (strcmp(names.at[i], LOCK) != 0)
			files_remove(path_in(diag->arena, directory, names.at[i]), diag);
	return !diag->failed;
}

bool claim_sweep(struct arena *arena, const char *directory, bool waits)
{
	if (!is_private(directory))
		return true;
	int fd = lock(arena, directory, waits);
	if (fd < 0)
		return errno != EWOULDBLOCK;
	struct diag unheard = {.arena = arena};
	struct str owner;
	const char *mark = path_in(arena, directory, CLAIM_KEPT);
	bool is_kept =
	        files_exist(mark) && files_read(mark, &unheard, &owner) && files_exist(owner.ptr);
	/* The lock goes last, so that nobody takes a directory that is half removed. */
	if (!is_kept && claim_empty(directory, &unheard)) {
		unlink(path_in(arena, directory, LOCK));
		rmdir(directory);
	}
	close(fd);
	return true;
}

void claim_sweep_all(struct arena *arena, const char *parent, const char *prefix)
{
	text_list names = files_list(arena, parent);
	for (size_t i = 0; i < names.len; i++)
		if (str_starts(str_from(names.at[i]), prefix))
			claim_sweep(arena, path_in(arena, parent, names.at[i]), false);
}
