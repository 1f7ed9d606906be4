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
static void note_error(struct log *log, struct str line)
{
	/* That line only announces the reason. */
	if (str_ends(log->error, "happened:"))
		log->error = arena_copy(log->arena, str_trim(line));
	for (size_t i = 0; i < LENGTH(known_errors); i++) {
		const struct error *error = &known_errors[i];
		bool says_more = error->is_fatal != log->has_given_up
		                         ? error->is_fatal
		                         : error->cure != NULL && log->cure == NULL;
		if (!str_has(line, error->symptom) || (log->error.len > 0 && !says_more))
			continue;
		log->error = error->cure != NULL ? str_from(error->symptom)
		                                 : arena_copy(log->arena, str_trim(line));
		log->cure = error->cure;
		log->has_given_up = error->is_fatal;
	}
}

/* A fault is the program's own doing. SIGPIPE and SIGTERM end sound pipelines and servers. */
static void note_death(struct log *log, struct str signal)
{
	static const char *const faults[] = {"SIGSEGV", "SIGBUS",  "SIGILL", "SIGFPE",
	                                     "SIGABRT", "SIGTRAP", "SIGSYS", NULL};
	str_next_field(&signal, '(');
	signal = str_next_field(&signal, ')');
	bool is_fault = str_is_any(signal, faults);
	if (log->death.len == 0 || (is_fault && log->faults == 0))
		log->death = signal;
	log->faults += is_fault;
}

/* As in "29595 (--dump-before=clone)...". */
static void begin_dump(struct log *log, struct traced *process, uint32_t id, struct str text)
{
	struct dump dump = {.process = id,
	                    .follows_fork = !process->has_executed && !process->has_dumped};
	count_parse(str_next_word(&text), &dump.block);
	dump.trigger = str_trim(text);
	str_eat(&dump.trigger, "(");
	str_chop(&dump.trigger, ")...");
	dump.trigger = arena_copy(log->arena, dump.trigger);
	bool precedes_exec = str_has(text, "execve");
	dump.precedes_fork =
	        str_has(text, "fork)") || str_has(text, "=_Fork)") || str_has(text, "clone)");
	bool is_spawn = str_has(text, "forkAndExecInChild1");
	log->spawns += is_spawn;
	dump.precedes_fork |= is_spawn;
	dump.is_ours = precedes_exec || dump.precedes_fork;
	log->forks += str_has(text, "=_Fork)") || str_has(text, "vfork)");
	/* After exec there is no more to hear, if the new program is not traced. */
	process->has_written_all = precedes_exec || str_has(text, "(Prg.Term.)");
	process->has_dumped = true;
	process->next = dump;
}

/* Without our dumps, zeroing would have dropped all since the program's own last dump. */
static void discard_ours(struct log *log, uint32_t id)
{
	for (size_t i = log->dumps.len; i-- > 0;) {
		struct dump *dump = &log->dumps.at[i];
		if (dump->process != id)
			continue;
		if (!dump->is_ours || dump->is_discarded)
			return;
		dump->is_discarded = true;
	}
}

static void read_line(struct log *log, struct traced *process, uint32_t id, struct str line)
{
	if (str_eat(&line, "Command: ")) {
		line = arena_copy(log->arena, str_head(line, (size_t)str_quoted_length(line)));
		bool had_costs = log->counts_from_start || process->has_counted;
		bool is_unmarked = log->commands.len > 0 && had_costs && !process->has_written_all;
		if (is_unmarked && !process->has_executed && log->spawns > 0)
			log->spawns--;
		else if (is_unmarked)
			log->unmarked_exec = line;
		VEC_PUSH(log->arena, log->commands, line);
		*process = (struct traced){.has_executed = true};
	} else if (str_eat(&line, "Start dumping at BB ")) {
		begin_dump(log, process, id, line);
	} else if (str_starts(line, "Dump to ")) {
		process->next.name = arena_copy(log->arena, str_basename(line));
		VEC_PUSH(log->arena, log->dumps, process->next);
	} else if (str_starts(line, "xtree memory report: ")) {
		VEC_PUSH(log->arena, log->dumps,
		         (struct dump){arena_copy(log->arena, str_basename(line)), id});
		log->has_plain_forks |= !process->has_executed;
		process->has_written_all = true;
	} else if (str_starts(line, "Zeroing costs")) {
		discard_ours(log, id);
		process->has_dumped = true; /* what it inherited is gone too */
	} else if (str_ends(line, "instrumentation switched ON")) {
		process->has_counted = true;
	} else if (str_eat(&line, "Process terminating with")) {
		note_death(log, arena_copy(log->arena, line));
	} else {
		note_error(log, line);
	}
}

void log_read(struct log *log, uint32_t pid, struct str line)
{
	log->has_unread_lines |= str_starts(line, "### unhandled dwarf2");
	log->has_crashed |= str_starts(line, "VALGRIND INTERNAL ERROR");
	if (pid == 0) {
		note_error(log, line);
		return;
	}
	uint32_t id = tuples_add(&log->pids, &pid);
	if (id == log->processes.len)
		VEC_PUSH(log->arena, log->processes, (struct traced){0});
	read_line(log, &log->processes.at[id], id, line);
}

bool log_lost_a_process(const struct log *log)
{
	for (const struct traced *each = log->processes.at; each != VEC_END(log->processes); each++)
		if (each->has_executed && !each->has_written_all)
			return true;
	return log->processes.len <= log->forks;
}
