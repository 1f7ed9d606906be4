/*
 * Finds the files that are parts of one run: its threads, dumps and processes.
 *
 * A name cannot tell alone, as sort.out.2 may be a second dump or a second benchmark. So files
 * whose names differ only in such numbers are a family, and a number counts only if the file's
 * header states it too. A family is joined under one name if it holds a later thread or dump, or
 * if its files would not pair one by one. Otherwise its files are whole, and stay apart.
 */
#include "files.h"

#include <fcntl.h>
#include <unistd.h>

#include "read/read.h"

/* All zero if the file cannot be opened. */
static struct origin origin_of(const char *path)
{
	struct input input = {.fd = open(path, O_RDONLY | O_CLOEXEC), .path = path};
	if (input.fd < 0)
		return (struct origin){0};
	struct origin origin = read_origin(&input);
	close(input.fd);
	return origin;
}

struct run_part {
	struct file *file;
	struct numbered_name name;
	struct origin origin;
};

/* Sorted by directory, process, dump and thread. */
struct family {
	struct run_part *at;
	size_t len;
};

static int compare_directories(const struct run_part *a, const struct run_part *b)
{
	int order = ORDER(a->file->side, b->file->side);
	return order != 0 ? order : ORDER(a->file->run, b->file->run);
}

static int compare_processes(const struct run_part *a, const struct run_part *b)
{
	int order = compare_directories(a, b);
	return order != 0 ? order : ORDER(a->name.pid, b->name.pid);
}

static int compare_parts(const void *left, const void *right)
{
	const struct run_part *a = left;
	const struct run_part *b = right;
	int order = str_compare(a->name.stem, b->name.stem);
	order = order != 0 ? order : compare_processes(a, b);
	order = order != 0 ? order : ORDER(a->origin.dump, b->origin.dump);
	order = order != 0 ? order : ORDER(a->origin.thread, b->origin.thread);
	return order != 0 ? order : strcmp(a->file->path, b->file->path);
}

/* A file that cannot be read agrees, so that it fails its benchmark instead of leaving it. */
static bool agrees_with_its_name(const struct run_part *part)
{
	const struct numbered_name *name = &part->name;
	const struct origin *origin = &part->origin;
	if (!origin->has_header)
		return true;
	/* Cachegrind states no process id. */
	bool has_pid = name->pid == origin->pid || (origin->pid == 0 && name->is_in_own_directory);
	return (name->pid == 0 || !name->is_gungrauns || has_pid) &&
	       (name->dump == 0 || name->dump == origin->dump) &&
	       (name->thread == 0 || name->thread == origin->thread ||
	        (name->is_gungrauns && origin->thread == 0));
}

/* Reads the headers. Returns whether one is of a later dump or thread. */
static bool read_origins(struct family family)
{
	bool is_in_parts = false;
	for (struct run_part *part = family.at; part != VEC_END(family); part++) {
		struct numbered_name *name = &part->name;
		if (part->file->is_regular)
			part->origin = origin_of(part->file->path);
		/* The dumps of a file named callgrind.out look as if they had a process id. */
		if (!name->is_gungrauns && name->dump == 0 && name->pid == part->origin.dump &&
		    name->pid != part->origin.pid) {
			name->dump = name->pid;
			name->pid = 0;
		}
		is_in_parts |= agrees_with_its_name(part) &&
		               (part->origin.dump > 1 || part->origin.thread > 1);
	}
	sort(family.at, family.len, sizeof *family.at, compare_parts);
	return is_in_parts;
}

/* With --separate-threads, Callgrind leaves its main file empty. It sorts before the threads'. */
static bool is_left_empty(struct family family, size_t i)
{
	const struct run_part *part = &family.at[i];
	return part->origin.is_empty && part->name.thread == 0 && part->name.dump == 0 &&
	       i + 1 < family.len && compare_processes(part, part + 1) == 0 &&
	       part[1].name.thread > 0;
}

static struct family members_of(struct family family, bool is_in_parts, struct arena *arena)
{
	struct family members = {NEW(arena, struct run_part, family.len), 0};
	for (size_t i = 0; i < family.len; i++) {
		const struct run_part *part = &family.at[i];
		bool is_numbered_whole =
		        !is_in_parts && part->name.dump > 0 && !part->name.is_gungrauns;
		if (agrees_with_its_name(part) && !is_numbered_whole && !part->file->is_left_empty)
			members.at[members.len++] = *part;
	}
	return members;
}

/* How a family's directories compare with its first. */
struct census {
	size_t processes; /* the most in one directory */
	bool has_both_sides;
	bool has_same_names, has_same_ids, has_as_many_processes;
	bool states_ids; /* every header has the process id of its name */
	bool has_header;
};

static struct census take_census(struct family family, struct arena *arena)
{
	struct census census = {.has_same_names = true,
	                        .has_same_ids = true,
	                        .has_as_many_processes = true,
	                        .states_ids = true};
	int64_t *first_ids = NEW(arena, int64_t, family.len);
	size_t first_files = 0;
	size_t first_processes = 0;
	for (size_t start = 0, end = 0; start < family.len; start = end) {
		size_t processes = 0;
		for (; end < family.len &&
		       compare_directories(&family.at[start], &family.at[end]) == 0;
		     end++) {
			const struct run_part *part = &family.at[end];
			census.has_header |= part->origin.has_header;
			census.states_ids &= part->name.pid == part->origin.pid;
			census.has_same_names &=
			        str_equal(part->file->name, family.at[end - start].file->name);
			if (end > start && part->name.pid == part[-1].name.pid)
				continue;
			if (start == 0)
				first_ids[processes] = part->name.pid;
			census.has_same_ids &= first_ids[processes++] == part->name.pid;
		}
		if (start == 0) {
			first_files = end;
			first_processes = processes;
		}
		census.processes = processes > census.processes ? processes : census.processes;
		census.has_same_names &= end - start == first_files;
		census.has_as_many_processes &= processes == first_processes;
		census.has_both_sides |= family.at[start].file->side != family.at[0].file->side;
	}
	census.has_same_ids &= census.has_as_many_processes;
	return census;
}

/* The first of two neighbours that cannot be of one run, such as one left from an earlier run. */
static const struct run_part *find_clash(struct family family)
{
	for (size_t i = 1; i < family.len; i++) {
		const struct run_part *a = &family.at[i - 1];
		const struct run_part *b = &family.at[i];
		if (compare_directories(a, b) != 0 || !a->origin.has_header ||
		    !b->origin.has_header)
			continue;
		bool is_repeat =
		        a->origin.dump == b->origin.dump && a->origin.thread == b->origin.thread;
		if (a->name.pid != b->name.pid ? a->name.pid == 0
		                               : a->origin.pid != b->origin.pid || is_repeat)
			return a;
	}
	return NULL;
}

static const char *second_process(struct family family, const char **first)
{
	size_t i = 1;
	while (compare_directories(&family.at[i - 1], &family.at[i]) != 0 ||
	       family.at[i - 1].name.pid == family.at[i].name.pid)
		i++;
	*first = family.at[i - 1].file->path;
	return family.at[i].file->path;
}

/* What is no member keeps its whole name, so that it cannot fall in with those that are. */
static void rename_family(struct family family, struct family members, bool is_by_process)
{
	for (size_t i = 0; i < family.len; i++) {
		struct file *file = family.at[i].file;
		file->name = file->relative;
		file->same_name = NULL;
		file->is_replaced = file->is_left_empty;
	}
	for (size_t i = 0; i < members.len; i++) {
		const struct numbered_name *name = &members.at[i].name;
		members.at[i].file->name = is_by_process ? name->process : name->stem;
	}
}

static bool join_family(struct family family, struct diag *diag)
{
	bool is_in_parts = read_origins(family);
	for (size_t i = 0; i < family.len; i++)
		family.at[i].file->is_left_empty = is_left_empty(family, i);
	struct family members = members_of(family, is_in_parts, diag->arena);
	struct census census = take_census(members, diag->arena);
	bool pairs_as_it_is = census.has_both_sides ? census.has_same_names : census.processes == 1;
	if (!census.has_header || (!is_in_parts && pairs_as_it_is))
		return true;
	const struct run_part *clash = find_clash(members);
	if (clash != NULL)
		return !is_in_parts ||
		       fail(diag,
		            "%s and %s are named like parts of one run, but their headers "
		            "disagree; remove what is left from an earlier run",
		            clash[0].file->path, clash[1].file->path);
	/*
	 * gungraun clears its directory before a run, but Valgrind leaves what earlier ones wrote.
	 */
	bool may_be_several_runs = census.processes > 1 && !members.at[0].name.is_gungrauns &&
	                           !members.at[members.len - 1].name.is_gungrauns;
	bool is_by_process = may_be_several_runs && census.has_both_sides && census.has_same_ids;
	size_t earlier_warnings = diag->warnings.len;
	if (may_be_several_runs && !is_by_process) {
		const char *first = NULL;
		const char *second = second_process(members, &first);
		if (!census.has_both_sides || !census.has_as_many_processes || !census.states_ids)
			return !is_in_parts || fail_for_same_names(first, second, diag);
		warning_add(diag, WARN_SEVERAL_RUNS,
		            "%s and %s are added up as processes of one run; if they are separate "
		            "runs, name each with --callgrind-out-file",
		            first, second);
	}
	rename_family(family, members, is_by_process);
	diag_assign_warnings(diag, earlier_warnings, members.at[0].file->name);
	return true;
}

bool join_parts(file_list *files, struct diag *diag)
{
	struct run_part *parts = NEW(diag->arena, struct run_part, files->len);
	for (size_t i = 0; i < files->len; i++)
		parts[i] = (struct run_part){
		        .file = &files->at[i],
		        .name = numbered_name_of(diag->arena, files->at[i].relative)};
	sort(parts, files->len, sizeof *parts, compare_parts);
	for (size_t first = 0, end = 0; first < files->len; first = end) {
		bool has_numbers = false;
		for (; end < files->len && str_equal(parts[first].name.stem, parts[end].name.stem);
		     end++)
			has_numbers |= !str_equal(parts[end].file->name, parts[end].name.stem);
		if (has_numbers && !join_family((struct family){parts + first, end - first}, diag))
			return false;
	}
	return true;
}

bool fail_for_same_names(const char *path, const char *same_name, struct diag *diag)
{
	return fail(diag,
	            "%s and %s differ only in a process id or '.gz', so it is ambiguous which to "
	            "pair; remove one, or name each with --callgrind-out-file",
	            path, same_name);
}
