/* Reads the log that all processes of a measurement share. Each line starts "==PID== " or so. */
#include "log.h"

#include "base/count.h"

struct traced {
	bool has_executed, has_written_all, has_dumped, has_counted;
	struct dump next; /* the one that it has begun */
};

static const char dump_cure[] = "if the program gives up root, run cgdelta as the user that it "
                                "becomes; otherwise, see that TMPDIR has room";

/* The symptom is what Valgrind says. With no cure, its whole line is shown. */
static const struct error {
	const char *symptom;
	bool is_fatal;
	const char *cure;
} known_errors[] = {
        {"Possibly corrupted debuginfo file", true,
         "it may be too old for the compiler's DWARF 5, so build with -gdwarf-4, or use a newer "
         "one"},
        {"Max number of threads is too low", true,
         "raise it, as with --valgrind-option=--max-threads=2000"},
        {"can not open cache simulation output file", true, dump_cure},
        {"can not open xtree output file", true, dump_cure},
        {"Can't execute setuid/setgid/setcap executable", false,
         "leave that out with --valgrind-option=--trace-children-skip=PATH"},
        {"Unrecognised instruction", false,
         "build for an older processor: without -march=native, or AVX-512"},
        {"vgCallgrind_post_signal", true,
         "for Go, add --env GODEBUG=asyncpreemptoff=1 --env GOMAXPROCS=1"},
        {"Valgrind's memory management: out of memory", true, NULL},
        {": Assertion '", true, NULL},
        {"the 'impossible' happened", true, NULL},
        {"valgrind: ", false, NULL},
};

uint32_t log_take_pid(struct str *line)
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

/* Keeps the first of those that say most: a fatal one, and then one with a cure. */
static void note_error(struct log_reader *reader, struct str line)
{
	struct log_summary *summary = &reader->summary;
	/* That line only announces the reason. */
	if (str_ends(summary->error, "happened:"))
		summary->error = arena_copy(reader->arena, str_trim(line));
	for (size_t i = 0; i < LENGTH(known_errors); i++) {
		const struct error *error = &known_errors[i];
		bool says_more = error->is_fatal != summary->has_given_up
		                         ? error->is_fatal
		                         : error->cure != NULL && summary->cure == NULL;
		if (!str_has(line, error->symptom) || (summary->error.len > 0 && !says_more))
			continue;
		summary->error = error->cure != NULL ? str_from(error->symptom)
		                                     : arena_copy(reader->arena, str_trim(line));
		summary->cure = error->cure;
		summary->has_given_up = error->is_fatal;
	}
}

/* A fault is the program's own doing. SIGPIPE and SIGTERM end sound pipelines and servers. */
static void note_death(struct log_summary *summary, struct str signal)
{
	static const char *const faults[] = {"SIGSEGV", "SIGBUS",  "SIGILL", "SIGFPE",
	                                     "SIGABRT", "SIGTRAP", "SIGSYS", NULL};
	str_next_field(&signal, '(');
	signal = str_next_field(&signal, ')');
	bool is_fault = str_is_any(signal, faults);
	if (summary->death.len == 0 || (is_fault && summary->faults == 0))
		summary->death = signal;
	summary->faults += is_fault;
}

/* As in "29595 (--dump-before=clone)...". */
static void begin_dump(struct log_reader *reader, struct traced *process, uint32_t id,
                       struct str text)
{
	struct dump dump = {.process = id,
	                    .follows_fork = !process->has_executed && !process->has_dumped};
	count_parse(str_next_word(&text), &dump.block);
	dump.trigger = str_trim(text);
	str_eat(&dump.trigger, "(");
	str_chop(&dump.trigger, ")...");
	dump.trigger = arena_copy(reader->arena, dump.trigger);
	bool precedes_exec = str_has(text, "execve");
	dump.precedes_fork =
	        str_has(text, "fork)") || str_has(text, "=_Fork)") || str_has(text, "clone)");
	bool is_spawn = str_has(text, "forkAndExecInChild1");
	reader->spawns += is_spawn;
	dump.precedes_fork |= is_spawn;
	dump.is_ours = precedes_exec || dump.precedes_fork;
	reader->forks += str_has(text, "=_Fork)") || str_has(text, "vfork)");
	/* After exec there is no more to hear, if the new program is not traced. */
	process->has_written_all = precedes_exec || str_has(text, "(Prg.Term.)");
	process->has_dumped = true;
	process->next = dump;
}

/* Without our dumps, zeroing would have dropped all since the program's own last dump. */
static void discard_ours(struct log_summary *summary, uint32_t id)
{
	for (size_t i = summary->dumps.len; i-- > 0;) {
		struct dump *dump = &summary->dumps.at[i];
		if (dump->process != id)
			continue;
		if (!dump->is_ours || dump->is_discarded)
			return;
		dump->is_discarded = true;
	}
}

static void read_line(struct log_reader *reader, struct traced *process, uint32_t id,
                      struct str line)
{
	struct log_summary *summary = &reader->summary;
	if (str_eat(&line, "Command: ")) {
		line = arena_copy(reader->arena, str_head(line, (size_t)str_quoted_length(line)));
		bool had_costs = reader->counts_from_start || process->has_counted;
		bool is_unmarked =
		        summary->commands.len > 0 && had_costs && !process->has_written_all;
		if (is_unmarked && !process->has_executed && reader->spawns > 0)
			reader->spawns--;
		else if (is_unmarked)
			summary->unmarked_exec = line;
		VEC_PUSH(reader->arena, summary->commands, line);
		*process = (struct traced){.has_executed = true};
	} else if (str_eat(&line, "Start dumping at BB ")) {
		begin_dump(reader, process, id, line);
	} else if (str_starts(line, "Dump to ")) {
		process->next.name = arena_copy(reader->arena, str_basename(line));
		VEC_PUSH(reader->arena, summary->dumps, process->next);
	} else if (str_starts(line, "xtree memory report: ")) {
		VEC_PUSH(reader->arena, summary->dumps,
		         (struct dump){arena_copy(reader->arena, str_basename(line)), id});
		summary->has_plain_forks |= !process->has_executed;
		process->has_written_all = true;
	} else if (str_starts(line, "Zeroing costs")) {
		discard_ours(summary, id);
		process->has_dumped = true; /* what it inherited is gone too */
	} else if (str_ends(line, "instrumentation switched ON")) {
		process->has_counted = true;
	} else if (str_eat(&line, "Process terminating with")) {
		note_death(summary, arena_copy(reader->arena, line));
	} else {
		note_error(reader, line);
	}
}

struct log_reader log_begin(struct arena *arena, bool counts_from_start)
{
	return (struct log_reader){.arena = arena,
	                           .counts_from_start = counts_from_start,
	                           .pids = {.arena = arena, .width = 1}};
}

void log_read(struct log_reader *reader, uint32_t pid, struct str line)
{
	reader->summary.has_unread_lines |= str_starts(line, "### unhandled dwarf2");
	reader->summary.has_crashed |= str_starts(line, "VALGRIND INTERNAL ERROR");
	if (pid == 0) {
		note_error(reader, line);
		return;
	}
	uint32_t id = tuples_add(&reader->pids, &pid);
	if (id == reader->processes.len)
		VEC_PUSH(reader->arena, reader->processes, (struct traced){0});
	read_line(reader, &reader->processes.at[id], id, line);
}

struct log_summary log_summarise(const struct log_reader *reader)
{
	struct log_summary summary = reader->summary;
	summary.lost_a_process = reader->processes.len <= reader->forks;
	for (const struct traced *each = reader->processes.at; each != VEC_END(reader->processes);
	     each++)
		summary.lost_a_process |= each->has_executed && !each->has_written_all;
	return summary;
}
