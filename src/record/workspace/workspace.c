/*
 * A signal handler cannot safely walk a directory, and none runs on SIGKILL, so a process of its
 * own cleans up: the watchdog. It waits for the scratch directory's lock, which is free once we and
 * every child's supervisor are gone. If it is killed too, the next recording sweeps up what is
 * left.
 */
#include "workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/intern.h"
#include "claim.h"
#include "files.h"

#define SCRATCH_PREFIX "cgdelta-run-"
#define TREES_PREFIX "cgdelta-trees-"
#define PURPOSE "purpose"  /* a file beside the trees */
#define TREES_LINK "trees" /* in the scratch directory, for the watchdog */

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};

/* Global, for the signal handler. Closing these lets the supervisors and the watchdog act. */
enum {
	HELD_TREES,
	HELD_SCRATCH,
	HELD_LIFELINE,
	HELD
};
static volatile sig_atomic_t watchdog_pid, held[HELD] = {-1, -1, -1};

static void let_go(void)
{
	for (size_t i = 0; i < HELD; i++) {
		if (held[i] >= 0)
			close((int)held[i]);
		held[i] = -1;
	}
}

static _Noreturn void watch(const struct workspace *workspace, struct arena *arena)
{
	setpgid(0, 0);
	for (size_t i = 0; i < LENGTH(interrupts); i++)
		signal(interrupts[i], SIG_IGN);
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		close(fd);
	let_go();
	for (char byte; read(workspace->lifeline, &byte, 1) != 0 && errno == EINTR;)
		continue;
	const char *trees = absolute_path(arena, path_in(arena, workspace->scratch, TREES_LINK));
	claim_sweep(arena, workspace->scratch, true);
	/* A dying supervisor frees its two locks in any order. A later holder cleans up too. */
	for (int tries = 0; trees != NULL && !claim_sweep(arena, trees, false) && tries < 10;
	     tries++)
		nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
	_exit(0);
}

void workspace_close(void)
{
	let_go();
	while (watchdog_pid > 0) {
		pid_t ended = wait(NULL);
		if (ended == watchdog_pid || (ended < 0 && errno != EINTR))
			watchdog_pid = 0;
	}
}

static void on_interrupt(int number)
{
	workspace_close();
	signal(number, SIG_DFL);
	raise(number);
}

static bool start_watchdog(struct workspace *workspace, struct diag *diag)
{
	signal(SIGCHLD, SIG_DFL);
	int ends[2];
	if (pipe(ends) != 0)
		return fail(diag, "cannot make a pipe: %s", strerror(errno));
	workspace->lifeline = ends[0];
	held[HELD_LIFELINE] = ends[1];
	pid_t pid = fork();
	if (pid == 0)
		watch(workspace, diag->arena);
	if (pid < 0)
		return fail(diag, "cannot start a process: %s", strerror(errno));
	watchdog_pid = pid;
	struct sigaction action = {.sa_handler = on_interrupt};
	sigfillset(&action.sa_mask);
	for (size_t i = 0; i < LENGTH(interrupts); i++) {
		/* One that the caller ignores, as nohup does, stays ignored. */
		struct sigaction old;
		if (sigaction(interrupts[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
			sigaction(interrupts[i], &action, NULL);
	}
	return true;
}

bool workspace_open(struct workspace *workspace, void (*progress)(const char *), struct diag *diag)
{
	*workspace = (struct workspace){.trees_lock = -1, .progress = progress};
	clock_gettime(CLOCK_REALTIME, &workspace->opened);
	const char *parent = files_temporary_directory(diag->arena);
	claim_sweep_all(diag->arena, parent, SCRATCH_PREFIX);
	struct buf path = {.arena = diag->arena};
	buf_printf(&path, "%s/" SCRATCH_PREFIX "XXXXXX", parent);
	workspace->scratch = buf_terminated(&path);
	if (mkdtemp(path.ptr) == NULL)
		return fail(diag, "cannot make a directory in %s: %s", parent, strerror(errno));
	held[HELD_SCRATCH] = workspace->scratch_lock = claim_take(workspace->scratch, NULL, diag);
	if (workspace->scratch_lock >= 0 && start_watchdog(workspace, diag))
		return true;
	files_remove_tree(workspace->scratch);
	return false;
}

/* Where trees may go, the best first. A CI job may have no home, and its TMPDIR in the checkout. */
static text_list list_places(struct arena *arena)
{
	text_list places = {0};
	const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
	if (cache != NULL && cache[0] == '/')
		VEC_PUSH(arena, places, path_in(arena, cache, "cgdelta"));
	if (home != NULL && home[0] == '/')
		VEC_PUSH(arena, places, path_in(arena, home, ".cache/cgdelta"));
	VEC_PUSH(arena, places, files_temporary_directory(arena));
	VEC_PUSH(arena, places, "/tmp");
	return places;
}

/* Whether the path would be below the directory, even if its last parts are not made yet. */
static bool would_be_below(struct arena *arena, const char *path, const char *directory)
{
	const char *found = absolute_path(arena, path);
	for (struct str rest = str_from(path); found == NULL && str_has(str_skip(rest, 1), "/");) {
		rest = str_head(rest, str_find_last_byte(rest, '/'));
		found = absolute_path(arena, arena_copy(arena, rest).ptr);
	}
	return found != NULL && path_below(found, directory) != NULL;
}

/* As long for every repository, so that the length of a path changes no cost. */
static const char *name_for(struct arena *arena, const char *git_directory)
{
	uint64_t hash = geteuid();
	for (const char *at = git_directory; *at != '\0'; at++)
		hash = hash_mix(hash, (unsigned char)*at);
	return text_printf(arena, TREES_PREFIX "%016" PRIx64, hash);
}

static void try_place(struct workspace *workspace, const char *place, const char *name,
                      struct diag *diag)
{
	if (!files_make_directory(place, diag))
		return;
	const char *resolved = absolute_path(diag->arena, place);
	const char *trees = path_in(diag->arena, resolved != NULL ? resolved : place, name);
	held[HELD_TREES] = workspace->trees_lock = claim_take(trees, workspace->progress, diag);
	if (workspace->trees_lock >= 0)
		workspace->trees = trees;
}

bool workspace_claim_trees(struct workspace *workspace, const char *git_directory,
                           const char *work_tree, const char *purpose, struct diag *diag)
{
	struct arena *arena = diag->arena;
	text_list places = list_places(arena);
	struct str error = STR("each is in the working tree");
	for (size_t i = 0; i < places.len && workspace->trees == NULL; i++) {
		/* A tool that searches upwards would find the working tree's settings. */
		if (would_be_below(arena, places.at[i], work_tree))
			continue;
		struct diag attempt = {.arena = arena};
		claim_sweep_all(arena, places.at[i], TREES_PREFIX);
		try_place(workspace, places.at[i], name_for(arena, git_directory), &attempt);
		error = attempt.error;
	}
	if (workspace->trees == NULL)
		return fail(
		        diag,
		        "neither XDG_CACHE_HOME, ~/.cache nor TMPDIR has a place to build in: %.*s",
		        STR_ARG(error));
	const char *link = path_in(arena, workspace->scratch, TREES_LINK);
	if (symlink(workspace->trees, link) != 0)
		return files_fail("write", link, diag);
	/* Until the trees are kept again, an interrupt removes them, and half-written products. */
	const char *mark = path_in(arena, workspace->trees, CLAIM_KEPT);
	const char *note = path_in(arena, workspace->trees, PURPOSE);
	if (purpose != NULL && files_exist(mark) &&
	    str_is(files_head(arena, note, strlen(purpose) + 1), purpose))
		return files_remove(mark, diag);
	return claim_empty(workspace->trees, diag) &&
	       (purpose == NULL || files_write(note, str_from(purpose), diag));
}

bool workspace_keep_trees(const struct workspace *workspace, const char *git_directory,
                          struct diag *diag)
{
	return files_write(path_in(diag->arena, workspace->trees, CLAIM_KEPT),
	                   str_from(git_directory), diag);
}
