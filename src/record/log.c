/* Reads the log that all processes of a measurement share. Each line starts "==PID== " or so. */
#include "log.h"

#include "count.h"
#include "intern.h"

struct traced {
	bool has_executed, has_written_all;
};

/* Takes the prefix off the line, and returns its process id; or 0 if it has none. */
static uint32_t take_pid(struct str *line)
{
	struct str rest = *line;
	if (!str_eat(&rest, "==") && !str_eat(&rest, "--"))
		return 0;
	size_t digits = str_span(rest, is_digit);
	int64_t pid = 0;
	if (count_parse(str_head(rest, digits), &pid) != COUNT_OK)
		return 0;
	*line = str_trim(str_skip(rest, digits + 2));
	return (uint32_t)pid;
}

static bool is_complaint(struct str line)
{
	return str_starts(line, "valgrind: ") || str_has(line, "Unrecognised instruction") ||
	       str_starts(line, "Process terminating with");
}

struct log_summary log_summarise(struct arena *arena, struct str log)
{
	struct log_summary summary = {.complaint = STR("")};
	struct tuples pids = {.arena = arena, .width = 1};
	VEC(struct traced) processes = {0};
	size_t forks = 0;
	while (log.len > 0) {
		struct str line = str_next_field(&log, '\n');
		uint32_t pid = take_pid(&line);
		if (summary.complaint.len == 0 && is_complaint(line))
			summary.complaint = line;
		if (pid == 0)
			continue;
		uint32_t id = tuples_add(&pids, &pid);
		if (id == processes.len)
			VEC_PUSH(arena, processes, (struct traced){0});
		struct traced *process = &processes.at[id];
		if (str_starts(line, "Command: ")) {
			*process = (struct traced){.has_executed = true};
		} else if (str_starts(line, "Start dumping")) {
			/* After exec there is no more to hear, if the new program is not traced. */
			process->has_written_all =
			        str_has(line, "(Prg.Term.)") || str_has(line, "execve");
			forks += str_has(line, "=_Fork)") || str_has(line, "vfork)");
		} else if (str_starts(line, "Dump to ")) {
			summary.profiles++;
		} else if (str_starts(line, "xtree memory report: ")) {
			summary.profiles++;
			summary.has_plain_forks |= !process->has_executed;
			process->has_written_all = true;
		}
	}
	summary.lost_a_process = processes.len <= forks;
	for (size_t i = 0; i < processes.len; i++)
		summary.lost_a_process |=
		        processes.at[i].has_executed && !processes.at[i].has_written_all;
	return summary;
}
