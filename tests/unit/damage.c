/* A damaged listing gives the clean one's report: each way of wrapping it, inside each frame. */
#include "check.h"

typedef void damage(struct str text, struct buf *out);

static void each_line(struct str text, struct buf *out, const char *before, const char *after)
{
	while (text.len > 0) {
		buf_add_text(out, before);
		buf_add(out, str_next_field(&text, '\n'));
		buf_add_text(out, after);
	}
}

static void untouched(struct str text, struct buf *out)
{
	buf_add(out, text);
}

static void flow(struct str text, struct buf *out, size_t width, bool keeps_lines)
{
	for (size_t column = 0; text.len > 0;) {
		struct str line = str_next_field(&text, '\n');
		for (struct str word; (word = str_next_word(&line)).len > 0; column += word.len) {
			if (column > 0)
				buf_add_byte(out, column + 1 + word.len > width ? '\n' : ' ');
			column = str_last(buf_str(out)) == ' ' ? column + 1 : 0;
			buf_add(out, word);
		}
		buf_add_text(out, keeps_lines ? "\n" : "");
		column = keeps_lines ? 0 : column;
	}
}

static void cut(struct str text, struct buf *out, size_t width)
{
	while (text.len > 0) {
		struct str line = str_next_field(&text, '\n');
		do {
			buf_add(out, str_head(line, width));
			buf_add_byte(out, '\n');
			line = str_skip(line, width);
		} while (line.len > 0);
	}
}

static void collapsed(struct str text, struct buf *out)
{
	flow(text, out, SIZE_MAX / 2, false);
}

static void lines_flowed(struct str text, struct buf *out)
{
	flow(text, out, 72, true);
}

/* Aligned columns stay as they are, so that all rows break at one place. */
static void folded_at_spaces(struct str text, struct buf *out)
{
	while (text.len > 0) {
		struct str line = str_next_field(&text, '\n');
		for (size_t at; line.len > 100 &&
		                (at = str_find_last_byte(str_head(line, 101), ' ')) != NOT_FOUND;) {
			buf_add(out, str_trim(str_head(line, at)));
			buf_add_byte(out, '\n');
			line = str_trim(str_skip(line, at));
		}
		buf_add(out, line);
		buf_add_byte(out, '\n');
	}
}

static void all_flowed(struct str text, struct buf *out)
{
	flow(text, out, 100, false);
}

static void flowed_at_72(struct str text, struct buf *out)
{
	flow(text, out, 72, false);
}

static void flowed_at_80(struct str text, struct buf *out)
{
	flow(text, out, 80, false);
}

static void cut_at_60(struct str text, struct buf *out)
{
	cut(text, out, 60);
}

static void cut_at_80(struct str text, struct buf *out)
{
	cut(text, out, 80);
}

static void collapsed_and_cut(struct str text, struct buf *out)
{
	struct buf line = text_new();
	collapsed(text, &line);
	cut(buf_str(&line), out, 80);
}

static void entities(struct str text, struct buf *out)
{
	for (size_t i = 0; i < text.len; i++) {
		static const char *const spellings[] = {"&lt;",   "&gt;",   "&#38;",
		                                        "&#x27;", "&#x5B;", "\xc2\xa0"};
		size_t at = str_find_byte(STR("<>&'[ "), text.ptr[i]);
		buf_add(out, at != NOT_FOUND ? str_from(spellings[at]) : str_slice(text, i, i + 1));
	}
}

static void utf16(struct str text, struct buf *out, bool is_big_endian)
{
	for (size_t i = 0; i < text.len; i++)
		buf_add(out,
		        (struct str){(const char[]){'\0', text.ptr[i], '\0'} + !is_big_endian, 2});
}

static void windows_unicode(struct str text, struct buf *out)
{
	struct buf lines = text_new();
	each_line(text, &lines, "", "\r\n");
	/* The mark, and an emoji, which takes two units. */
	buf_add(out, STR("\xff\xfe\x3d\xd8\x25\xdd\n\0"));
	utf16(buf_str(&lines), out, false);
}

static void unmarked_utf16(struct str text, struct buf *out)
{
	utf16(text, out, true);
}

static const struct {
	const char *name;
	damage *apply;
} wrappings[] = {
        {"whole", untouched},
        {"collapsed", collapsed},
        {"re-flowed by line", lines_flowed},
        {"folded at spaces", folded_at_spaces},
        {"re-flowed", all_flowed},
        {"re-flowed at 72", flowed_at_72},
        {"re-flowed at 80", flowed_at_80},
        {"cut at 60", cut_at_60},
        {"cut at 80", cut_at_80},
        {"collapsed and cut", collapsed_and_cut},
};

#define STAMP "2026-03-14T09:26:53.5897932Z "

static const struct framing {
	const char *name;
	const char *before_line, *after_line, *head, *tail;
	damage *apply;
} frames[] = {
        {"alone", "", "\n"},
        {"with CRLF", "", "\r\n", "\xef\xbb\xbf"},
        {"with CR", "", "\r"},
        {"double spaced", "", "\n\n"},
        {"indented", "    ", "\n"},
        {"quoted", "> ", "\n"},
        {"in GitHub's log", "job\tstep\t" STAMP, "\n"},
        {"in GitLab's log", STAMP "01O ", "\n"},
        {"in Jenkins's log", "[09:26:53] ", "\n"},
        {"in a log with a zone", "2026-03-14 09:26:53,589+01:00 ", "\n"},
        {"in a log west of Greenwich", "2026-03-14T09:26:53-05:00 01E ", "\n"},
        {"indented by a tab", "\t", "\n"},
        {"with breaks as tags", "", "<br />\n", "<pre><code>\n", "</code></pre>\n"},
        {"coloured", "\033[0;32m", "\033[0m\n"},
        {"in a comment", "", "\n",
         "Seen on 3 of 12 (25.0%) runs: see below.\n<details>\n\n```text\n",
         "```\n\n</details>\n\nThanks! 2 more to come: soon.\n"},
        {"with entities", "", "\n", .apply = entities},
        {"in UTF-16", "", "\n", .apply = windows_unicode},
        {"in unmarked UTF-16", "", "\n", .apply = unmarked_utf16},
};

static struct str framed(struct str text, const struct framing *frame)
{
	struct buf out = text_new();
	buf_add_text(&out, frame->head != NULL ? frame->head : "");
	each_line(text, &out, frame->before_line, frame->after_line);
	buf_add_text(&out, frame->tail != NULL ? frame->tail : "");
	struct buf changed = text_new();
	(frame->apply != NULL ? frame->apply : untouched)(buf_str(&out), &changed);
	return buf_str(&changed);
}

/* The other side stays clean, so that the two are damaged differently. */
static struct str report(struct str clean, struct str damaged, bool is_diff)
{
	struct trial *trial = trial_run(is_diff ? damaged : clean,
	                                is_diff ? (struct str){0} : damaged, "-a -f csv");
	bool is_quiet = trial->has_report && trial->diag.warnings.len == 0;
	struct str text = arena_copy(&test_arena, is_quiet ? buf_str(&trial->report) : STR(""));
	trial_free(trial);
	return text;
}

static void test_file(const char *path, size_t wrapping_count)
{
	struct str clean = file_text(path);
	bool is_diff = strstr(path, "diff") != NULL;
	struct str wanted = report(clean, clean, is_diff);
	for (size_t w = 0; w < wrapping_count; w++) {
		struct buf wrapped = text_new();
		wrappings[w].apply(clean, &wrapped);
		const char *failed = NULL;
		for (size_t f = 0; f < LENGTH(frames); f++)
			if (!str_equal(
			            report(clean, framed(buf_str(&wrapped), &frames[f]), is_diff),
			            wanted))
				failed = frames[f].name;
		check(wanted.len > 0 && failed == NULL, "%s, %s, %s", path, wrappings[w].name,
		      failed != NULL ? failed : "in every frame");
	}
}

void test_damage(void)
{
	static const char *const listings[] = {
	        "testdata/pairs/lambdas-base.txt",
	        "testdata/pairs/rust-manglings-cand.txt",
	        "testdata/dialects/callgrind_annotate-3.19-base.txt",
	        "testdata/dialects/callgrind_annotate-3.19-base-sim.txt",
	        "testdata/dialects/callgrind_annotate-3.19-base-tree-both.txt",
	        "testdata/dialects/callgrind_annotate-3.19-base-sim-sort-hidden.txt",
	        "testdata/dialects/cg_annotate-3.19-of-cg_diff-sim.txt",
	        "testdata/dialects/cg_annotate-3.27-cpp-base.txt",
	        "testdata/dialects/cg_annotate-3.27-diff.txt",
	};
	for (size_t i = 0; i < LENGTH(listings); i++)
		test_file(listings[i], LENGTH(wrappings));
	test_file("testdata/dialects/cg_annotate-3.27-diff-zero.txt", 2);
	test_file("testdata/base.out", 1);
	test_file("testdata/dialects/cachegrind-3.27-base.out", 1);
}
