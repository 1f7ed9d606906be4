/* "cargo bench": has Cargo build the programs and name them, then starts them as Cargo would. */
#include <stdlib.h>

#include "base/intern.h"
#include "harness.h"

struct cargo_command {
	text_list build;       /* the words for Cargo */
	text_list arguments;   /* for each program: the filter, and what follows "--" */
	const char *toolchain; /* as "+nightly"; or NULL */
	const char *profile;
	bool is_bench;
};

static struct cargo_command read_command(text_list words, struct arena *arena)
{
	static const char *const take_values[] = {"-p",
	                                          "--package",
	                                          "--exclude",
	                                          "--bin",
	                                          "--example",
	                                          "--test",
	                                          "--bench",
	                                          "--features",
	                                          "-F",
	                                          "--jobs",
	                                          "-j",
	                                          "--profile",
	                                          "--color",
	                                          "--config",
	                                          "-Z",
	                                          "--target",
	                                          "--target-dir",
	                                          "--manifest-path",
	                                          "--lockfile-path",
	                                          "--message-format",
	                                          NULL};
	struct cargo_command command = {.profile = "bench"};
	if (!str_is(str_basename(str_from(words.at[0])), "cargo"))
		return command;
	size_t i = 0;
	for (; i < words.len && strcmp(words.at[i], "--") != 0; i++) {
		struct str value = str_from(words.at[i]), word = str_next_field(&value, '=');
		size_t first = i;
		if (str_is_any(str_from(words.at[i]), take_values) && i + 1 < words.len)
			value = str_from(words.at[++i]);
		if (str_is(word, "--profile")) {
			command.profile = arena_copy(arena, value).ptr;
		} else if (first == 1 && str_starts(word, "+")) {
			command.toolchain = words.at[i];
		} else if (first > 0 && !str_starts(word, "-")) {
			if (command.is_bench)
				VEC_PUSH(arena, command.arguments, words.at[i]);
			else if (!(command.is_bench = str_is(word, "bench")))
				return command;
		}
		while (first <= i && !str_is(word, "--no-run") && !str_is(word, "--message-format"))
			VEC_PUSH(arena, command.build, words.at[first++]);
	}
	while (++i < words.len)
		VEC_PUSH(arena, command.arguments, words.at[i]);
	return command;
}

static void add_shell_word(struct buf *line, const char *word)
{
	buf_add_text(line, *word == '\0' ? " ''" : " ");
	for (; *word != '\0'; word++)
		if (*word == '\n')
			buf_add_text(line, "'\n'");
		else
			buf_printf(line, "%s%c",
			           is_identifier(*word) || is_one_of(*word, "+,-./:=@") ? "" : "\\",
			           *word);
}

const char *cargo_build_command(text_list words, struct arena *arena)
{
	struct cargo_command command = read_command(words, arena);
	if (!command.is_bench)
		return NULL;
	struct buf profile = {.arena = arena}, line = {.arena = arena};
	for (const char *at = command.profile; *at != '\0'; at++)
		buf_printf(&profile, "%c",
		           is_lower(*at)   ? *at - 'a' + 'A'
		           : is_alnum(*at) ? *at
		                           : '_');
	/* Level 1 has the lines, which are all that Callgrind reads. */
	const char *name = buf_terminated(&profile);
	buf_printf(&line, "CARGO_PROFILE_%s_DEBUG=1 CARGO_PROFILE_%s_STRIP=false", name, name);
	for (size_t i = 0; i < command.build.len; i++)
		add_shell_word(&line, command.build.at[i]);
	buf_add_text(&line, " --no-run --message-format=json-render-diagnostics");
	/* A program that uses a Rust dylib needs the standard library's too. */
	buf_add_text(&line, " && { \"${RUSTC:-rustc}\"");
	if (command.toolchain != NULL)
		add_shell_word(&line, command.toolchain);
	buf_add_text(&line, " --print target-libdir || :; }");
	return buf_terminated(&line);
}

/* What follows the first such key in a message. Within a string, its quotes would be escaped. */
static struct str value_of(struct str message, const char *key, struct arena *arena)
{
	return str_after(message, text_printf(arena, "\"%s\":", key));
}

/* Takes a JSON string off the text; NULL if none is next. Cargo uses \u only for control bytes. */
static const char *take_string(struct str *text, struct arena *arena)
{
	static const char letters[] = "bfnrt", bytes[] = "\b\f\n\r\t";
	if (!str_eat(text, "\""))
		return NULL;
	struct buf string = {.arena = arena};
	for (; text->len > 0 && !str_eat(text, "\""); *text = str_skip(*text, 1)) {
		bool is_escape = str_eat(text, "\\");
		char c = str_at(*text, 0);
		if (is_escape && is_one_of(c, letters)) {
			c = bytes[strchr(letters, c) - letters];
		} else if (is_escape && c == 'u') {
			c = (char)(digit_value(str_at(*text, 3)) * 16 +
			           digit_value(str_at(*text, 4)));
			*text = str_skip(*text, 4);
		}
		buf_add_byte(&string, c);
	}
	return buf_terminated(&string);
}

static const char *string_of(struct str message, const char *key, struct arena *arena)
{
	struct str value = value_of(message, key, arena);
	const char *string = take_string(&value, arena);
	return string != NULL ? string : "";
}

/* Those of a list, and of the lists in it. */
static text_list strings_of(struct str message, const char *key, struct arena *arena)
{
	text_list strings = {0};
	for (struct str rest = value_of(message, key, arena); !str_starts(rest, "],\"");) {
		const char *string = take_string(&rest, arena);
		if (string != NULL)
			VEC_PUSH(arena, strings, string);
		else if (!str_eat(&rest, "[") && !str_eat(&rest, ",") && !str_eat(&rest, "]"))
			break;
	}
	return strings;
}

static const char *directory_of(const char *path, struct arena *arena)
{
	struct str text = str_from(path);
	return arena_copy(arena, str_head(text, str_find_last_byte(text, '/'))).ptr;
}

/* Where the build has shared libraries. Like Cargo, it leaves out the system's directories. */
static const char *library_path(struct str output, struct arena *arena)
{
	struct names directories = {.arena = arena};
	while (output.len > 0) {
		struct str line = str_next_field(&output, '\n');
		if (str_starts(line, "/") && str_has(line, "/rustlib/"))
			names_add(&directories, line);
		text_list files = strings_of(line, "filenames", arena);
		for (size_t i = 0; i < files.len && !str_has(line, "[\"proc-macro\"]"); i++)
			if (str_ends(str_from(files.at[i]), ".so"))
				names_add(&directories, str_from(directory_of(files.at[i], arena)));
		text_list linked = strings_of(line, "linked_paths", arena);
		struct str products = str_from(string_of(line, "out_dir", arena));
		for (size_t at; (at = str_find_last_byte(products, '/')) != NOT_FOUND &&
		                !str_chop(&products, "/build");)
			products = str_head(products, at);
		for (size_t i = 0; i < linked.len; i++) {
			struct str path = str_from(linked.at[i]);
			if (!str_starts(path, "/"))
				str_next_field(&path, '='); /* as in "native=" */
			if (products.len > 0 && str_has_prefix(path, products))
				names_add(&directories, path);
		}
	}
	const char *ours = getenv("LD_LIBRARY_PATH");
	if (ours != NULL && *ours != '\0')
		names_add(&directories, str_from(ours));
	struct buf path = {.arena = arena};
	for (name_id id = 0; id < directories.texts.len; id++) {
		buf_add_text(&path, id > 0 ? ":" : "");
		buf_add(&path, names_text(&directories, id));
	}
	return buf_terminated(&path);
}

/* From "URL#name@1.0", "URL/name#1.0" or, before Cargo 1.77, "name 1.0 (URL)". */
static struct str package_name(struct str id, struct str *version)
{
	if (str_ends(id, ")")) {
		struct str name = str_next_word(&id);
		*version = str_next_word(&id);
		return name;
	}
	struct str url = str_head(id, str_find_last_byte(id, '#'));
	*version = str_skip(id, url.len + 1);
	return str_has(*version, "@") ? str_next_field(version, '@') : str_basename(url);
}

static void set(struct invocation *invocation, const char *name, const char *value,
                struct arena *arena)
{
	VEC_PUSH(arena, invocation->environment, text_printf(arena, "%s=%s", name, value));
}

static void add_script_variables(struct invocation *invocation, const char *package,
                                 struct str output, struct arena *arena)
{
	while (output.len > 0) {
		struct str line = str_next_field(&output, '\n');
		if (!str_has(line, "\"reason\":\"build-script-executed\"") ||
		    strcmp(string_of(line, "package_id", arena), package) != 0)
			continue;
		set(invocation, "OUT_DIR", string_of(line, "out_dir", arena), arena);
		text_list pairs = strings_of(line, "env", arena);
		for (size_t i = 0; i + 1 < pairs.len; i += 2)
			set(invocation, pairs.at[i], pairs.at[i + 1], arena);
	}
}

static struct bench_program read_program(struct str message, struct str output, struct arena *arena)
{
	const char *package = string_of(message, "package_id", arena);
	const char *manifest = string_of(message, "manifest_path", arena);
	struct str version, name = package_name(str_from(package), &version);
	struct invocation invocation = {.directory = directory_of(manifest, arena)};
	VEC_PUSH(arena, invocation.words, string_of(message, "executable", arena));
	set(&invocation, "CARGO_MANIFEST_DIR", invocation.directory, arena);
	set(&invocation, "CARGO_MANIFEST_PATH", manifest, arena);
	set(&invocation, "CARGO_PKG_NAME", arena_copy(arena, name).ptr, arena);
	set(&invocation, "CARGO_PKG_VERSION", arena_copy(arena, version).ptr, arena);
	add_script_variables(&invocation, package, output, arena);
	return (struct bench_program){invocation, text_printf(arena, "%.*s/%s", STR_ARG(name),
	                                                      string_of(message, "name", arena))};
}

static int compare_labels(const void *a, const void *b)
{
	return strcmp(((const struct bench_program *)a)->label,
	              ((const struct bench_program *)b)->label);
}

bool cargo_read_programs(text_list words, struct str output, struct diag *diag,
                         program_list *programs)
{
	struct arena *arena = diag->arena;
	text_list arguments = read_command(words, arena).arguments;
	const char *libraries = library_path(output, arena);
	for (struct str rest = output; rest.len > 0;) {
		struct str line = str_next_field(&rest, '\n');
		/* The package's own binaries are built too, but not as tests. */
		if (!str_starts(value_of(line, "executable", arena), "\"") ||
		    !str_starts(value_of(value_of(line, "profile", arena), "test", arena), "true"))
			continue;
		struct bench_program program = read_program(line, output, arena);
		VEC_APPEND(arena, program.invocation.words, arguments);
		if (*libraries != '\0')
			set(&program.invocation, "LD_LIBRARY_PATH", libraries, arena);
		VEC_PUSH(arena, *programs, program);
	}
	if (programs->len == 0)
		return fail(diag, "Cargo built no benchmark; in a workspace, try --workspace");
	/* Cargo names them as their builds end, in no fixed order. */
	qsort(programs->at, programs->len, sizeof *programs->at, compare_labels);
	return true;
}
