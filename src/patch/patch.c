/*
 * Reads a unified diff. A patch may be wrapped in any text, such as a commit message or a mail's
 * signature, so lines outside a file's header and hunks are passed over. Inside a hunk only the
 * counts in its "@@" line say where it ends, since a removed line may itself look like a header. A
 * wrong count would misplace every later line, so a hunk that is too short or too long is an error.
 */
#include <inttypes.h>

#include "base/capacity.h"
#include "names.h"

#define REMAKE "make the patch again, as with 'git diff BASE CAND'"

struct parser {
	struct arena *arena;
	struct diag *diag;
	struct patch *patch;
	struct stream stream;
	struct buf plain;          /* a line without its colours */
	struct str line;           /* the one in hand, until advance() */
	bool has_line;             /* false at the end, and after an error */
	uint64_t number;           /* of that line */
	uint64_t bytes;            /* so far */
	bool is_diff;              /* something was seen that only a diff holds */
	struct names known[SIDES]; /* the paths of the files that were changed so far */
	VEC(struct str) added;     /* the lines that the edit in hand adds */
};

/* What is known of the file in hand. */
struct header {
	uint64_t number; /* of its first line */
	struct str paths[SIDES];
	bool has_bare_paths; /* from "rename" or "copy" lines, which have no prefix */
	bool is_absent[SIDES];
	bool is_dated_zero[SIDES]; /* as "diff -N" marks a file that is absent */
	bool is_copy;
	bool needs_no_hunk;
	uint32_t next[SIDES]; /* the line after the last hunk */
};

static bool refuse(struct parser *parser, const char *reason)
{
	parser->has_line = false;
	return fail_at(parser->diag, parser->patch->path, parser->number, "%s", reason);
}

static bool is_colour_parameter(char c)
{
	return is_digit(c) || c == ';' || c == ':';
}

static struct str without_colours(struct str line, struct buf *plain)
{
	if (str_find_byte(line, '\033') == NOT_FOUND)
		return line;
	plain->len = 0;
	while (line.len > 0) {
		struct str rest = line;
		if (str_eat(&rest, "\033[")) {
			rest = str_skip(rest, str_span(rest, is_colour_parameter));
			if (str_eat(&rest, "m") || str_eat(&rest, "K")) {
				line = rest;
				continue;
			}
		}
		buf_add_byte(plain, line.ptr[0]);
		line = str_skip(line, 1);
	}
	line = buf_str(plain);
	str_chop(&line, "\r"); /* git colours it as trailing space */
	return line;
}

static void advance(struct parser *parser)
{
	struct str line;
	bool has_newline = stream_take_line(&parser->stream, MAX_NAME_BYTES, &line);
	size_t size = line.len + has_newline;
	parser->bytes += size;
	parser->number += size > 0;
	if (line.len > MAX_NAME_BYTES || parser->bytes > MAX_PATCH_BYTES ||
	    parser->number > MAX_PATCH_LINES)
		fail_at(parser->diag, parser->patch->path, parser->number,
		        "the patch is over the limit of %d MiB, %s lines, or %d MiB in a line; "
		        "leave out files that are not source",
		        MAX_PATCH_BYTES >> 20, count_text(MAX_PATCH_LINES).text,
		        MAX_NAME_BYTES >> 20);
	if (parser->number == 1)
		str_eat(&line, "\xef\xbb\xbf");
	parser->has_line = size > 0 && !parser->diag->failed;
	parser->line = parser->has_line ? without_colours(line, &parser->plain) : STR("");
}

/* Hunks */

struct hunk {
	uint64_t number;                   /* of its "@@" line */
	uint32_t next[SIDES], left[SIDES]; /* the line that comes next, and how many are to come */
	struct edit edit;                  /* the one in hand, if it has any lines */
	struct str heading;                /* of the function that the last line is in */
};

static bool take_number(struct str *text, uint32_t *number)
{
	enum {
		MAX_DIGITS = 9 /* so that a line and a count add up in 32 bits */
	};
	size_t digits = str_span(*text, is_digit);
	*number = 0;
	for (size_t i = 0; i < digits && i < MAX_DIGITS; i++)
		*number = *number * 10 + digit_value(text->ptr[i]);
	*text = str_skip(*text, digits);
	return digits > 0 && digits <= MAX_DIGITS;
}

static bool parse_ranges(struct str text, struct hunk *hunk)
{
	for (enum side side = BASE; side < SIDES; side++) {
		hunk->left[side] = 1;
		if (!str_eat(&text, side == BASE ? "@@ -" : " +") ||
		    !take_number(&text, &hunk->next[side]) ||
		    (str_eat(&text, ",") && !take_number(&text, &hunk->left[side])))
			return false;
		/* An empty range is named by the line before it. */
		hunk->next[side] += hunk->left[side] == 0;
	}
	return str_starts(text, " @@") && hunk->next[BASE] > 0 && hunk->next[CAND] > 0;
}

static void end_edit(struct parser *parser, struct hunk *hunk)
{
	struct patch *patch = parser->patch;
	struct edit *edit = &hunk->edit;
	if (edit->count[BASE] + edit->count[CAND] == 0)
		return;
	edit->file = (uint32_t)patch->files.len;
	edit->text[BASE] = patch->lines.len - edit->count[BASE];
	edit->text[CAND] = patch->lines.len;
	edit->heading = hunk->heading;
	for (enum side side = BASE; side < SIDES; side++)
		edit->first[side] = hunk->next[side] - edit->count[side];
	VEC_APPEND(parser->arena, patch->lines, parser->added);
	VEC_PUSH(parser->arena, patch->edits, *edit);
	parser->added.len = 0;
	*edit = (struct edit){0};
}

static void set_heading(struct parser *parser, struct hunk *hunk, struct str line)
{
	enum {
		LONGEST = 200
	};
	line = str_head(line, LONGEST);
	hunk->heading =
	        str_find_byte(line, '(') != NOT_FOUND ? arena_copy(parser->arena, line) : STR("");
}

/* False if the line in hand cannot be the hunk's next. */
static bool add_hunk_line(struct parser *parser, const struct header *header, struct hunk *hunk)
{
	char mark = str_at(parser->line, 0);
	struct str text = str_skip(parser->line, 1);
	if (mark == '\\')
		return true;
	/* Mail and editors strip the space from an unchanged line that is empty. */
	bool is_unchanged = mark == ' ' || parser->line.len == 0;
	bool is_on[SIDES] = {is_unchanged || mark == '-', is_unchanged || mark == '+'};
	if ((!is_on[BASE] && !is_on[CAND]) || (is_on[BASE] && hunk->left[BASE] == 0) ||
	    (is_on[CAND] && hunk->left[CAND] == 0))
		return false;
	if (is_unchanged) {
		end_edit(parser, hunk);
	} else if (mark == '+') {
		VEC_PUSH(parser->stream.window.arena, parser->added,
		         arena_copy(parser->arena, text));
		hunk->edit.count[CAND]++;
	} else if (!header->is_copy) { /* the original keeps the lines that its copy lacks */
		VEC_PUSH(parser->arena, parser->patch->lines, arena_copy(parser->arena, text));
		hunk->edit.count[BASE]++;
	}
	/* The header is for the hunk's first line. As git does, take an unindented word for a new
	 * one. */
	if (is_identifier(str_at(text, 0)) || str_at(text, 0) == '}')
		set_heading(parser, hunk, text);
	for (enum side side = BASE; side < SIDES; side++) {
		hunk->next[side] += is_on[side];
		hunk->left[side] -= is_on[side];
	}
	return true;
}

/* Not the next file's header, nor the line that starts a mail's signature or parts two commits. */
static bool continues_a_hunk(struct str line)
{
	return is_one_of(str_at(line, 0), "+- ") && !str_starts(line, "--- ") &&
	       !str_is(str_trim(line), "--") && !str_is(line, "---") && str_trim(line).len > 0;
}

static bool read_hunk(struct parser *parser, struct header *header)
{
	struct hunk hunk = {.number = parser->number};
	if (!parse_ranges(parser->line, &hunk))
		return refuse(parser, "expected a hunk's header, as in '@@ -1,3 +1,4 @@'; " REMAKE);
	if (hunk.next[BASE] < header->next[BASE] || hunk.next[CAND] < header->next[CAND])
		return refuse(parser, "this hunk begins before the last one ends; " REMAKE);
	/* As many unchanged lines must lie before it on one side as on the other. */
	if (hunk.next[BASE] - header->next[BASE] != hunk.next[CAND] - header->next[CAND])
		return refuse(parser,
		              "this hunk's line numbers do not follow from the hunks before "
		              "it, so some change is missing; " REMAKE
		              ", with no option that ignores changes");
	for (enum side side = BASE; side < SIDES; side++)
		header->is_absent[side] |=
		        header->is_dated_zero[side] && hunk.next[side] + hunk.left[side] == 1;
	set_heading(parser, &hunk,
	            str_skip(parser->line, str_find(parser->line, " @@") + strlen(" @@")));
	for (advance(parser); hunk.left[BASE] + hunk.left[CAND] > 0; advance(parser))
		if (!parser->has_line || !add_hunk_line(parser, header, &hunk))
			return fail_at(parser->diag, parser->patch->path, parser->number,
			               "the patch is %s: the hunk at line %" PRIu64
			               " still lacks %" PRIu32 " of the base's lines and %" PRIu32
			               " of the candidate's; " REMAKE,
			               parser->has_line ? "damaged" : "cut short", hunk.number,
			               hunk.left[BASE], hunk.left[CAND]);
	end_edit(parser, &hunk);
	memcpy(header->next, hunk.next, sizeof hunk.next);
	if (str_starts(parser->line, "\\"))
		advance(parser);
	return !continues_a_hunk(parser->line) ||
	       refuse(parser, "the patch is damaged: a hunk has more lines than its header "
	                      "counts; " REMAKE);
}

/* Files */

/* A second change to a file counts its lines from a version that neither profile has. */
static bool check_changed_once(struct parser *parser, const struct header *header)
{
	const struct str *paths = header->paths;
	for (enum side side = BASE; side < SIDES; side++)
		if (paths[side].len > 0 && (names_find(&parser->known[side], paths[side]) != NONE ||
		                            names_find(&parser->known[CAND], paths[side]) != NONE))
			return fail_at(
			        parser->diag, parser->patch->path, header->number,
			        "%.*s is changed a second time, as in a series of commits; give "
			        "one diff of the whole series, as from 'git diff BASE CAND'",
			        STR_ARG(paths[side]));
	for (enum side side = BASE; side < SIDES; side++)
		names_add(&parser->known[side], paths[side]);
	return true;
}

static bool read_hunks(struct parser *parser, struct header *header)
{
	struct patch *patch = parser->patch;
	struct patch_file file = {.first_edit = (uint32_t)patch->edits.len};
	if (!header->needs_no_hunk && !str_starts(parser->line, "@@"))
		return refuse(parser, "the patch is cut short or damaged: a file's header has no "
		                      "hunk after it; " REMAKE);
	header->next[BASE] = header->next[CAND] = 1;
	while (str_starts(parser->line, "@@"))
		if (!read_hunk(parser, header))
			return false;
	file.edit_count = (uint32_t)patch->edits.len - file.first_edit;
	if (!header->has_bare_paths)
		header_drop_prefixes(header->paths);
	for (enum side side = BASE; side < SIDES; side++) {
		if (header->is_absent[side])
			header->paths[side] = STR("");
		file.paths[side] = header->paths[side];
	}
	if (file.paths[BASE].len + file.paths[CAND].len == 0 && file.edit_count > 0)
		return fail_at(parser->diag, patch->path, header->number,
		               "the patch is damaged: this header names no file; " REMAKE);
	VEC_PUSH(parser->arena, patch->files, file);
	parser->is_diff = true;
	return (file.edit_count == 0 && !header->has_bare_paths) ||
	       check_changed_once(parser, header);
}

/* Reads the "---" and "+++" lines. False if they are not both there. */
static bool read_paths(struct parser *parser, struct header *header)
{
	for (enum side side = BASE; side < SIDES; side++) {
		struct str text = parser->line;
		if (!str_eat(&text, side == BASE ? "--- " : "+++ "))
			return false;
		struct str path = header_path(parser->arena, text);
		if (str_is(path, "/dev/null"))
			header->is_absent[side] = true;
		else if (!header->has_bare_paths)
			header->paths[side] = path;
		header->is_dated_zero[side] =
		        str_has(text, "\t1970-01-01 ") || str_has(text, "\t1969-12-31 ");
		header->needs_no_hunk = false;
		advance(parser);
	}
	return true;
}

/* False if the line in hand is none of those that git puts after "diff --git". */
static bool read_git_line(struct parser *parser, struct header *header)
{
	static const char *const remarks[] = {"index ", "old mode ", "similarity index ",
	                                      "dissimilarity index ", NULL};
	static const char *const whole_changes[] = {"new mode ", "Binary files ",
	                                            "GIT binary patch", NULL};
	struct str text = parser->line;
	if (str_starts_any(text, remarks))
		return true;
	bool is_copy = str_eat(&text, "copy ");
	if (is_copy || str_eat(&text, "rename ")) {
		enum side side = str_is(str_next_field(&text, ' '), "from") ? BASE : CAND;
		header->paths[side] = header_path(parser->arena, text);
		header->has_bare_paths = true;
		header->is_absent[BASE] = header->is_copy = is_copy;
	} else if (str_starts(text, "new file mode ")) {
		header->is_absent[BASE] = true;
	} else if (str_starts(text, "deleted file mode ")) {
		header->is_absent[CAND] = true;
	} else if (!str_starts_any(text, whole_changes)) {
		return false;
	}
	header->needs_no_hunk = true;
	return true;
}

static void read_git_file(struct parser *parser, struct str paths)
{
	struct header header = {.number = parser->number};
	header_git_paths(parser->arena, paths, header.paths);
	do
		advance(parser);
	while (read_git_line(parser, &header));
	read_paths(parser, &header);
	read_hunks(parser, &header);
}

/* What "diff" writes without -u: "3c3", "5,7d4", or a context diff's row of stars. */
static bool starts_another_kind_of_hunk(struct str line)
{
	uint32_t number;
	if (str_is(line, "***************"))
		return true;
	if (!take_number(&line, &number) || (str_eat(&line, ",") && !take_number(&line, &number)) ||
	    !is_one_of(str_at(line, 0), "acd"))
		return false;
	line = str_skip(line, 1);
	return take_number(&line, &number) &&
	       (!str_eat(&line, ",") || take_number(&line, &number)) && line.len == 0;
}

static void read_outside_a_file(struct parser *parser)
{
	static const char *const merges[] = {"diff --cc ", "diff --combined ", "@@@ -", NULL};
	static const char *const notes[] = {"Only in ", "Binary files ",
	                                    "Common subdirectories: ", "Submodule ", NULL};
	struct str line = parser->line;
	struct header header = {.number = parser->number};
	if (str_eat(&line, "diff --git ")) {
		read_git_file(parser, line);
	} else if (str_starts(line, "--- ")) {
		if (read_paths(parser, &header))
			read_hunks(parser, &header);
		else if (!parser->has_line && parser->is_diff)
			refuse(parser, "the patch is cut short in a file's header; " REMAKE);
	} else if (str_eat(&line, PATCH_LINK)) {
		struct str target = arena_copy(parser->arena, line);
		struct str path = str_next_field(&target, '\t');
		VEC_PUSH(parser->arena, parser->patch->links, (struct patch_link){path, target});
		advance(parser);
	} else if (str_starts_any(line, merges)) {
		refuse(parser,
		       "this is a merge's combined diff, which has more than one base; give "
		       "the diff from one, as from 'git diff BASE CAND'");
	} else if (str_starts(line, "@@ -")) {
		refuse(parser, "the patch is damaged: this hunk follows no file's header, and no "
		               "other hunk; " REMAKE);
	} else if (!parser->is_diff && starts_another_kind_of_hunk(line)) {
		refuse(parser, "this is not a unified diff; make it with 'diff -ru' or 'git diff'");
	} else {
		parser->is_diff |= str_starts_any(line, notes);
		advance(parser);
	}
}

static void read_text(struct parser *parser)
{
	struct str first = STR("");
	for (advance(parser); parser->has_line && !parser->diag->failed;) {
		if (first.len == 0)
			first = arena_copy(parser->arena, str_head(str_trim(parser->line), 60));
		read_outside_a_file(parser);
	}
	if (!parser->is_diff)
		fail(parser->diag,
		     "%s: not a unified diff, as 'git diff' or 'diff -ru' writes; it begins '%.*s'",
		     parser->patch->path, STR_ARG(first));
}

bool patch_read(struct arena *arena, const struct input *input, struct diag *diag,
                struct patch *patch)
{
	struct arena scratch = {0};
	struct parser parser = {.arena = arena,
	                        .diag = diag,
	                        .patch = patch,
	                        .plain.arena = &scratch,
	                        .known = {{.arena = &scratch}, {.arena = &scratch}}};
	*patch = (struct patch){.path = input->path};
	stream_open(&parser.stream, &scratch, input, diag);
	const struct compression *compression = parser.stream.compression;
	if (parser.stream.content == CONTENT_COMPRESSED)
		fail(diag, "%s: the patch is compressed with %s; unpack it, as in <(%s %s)",
		     input->path, compression->name, compression->unpacker, input->path);
	else if (parser.stream.content == CONTENT_BINARY)
		fail(diag, "%s: the file is binary, not a unified diff", input->path);
	else if (parser.stream.content == CONTENT_TEXT)
		read_text(&parser);
	stream_finish(&parser.stream);
	arena_free(&scratch);
	for (enum side side = BASE; side < SIDES; side++)
		patch_index_paths(arena, patch, side);
	return !diag->failed;
}
