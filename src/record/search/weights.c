/*
 * Which commits of an interval are suspect. Its comparison has said which of its edits are,
 * and a commit that adds or removes the same lines is probably where such an edit came from.
 */
#include "state.h"

/* The share of all suspicion that makes a file's history worth reading. */
static const double worth_reading = 0.01;

/* The rest goes to all commits alike, as the suspects may be wrong. */
static const double for_suspects = 0.8;

/* The suspect edits' lines, each with its + or -. */
struct suspect_lines {
	struct names texts;
	VEC(double) suspicion;
	struct buf key;
};

static struct str key_of(struct buf *key, char sign, struct str line)
{
	key->len = 0;
	buf_add_byte(key, sign);
	str_chop(&line, "\r");
	buf_add(key, str_trim(line));
	return buf_str(key);
}

static void add_lines(struct suspect_lines *lines, const struct build_comparison *comparison,
                      uint32_t e)
{
	const struct edit *edit = &comparison->patch.edits.at[e];
	double each = comparison->leads[e].suspicion / (edit->count[BASE] + edit->count[CAND]);
	for (enum side side = BASE; side < SIDES; side++) {
		for (uint32_t i = 0; i < edit->count[side]; i++) {
			struct str line = comparison->patch.lines.at[edit->text[side] + i];
			if (!line_has_word(line))
				continue;
			name_id id = names_add(&lines->texts,
			                       key_of(&lines->key, side == BASE ? '-' : '+', line));
			if (id == lines->suspicion.len)
				VEC_PUSH(lines->texts.arena, lines->suspicion, 0);
			lines->suspicion.at[id] += each;
		}
	}
}

static str_list gather_suspects(const struct build_comparison *comparison,
                                struct suspect_lines *lines)
{
	const struct patch *patch = &comparison->patch;
	double *in_file = NEW(lines->texts.arena, double, patch->files.len), all = 0;
	for (size_t e = 0; e < patch->edits.len; e++) {
		in_file[patch->edits.at[e].file] += comparison->leads[e].suspicion;
		all += comparison->leads[e].suspicion;
	}
	str_list paths = {0};
	for (size_t i = 0; i < patch->files.len; i++) {
		const struct patch_file *file = &patch->files.at[i];
		if (in_file[i] <= all * worth_reading)
			continue;
		for (enum side side = BASE; side < SIDES; side++)
			if (file->paths[side].len > 0)
				VEC_PUSH(lines->texts.arena, paths, file->paths[side]);
		for (uint32_t e = 0; e < file->edit_count; e++)
			add_lines(lines, comparison, file->first_edit + e);
	}
	return paths;
}

/* A line's suspicion is divided among all the times that any commit has it. Returns the sum. */
static double find_in_history(struct suspect_lines *lines, const struct str *diffs, size_t count,
                              double *weights)
{
	struct sighting {
		size_t commit;
		name_id line;
	};
	VEC(struct sighting) sightings = {0};
	double *times = NEW(lines->texts.arena, double, lines->suspicion.len), all = 0;
	for (size_t commit = 1; commit < count; commit++) {
		for (struct str rest = diffs[commit]; rest.len > 0;) {
			struct str line = str_next_field(&rest, '\n');
			name_id id = names_find(&lines->texts, key_of(&lines->key, str_at(line, 0),
			                                              str_skip(line, 1)));
			if (id == NONE)
				continue;
			times[id]++;
			VEC_PUSH(lines->texts.arena, sightings, (struct sighting){commit, id});
		}
	}
	for (size_t i = 0; i < sightings.len; i++) {
		struct sighting each = sightings.at[i];
		double share = lines->suspicion.at[each.line] / times[each.line];
		weights[each.commit] += share;
		all += share;
	}
	return all;
}

double *weigh_commits(const struct search_state *search, commit_history history,
                      struct build_comparison *comparison)
{
	double *weights = NEW(&comparison->arena, double, history.len), found = 0;
	struct arena arena = {0};
	struct suspect_lines lines = {.texts.arena = &arena, .key.arena = &arena};
	str_list files = gather_suspects(comparison, &lines);
	if (lines.suspicion.len > 0)
		found = find_in_history(&lines,
		                        history_diff(search->recorder, history, files, &arena),
		                        history.len, weights);
	double evenly = (found > 0 ? 1 - for_suspects : 1) / (double)(history.len - 1);
	for (size_t commit = 1; commit < history.len; commit++)
		weights[commit] = evenly + (found > 0 ? for_suspects * weights[commit] / found : 0);
	arena_free(&arena);
	return weights;
}
