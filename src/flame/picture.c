/*
 * Draws the flame graph that boxes.c lays out: a heading, the boxes with their labels and tooltips,
 * a legend and notes.
 */
#include "boxes.h"
#include "profile/shorten.h"
#include "report/report.h"
#include "svg.h"

/* In pixels. */
#define MARGIN 12
#define GRAPH_WIDTH 1000
#define LABEL_PADDING 3
#define LINE_COLUMNS ((size_t)(GRAPH_WIDTH / COLUMN_WIDTH))
#define UNITS_PER_PIXEL (FLAME_WIDTH / GRAPH_WIDTH)

#define MAX_BYTES 1900000
#define MAX_NAME_BYTES 4096
#define SHORTEST_LABEL 5 /* columns */
#define SHORTEST_NAME 12 /* columns that a name keeps before the change is put beside it */

#define ROUGHLY "\xe2\x89\x88" /* U+2248, as a small tilde looks like a minus */
#define NO_NET_COLOUR 0xf0ead8
#define NOISE_COLOUR 0xcfcfcf

/*
 * Orange and blue stay apart in each common kind of colour blindness, and dark text reads on all.
 */
static const struct shade {
	double least_share; /* the net change, against the whole width */
	uint32_t more, less;
} shades[] = {
        {0.25, 0xf28e2b, 0x5ba3d9},
        {0.05, 0xfbb96f, 0x9ac8ea},
        {0, 0xfddcb5, 0xcfe4f5},
};

struct picture {
	struct arena *arena;
	struct buf *svg;
	const struct diff *diff;
	const struct stacks *stacks;
	struct str finding;
	struct flame flame;
	const struct row *largest; /* or NULL */
	unsigned y;                /* the top of the next line */
	bool has_estimates, has_noise, has_outlines;
};

static int64_t net_of(const struct box *box)
{
	return box->sums.increases - box->sums.decreases;
}

static bool is_noise(const struct picture *picture, const struct box *box)
{
	return sampling_is_noise(picture->diff, box->sums.cost);
}

/* A stated total is exact, whatever the threshold hides of its parts. */
static bool has_range(const struct picture *picture, const struct box *box)
{
	bool is_total = box->kind == BOX_ALL && !diff_is_filtered(picture->diff) &&
	                picture->diff->compared->total.delta != UNKNOWN;
	return box->sums.has_range && !is_total;
}

static bool is_inexact(const struct picture *picture, const struct box *box)
{
	return box->is_estimate || has_range(picture, box);
}

static bool is_outlined(const struct picture *picture, const struct box *box)
{
	const struct row *largest = picture->largest;
	return largest != NULL && box->self_delta != 0 &&
	       (box->self_delta > 0) == (largest->delta > 0) && str_equal(box->name, largest->name);
}

static uint32_t colour_of(const struct picture *picture, const struct box *box)
{
	if (is_noise(picture, box))
		return NOISE_COLOUR;
	if (net_of(box) == 0)
		return NO_NET_COLOUR;
	struct flame_sums all = picture->flame.boxes.at[0].sums;
	double share =
	        magnitude((double)net_of(box)) / ((double)all.increases + (double)all.decreases);
	/* A crowd of small changes must not outshine the one large one. */
	share /= box->kind == BOX_THIN ? box->count : 1;
	const struct shade *shade = shades;
	while (share < shade->least_share)
		shade++;
	return net_of(box) > 0 ? shade->more : shade->less;
}

/* The function whose self cost surely changed the most. */
static const struct row *largest_change(const struct diff *diff)
{
	const struct row *largest = NULL;
	int64_t most = 0;
	for (size_t i = 0; i < diff->compared->functions.len; i++) {
		const struct row *row = &diff->compared->functions.at[i];
		if (!row->is_ignored && !is_within_noise(row->noise) &&
		    count_abs(row_least_change(row)) > most) {
			largest = row;
			most = count_abs(row_least_change(row));
		}
	}
	return largest;
}

/* Text */

/* A name as it is shown, so that its columns can be counted. A `columns` of 0 is no limit. */
static struct str shown(struct arena *arena, struct str name, size_t columns)
{
	struct buf text = {.arena = arena};
	size_t end = name.len < MAX_NAME_BYTES ? name.len : MAX_NAME_BYTES;
	while (end > MAX_NAME_BYTES - 4 && (str_at(name, end) & 0xc0) == 0x80)
		end--;
	escape_text(&text, str_head(name, end));
	buf_add_text(&text, end < name.len ? "..." : "");
	return shorten_name(arena, buf_str(&text), columns);
}

static bool is_filler(char c)
{
	return c == '_' || c == '.';
}

/* In a few columns, the start of the function's own name says most: "strle..", not "__st..2". */
static struct str stub_of(struct arena *arena, struct str name, size_t columns)
{
	struct str fitted = shown(arena, name, columns);
	if (!str_has(str_skip(fitted, 1), ".."))
		return fitted;
	/* Just wide enough that the gap which shortening leaves lies beyond what is kept. */
	name = shown(arena, name, columns * 3 / 2 + 2);
	name = str_skip(name, str_span(name, is_filler));
	if (text_columns(name) <= columns)
		return name;
	struct buf stub = {.arena = arena};
	buf_add(&stub, str_head_columns(name, columns - strlen("..")));
	buf_add_text(&stub, "..");
	return buf_str(&stub);
}

static void draw_line(struct picture *picture, struct str text, enum svg_weight weight)
{
	svg_text(picture->svg, MARGIN, picture->y, str_head_columns(text, LINE_COLUMNS), weight);
	picture->y += ROW_HEIGHT;
}

/* "+20 (+10.00%), from 200 to 220", or as much of that as is known. */
static void add_change(struct buf *text, int64_t delta, const int64_t cost[SIDES], bool has_sides)
{
	double percent = 0;
	buf_add_text(text, delta_text(delta).text);
	if (!has_sides || cost[BASE] == UNKNOWN || cost[CAND] == UNKNOWN)
		return;
	if (delta != 0 && count_percent(delta, cost[BASE], &percent))
		buf_printf(text, " (%s)", percent_text(percent).text);
	buf_printf(text, ", from %s to %s", count_text(cost[BASE]).text,
	           count_text(cost[CAND]).text);
}

/* Boxes */

static struct str name_of(struct arena *arena, const struct box *box, size_t columns)
{
	struct buf text = {.arena = arena};
	unsigned count = box->count;
	switch (box->kind) {
	case BOX_ALL:
		return STR("all");
	case BOX_FRAME:
		return columns > 0 && columns < SHORTEST_NAME ? stub_of(arena, box->name, columns)
		                                              : shown(arena, box->name, columns);
	case BOX_SELF:
		buf_add_text(&text, columns > 0 ? "[self cost]" : "[self cost] ");
		buf_add(&text, columns > 0 ? STR("") : shown(arena, box->name, 0));
		break;
	case BOX_CHAIN:
		buf_printf(&text, "[%u frames]", count);
		size_t taken = text.len + strlen("  ... ");
		if (columns > 0 && columns < taken + (size_t)2 * SHORTEST_NAME)
			break;
		size_t each = columns > 0 ? (columns - taken) / 2 : 0;
		buf_add_byte(&text, ' ');
		buf_add(&text, shown(arena, box->name, each));
		buf_add_text(&text, " ... ");
		buf_add(&text, shown(arena, box->last_name, each));
		break;
	case BOX_THIN:
		buf_printf(&text, "[%u small]", count);
		break;
	case BOX_DEEP:
		buf_add_text(&text, "[deeper frames]");
		break;
	}
	return columns == 0 || text_columns(buf_str(&text)) <= columns ? buf_str(&text)
	                                                               : STR("...");
}

static struct str label_of(const struct picture *picture, struct arena *arena,
                           const struct box *box, size_t columns)
{
	struct buf change = {.arena = arena};
	buf_printf(&change, " %s%s", is_inexact(picture, box) ? ROUGHLY : "",
	           delta_text(net_of(box)).text);
	size_t taken = text_columns(buf_str(&change));
	struct str name = name_of(arena, box, columns);
	if (text_columns(name) + taken > columns) {
		if (columns < taken + SHORTEST_NAME)
			return name;
		name = name_of(arena, box, columns - taken);
	}
	struct buf label = {.arena = arena};
	buf_add(&label, name);
	buf_add(&label, buf_str(&change));
	return buf_str(&label);
}

static struct str tooltip_of(const struct picture *picture, struct arena *arena,
                             const struct box *box)
{
	struct buf text = {.arena = arena};
	const char *roughly = box->sums.has_range ? ROUGHLY : "";
	buf_add(&text, name_of(arena, box, 0));
	buf_add_byte(&text, '\n');
	if (has_range(picture, box))
		buf_printf(&text, ROUGHLY "%s", delta_text(net_of(box)).text);
	else
		add_change(&text, net_of(box), box->sums.cost, picture->diff->has_sides);
	if (box->sums.increases > 0 && box->sums.decreases > 0)
		buf_printf(&text, "\nincreases %s%s, decreases %s%s", roughly,
		           delta_text(box->sums.increases).text, roughly,
		           delta_text(-box->sums.decreases).text);
	if (box->self_delta != 0 && box->self_delta != net_of(box))
		buf_printf(&text, "\nself cost %s%s", roughly, delta_text(box->self_delta).text);
	buf_add_text(&text, box->is_estimate ? "\nan estimate" : "");
	buf_add_text(&text, has_range(picture, box)
	                            ? "\nnot exact, as a threshold may hide some cost"
	                            : "");
	buf_add_text(&text, is_noise(picture, box) ? "\nwithin noise" : "");
	return buf_str(&text);
}

static double pixels(uint32_t units)
{
	return (double)units * GRAPH_WIDTH / FLAME_WIDTH;
}

static struct svg_area area_of(const struct picture *picture, const struct box *box)
{
	return (struct svg_area){MARGIN + pixels(box->left), picture->y + box->row * ROW_HEIGHT,
	                         pixels(box->right - box->left)};
}

static void draw_box(struct picture *picture, const struct box *box)
{
	struct arena scratch = {0};
	struct buf *svg = picture->svg;
	struct svg_area area = area_of(picture, box);
	svg_begin_group(svg, tooltip_of(picture, &scratch, box));
	svg_fill(svg, area, colour_of(picture, box));
	svg_overlay(svg, area, is_inexact(picture, box) ? SVG_HATCHED : SVG_PLAIN);
	double room = area.width - 2 * LABEL_PADDING;
	if (room >= SHORTEST_LABEL * COLUMN_WIDTH)
		svg_text(svg, area.x + LABEL_PADDING, area.top,
		         label_of(picture, &scratch, box, (size_t)(room / COLUMN_WIDTH)),
		         is_outlined(picture, box) ? SVG_BOLD : SVG_REGULAR);
	svg_end_group(svg);
	arena_free(&scratch);
}

static void draw_boxes(struct picture *picture)
{
	const struct flame *flame = &picture->flame;
	for (size_t i = 0; i < flame->boxes.len; i++) {
		const struct box *box = &flame->boxes.at[i];
		if (box->right - box->left < UNITS_PER_PIXEL / 2)
			continue;
		draw_box(picture, box);
		picture->has_estimates |= is_inexact(picture, box);
		picture->has_noise |= is_noise(picture, box);
	}
	/* Last, so that no neighbour covers them. */
	for (size_t i = 0; i < flame->boxes.len; i++) {
		if (!is_outlined(picture, &flame->boxes.at[i]))
			continue;
		svg_overlay(picture->svg, area_of(picture, &flame->boxes.at[i]), SVG_OUTLINED);
		picture->has_outlines = true;
	}
	picture->y += flame->rows * ROW_HEIGHT;
}

/* Around the boxes */

/* Of a row that surely changed, so the end of its range that is nearer to 0 is known. */
static void add_row_change(struct buf *text, const struct row *row)
{
	if (row->delta_min == row->delta_max)
		buf_add_text(text, delta_text(row->delta).text);
	else if (row->delta_min != UNKNOWN && row->delta_max != UNKNOWN)
		buf_printf(text, "%s to %s", delta_text(row->delta_min).text,
		           delta_text(row->delta_max).text);
	else
		buf_printf(text, "%s by at least %s", row->delta > 0 ? "rose" : "fell",
		           count_text(count_abs(row_least_change(row))).text);
}

static void draw_heading(struct picture *picture)
{
	const struct diff *diff = picture->diff;
	const struct event_diff *event = diff->compared;
	struct buf text = {.arena = picture->arena};
	buf_add(&text, shown(picture->arena, event->metric.name, LINE_COLUMNS / 5));
	buf_add_text(&text, ": ");
	if (event->total.delta == UNKNOWN)
		buf_add_text(&text, "the total is unknown");
	else
		add_change(&text, event->total.delta, event->total.cost, diff->has_sides);
	buf_add_text(&text, event->total.delta != 0 && is_within_noise(event->noise)
	                            ? ", within noise"
	                            : "");
	draw_line(picture, buf_str(&text), SVG_BOLD);

	const struct row *largest = picture->largest;
	if (picture->flame.boxes.len == 0) {
		draw_line(picture,
		          str_from(picture->stacks->lacks_rows ? "No change is listed."
		                                               : "No change to draw."),
		          SVG_REGULAR);
	} else if (largest != NULL) {
		buf_set(&text, str_from(picture->stacks->lacks_rows
		                                ? "Largest certain change in self cost: "
		                                : "Largest change in self cost: "));
		buf_add(&text, shown(picture->arena, largest->name, LINE_COLUMNS / 2));
		buf_add_byte(&text, ' ');
		add_row_change(&text, largest);
		draw_line(picture, buf_str(&text), SVG_REGULAR);
	}
	if (picture->finding.len > 0)
		draw_line(picture, picture->finding, SVG_REGULAR);
}

/* Parts of the legend. Each returns where the next thing goes. */
static double draw_words(struct picture *picture, double x, const char *words)
{
	svg_text(picture->svg, x, picture->y, str_from(words), SVG_REGULAR);
	return x + (double)(strlen(words) + 1) * COLUMN_WIDTH;
}

static double draw_swatch(struct picture *picture, double x, uint32_t colour,
                          enum svg_overlay overlay)
{
	struct svg_area area = {x, picture->y, ROW_HEIGHT};
	svg_fill(picture->svg, area, colour);
	svg_overlay(picture->svg, area, overlay);
	return x + ROW_HEIGHT;
}

static double draw_key(struct picture *picture, double x, uint32_t colour, enum svg_overlay overlay,
                       const char *words)
{
	x = draw_swatch(picture, x + 2 * COLUMN_WIDTH, colour, overlay);
	return draw_words(picture, x + COLUMN_WIDTH, words);
}

static void draw_legend(struct picture *picture)
{
	double x = draw_words(picture, MARGIN, "Net change: cheaper");
	for (size_t i = 0; i < LENGTH(shades); i++)
		x = draw_swatch(picture, x, shades[i].less, SVG_PLAIN);
	x = draw_swatch(picture, x, NO_NET_COLOUR, SVG_PLAIN);
	for (size_t i = LENGTH(shades); i-- > 0;)
		x = draw_swatch(picture, x, shades[i].more, SVG_PLAIN);
	x = draw_words(picture, x + COLUMN_WIDTH, "costlier");
	if (picture->has_outlines)
		x = draw_key(picture, x, PAPER, SVG_OUTLINED,
		             picture->stacks->lacks_rows ? "largest certain change"
		                                         : "largest change");
	if (picture->has_estimates)
		x = draw_key(picture, x, shades[0].more, SVG_HATCHED, "estimate");
	if (picture->has_noise)
		draw_key(picture, x, NOISE_COLOUR, SVG_PLAIN, "within noise");
	picture->y += ROW_HEIGHT + MARGIN / 2;
}

static void draw_notes(struct picture *picture)
{
	static const struct {
		const char *source, *estimates;
	} notes[] = {
	        [STACKS_FOLDED] = {"Stacks are as sampled, with callers on top.",
	                           "The cost of a hatched box is not known exactly."},
	        [STACKS_CALLERS] =
	                {"Stacks are as recorded by --separate-callers, as far up as that "
	                 "went, with callers on top.",
	                 "Hatched stacks are estimates. For true ones, record with a "
	                 "larger --separate-callers=N."},
	        [STACKS_GRAPH] =
	                {"Stacks are derived from a call graph, with callers on top.",
	                 "Hatched costs are shared out among several callers. For true "
	                 "stacks, record with --separate-callers=N, or let cgdelta record."},
	        [STACKS_PLACES] =
	                {"No calls are known, so the levels are object, file and function.",
	                 "A listing's threshold may hide part of a hatched cost. For true "
	                 "costs, compare the profiles themselves."},
	};
	struct flame_sums all = picture->flame.boxes.at[0].sums;
	const char *roughly = all.has_range ? ROUGHLY : "";
	const char *text = text_printf(
	        picture->arena,
	        "A box is as wide as the increases plus the decreases beneath it: %s%s and %s%s in "
	        "all.",
	        roughly, delta_text(all.increases).text, roughly, delta_text(-all.decreases).text);
	draw_line(picture, str_from(text), SVG_REGULAR);
	draw_line(picture, str_from(notes[picture->stacks->source].source), SVG_REGULAR);
	if (picture->stacks->lacks_rows)
		draw_line(picture,
		          STR("An object or a file adds up only its listed rows. \"(below the "
		              "threshold)\" has the rest, and rows that may hardly have changed."),
		          SVG_REGULAR);
	if (picture->has_estimates)
		draw_line(picture, str_from(notes[picture->stacks->source].estimates), SVG_REGULAR);
}

static void draw(struct picture *picture)
{
	draw_heading(picture);
	if (picture->flame.boxes.len > 0) {
		picture->y += MARGIN / 2;
		draw_boxes(picture);
		picture->y += MARGIN;
		draw_legend(picture);
		draw_notes(picture);
	}
	if (diff_is_filtered(picture->diff))
		draw_line(picture, STR("What --only and --ignore leave out is not drawn."),
		          SVG_REGULAR);
}

void flame_write_svg(struct buf *out, const struct diff *diff, const struct stacks *stacks,
                     struct str finding)
{
	/* This ends, as at last all frames are merged into one box. */
	bool fits = false;
	for (uint32_t thinnest = 3 * UNITS_PER_PIXEL; !fits; thinnest *= 2) {
		struct arena scratch = {0};
		struct buf body = {.arena = &scratch};
		struct picture picture = {&scratch,
		                          &body,
		                          diff,
		                          stacks,
		                          finding,
		                          .flame = flame_lay_out(&scratch, stacks, thinnest),
		                          .largest = largest_change(diff),
		                          .y = MARGIN};
		draw(&picture);
		fits = body.len <= MAX_BYTES;
		if (fits)
			svg_write(out, buf_str(&body), GRAPH_WIDTH + 2 * MARGIN,
			          picture.y + MARGIN);
		arena_free(&scratch);
	}
}
