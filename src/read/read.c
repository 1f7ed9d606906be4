/* Recognises an input's format, and puts what it holds on the right side of the pair. */
#include "read/read.h"

#include "format.h"
#include "read/files.h"

/* The first whose sniff accepts the input reads it. A listing may follow any other text. */
static const struct input_format formats[] = {
        {"a Callgrind or Cachegrind profile", callgrind_sniff, callgrind_read},
        {"folded stacks", folded_sniff, folded_read},
        {"a listing", NULL, listing_read},
};

void reader_start(struct reader *reader, struct arena *arena, struct diag *diag,
                  struct read_options options)
{
	*reader = (struct reader){arena, diag, options, NEW(arena, struct pair, 1)};
	reader->pair->names = NEW(arena, struct names, 1);
	reader->pair->names->arena = arena;
	names_add(reader->pair->names, STR(UNKNOWN_TEXT));
}

static enum read_result refuse_content(struct diag *diag, const struct text *text, const char *path)
{
	if (text->stream.content == CONTENT_COMPRESSED) {
		const struct compression *compression = text->stream.compression;
		fail(diag, "%s: the file is compressed with %s; unpack it, as in <(%s %s)", path,
		     compression->name, compression->unpacker, path);
		return READ_COMPRESSED;
	}
	if (text->stream.content == CONTENT_EMPTY) {
		fail(diag, "%s: the file is empty", path);
		return READ_EMPTY;
	}
	struct str preview = buf_str(&text->preview);
	if (str_starts(preview, "MOJ") && (unsigned char)str_at(preview, 3) < ' ') {
		fail(diag,
		     "%s: the file is in Austin's binary format; convert it, as in 'mojo2austin %s "
		     "stacks.txt'",
		     path, path);
	} else if (str_starts(preview, "desc: ") && str_has(preview, "\ntime_unit: ")) {
		fail(diag,
		     "%s: the file holds Massif's snapshots, and not a profile; record with "
		     "--xtree-memory=full, and compare the xtmemory.kcg files with -e totB",
		     path);
	} else if (text->stream.content == CONTENT_BINARY) {
		fail(diag, "%s: the file is binary, not a profile's text", path);
	} else {
		struct str first = STR("");
		while (first.len == 0 && preview.len > 0)
			first = str_trim(str_next_field(&preview, '\n'));
		struct buf names = {.arena = text->arena};
		for (size_t i = 0; i < LENGTH(formats); i++)
			buf_printf(&names, "%s %s", i == 0 ? "not" : ", nor", formats[i].name);
		fail(diag, "%s: %s; it begins '%.*s'", path, buf_terminated(&names),
		     STR_ARG(str_head(first, 60)));
	}
	return READ_NO_PROFILE;
}

/* Whether a profile's or a listing's line breaks are written as a backslash and a letter. */
static bool is_escaped(struct str preview)
{
	static const char *const markers[] = {"\\nevents:",       "\\nfn=",
	                                      "\\nEvents shown:", "PROGRAM TOTALS\\",
	                                      "file:function\\",  NULL};
	return str_has_any(preview, markers);
}

static enum read_result read_input(struct reader *reader, const struct input *input, bool is_alone,
                                   struct found *found)
{
	*found = (struct found){
	        .labels = {NO_SIDE, NO_SIDE}, .hints = {NO_SIDE, NO_SIDE}, .is_alone = is_alone};
	struct arena buffers = {0};
	struct text text;
	text_open(&text, &buffers, input, reader->diag);
	if (!reader->diag->failed && text.stream.content == CONTENT_TEXT) {
		const struct input_format *format = formats;
		while (format->sniff != NULL && !format->sniff(&text))
			format++;
		format->read(reader, &text, found);
	}
	enum read_result result = reader->diag->failed ? READ_BROKEN : READ_OK;
	if ((result != READ_OK || found->count == 0) && is_escaped(buf_str(&text.preview))) {
		reader->diag->failed = false; /* this is the cause of whatever the reader found */
		fail(reader->diag,
		     "%s: the text is escaped as a JSON string, with \\n for its line breaks; "
		     "unescape it with jq -r, as in <(jq -r . %s) or <(jq -r .FIELD %s)",
		     input->path, input->path, input->path);
		result = result == READ_OK ? READ_NO_PROFILE : result;
	} else if (result == READ_OK && found->count == 0) {
		result = refuse_content(reader->diag, &text, input->path);
	}
	if (!stream_finish(&text.stream))
		result = result == READ_OK || result == READ_BROKEN ? READ_BROKEN : READ_COMPRESSED;
	arena_free(&buffers);
	return result;
}

static enum read_result refuse(const struct reader *reader, const struct input *input,
                               const char *reason)
{
	fail(reader->diag, "%s: %s", input->path, reason);
	return READ_BROKEN;
}

/* The side that the text before a listing plainly names, or NO_SIDE. */
static enum side stated_side(const struct found *found, size_t i)
{
	if (found->labels[i] != NO_SIDE)
		return found->labels[i];
	return found->is_hint_sure[i] ? found->hints[i] : NO_SIDE;
}

enum read_result read_side(struct reader *reader, const struct input *input, enum side side)
{
	struct found found;
	enum read_result result = read_input(reader, input, false, &found);
	if (result != READ_OK)
		return result;
	if (found.count > 1)
		return refuse(reader, input, "the file holds two listings already; give it alone");
	if (found.profiles[0].kind == PROFILE_DIFFERENCE)
		return refuse(reader, input, "the file is a difference already; give it alone");
	if (stated_side(&found, 0) == other_side(side))
		return refuse(reader, input,
		              side == BASE ? "the listing is labelled as the candidate, but given "
		                             "as the base; swap the inputs, or remove the label"
		                           : "the listing is labelled as the base, but given as "
		                             "the candidate; swap the inputs, or remove the label");
	reader->pair->profiles[side] = found.profiles[0];
	return READ_OK;
}

enum read_result read_both(struct reader *reader, const struct input *input)
{
	struct found found;
	enum read_result result = read_input(reader, input, true, &found);
	if (result != READ_OK)
		return result;
	struct pair *pair = reader->pair;
	pair->is_difference = found.profiles[0].kind == PROFILE_DIFFERENCE ||
	                      found.profiles[1].kind == PROFILE_DIFFERENCE;
	if (found.count == 1 && !pair->is_difference)
		return refuse(reader, input,
		              "this is only one side; give the base and the candidate, as in "
		              "'cgdelta BASE CAND', or one file that holds both");
	if (found.count == 1) {
		pair->profiles[CAND] = found.profiles[0];
		return READ_OK;
	}
	if (pair->is_difference)
		return refuse(reader, input,
		              "the file holds a difference and another listing; give each alone");
	if (found.labels[0] != NO_SIDE && found.labels[0] == found.labels[1])
		return refuse(reader, input, "both listings are labelled as the same side");
	bool has_labels = found.labels[0] != NO_SIDE || found.labels[1] != NO_SIDE;
	bool is_reversed = has_labels ? found.labels[0] == CAND || found.labels[1] == BASE
	                              : found.hints[0] == CAND && found.hints[1] == BASE;
	if (!has_labels && !is_reversed &&
	    (stated_side(&found, 0) == CAND || stated_side(&found, 1) == BASE))
		return refuse(reader, input,
		              "a title contradicts the order of the listings; label them 'Base "
		              "output:' and 'Candidate output:'");
	enum side first = is_reversed ? CAND : BASE;
	pair->profiles[first] = found.profiles[0];
	pair->profiles[other_side(first)] = found.profiles[1];
	return READ_OK;
}

static void add_part(struct raw *raw, const struct input *input, struct diag *diag)
{
	struct arena buffers = {0};
	struct text text;
	text_open(&text, &buffers, input, diag);
	if (text.stream.content != CONTENT_TEXT)
		refuse_content(diag, &text, input->path);
	else if (!callgrind_sniff(&text))
		fail(diag, "%s: named like a part of a run, but not a raw profile", input->path);
	else if (!diag->failed)
		callgrind_add(raw, &text);
	stream_finish(&text.stream);
	arena_free(&buffers);
}

enum read_result read_files_sum(struct reader *reader, const text_list *paths, enum side side)
{
	struct arena scratch = {0};
	struct raw *raw = callgrind_start(reader, &scratch, paths->at[0]);
	for (size_t i = 0; i < paths->len && !reader->diag->failed; i++) {
		struct input input;
		if (!input_open(&input, paths->at[i], &reader->options, reader->diag))
			break;
		add_part(raw, &input, reader->diag);
		input_close(&input, paths->at[i]);
	}
	const char *path =
	        text_printf(reader->arena, "%s (and %zu more)", paths->at[0], paths->len - 1);
	struct profile profile = callgrind_finish(raw, path);
	if (profile.kind == PROFILE_DIFFERENCE)
		fail(reader->diag, "%s: a difference cannot be a part of a run", profile.path);
	reader->pair->profiles[side] = profile;
	arena_free(&scratch);
	return reader->diag->failed ? READ_BROKEN : READ_OK;
}

void reader_keep_run(struct reader *reader, enum side side)
{
	VEC_PUSH(reader->arena, reader->pair->runs[side], reader->pair->profiles[side]);
}

void reader_adopt(struct reader *reader, struct reader *other, enum side side)
{
	struct profile *profile = &reader->pair->profiles[side];
	const struct names *names = other->pair->names;
	*profile = other->pair->profiles[side];
	name_id *ids = NEW(other->arena, name_id, names->texts.len);
	for (name_id id = 0; id < names->texts.len; id++)
		ids[id] = names_add(reader->pair->names, names_text(names, id));
	for (size_t i = 0; i < profile->entries.len; i++) {
		struct place *place = &profile->entries.at[i].place;
		*place = (struct place){ids[place->object],
		                        place->defining_file != NONE ? ids[place->defining_file]
		                                                     : NONE,
		                        ids[place->file], ids[place->function]};
	}
	for (size_t i = 0; i < profile->sites.len; i++)
		profile->sites.at[i].inlined_at_file = ids[profile->sites.at[i].inlined_at_file];
	diag_append(reader->diag, other->diag, STR(""));
	arena_absorb(reader->arena, other->arena);
}
