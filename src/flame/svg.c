/*
 * Draws the flame graph that boxes.c lays out, as one SVG with no script, font or link: a heading,
 * the boxes with their labels and tooltips, a legend and notes. It has its own background, so it
 * reads on any page.
 */
#include "boxes.h"
#include "flame/flame.h"
#include "profile/shorten.h"
#include "report/report.h"

/* In pixels. Monospace fonts are close to 0.6 em wide, and each label is held to that. */
#define MARGIN 12
#define GRAPH_WIDTH 1000
#define ROW_HEIGHT 20
#define LABEL_PADDING 3
#define FONT_SIZE 12
#define COLUMN_WIDTH (0.6 * FONT_SIZE)
#define LINE_COLUMNS ((size_t)(GRAPH_WIDTH / COLUMN_WIDTH))
#define UNITS_PER_PIXEL (FLAME_WIDTH / GRAPH_WIDTH)

#define MAX_BYTES 1900000
#define MAX_NAME_BYTES 4096
#define SHORTEST_LABEL 5 /* columns */
#define SHORTEST_NAME 12 /* columns that a name keeps before the change is put beside it */

#define ROUGHLY "\xe2\x89\x88" /* U+2248, as a small tilde looks like a minus */
#define INK "#1b1b1b"
#define PAPER "#fcfcfa"
#define NO_NET_COLOUR "#f0ead8"
#define NOISE_COLOUR "#cfcfcf"
#define HATCHING "fill=\"url(#estimate)\""
#define OUTLINE "fill=\"none\" stroke=\"" INK "\" stroke-width=\"2\""

/*
 * Orange and blue stay apart in each common kind of colour blindness, and dark text reads on all.
 */
static const struct shade {
	double least_share; /* the net change, against the whole width */
	const char *more, *less;
} shades[] = {
        {0.25, "#f28e2b", "#5ba3d9"},
        {0.05, "#fbb96f", "#9ac8ea"},
        {0, "#fddcb5", "#cfe4f5"},
};

struct picture {
	struct arena *arena;
	struct buf *out;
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

static bool is_outlined(const struct picture *picture, const struct box *box)
{
	const struct row *largest = picture->largest;
	return largest != NULL && box->self_delta != 0 &&
	       (box->self_delta > 0) == (largest->delta > 0) && str_equal(box->name, largest->name);
}

static const char *colour_of(const struct picture *picture, const struct box *box)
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

/* The function whose own cost surely changed the most. */
static const struct row *largest_change(const struct diff *diff)
{
	const struct row *largest = NULL;
	int64_t most = 0;
	for (size_t i = 0; i < diff->compared->functions.len; i++) {
		const struct row *row = &diff->compared->functions.at[i];
		if (!row->is_ignored && !is_within_noise(row->noise) &&
		    count_abs(row_weight(row)) > most) {
			largest = row;
			most = count_abs(row_weight(row));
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

static void draw_text(struct buf *out, double x, unsigned top, struct str text, const char *style)
{
	buf_printf(out,
	           "<text x=\"%.2f\" y=\"%u\" textLength=\"%.1f\" "
	           "lengthAdjust=\"spacingAndGlyphs\"%s>",
	           x, top + FONT_SIZE + 2, (double)text_columns(text) * COLUMN_WIDTH, style);
	escape_xml(out, text);
	buf_add_text(out, "</text>");
}

static void draw_line(struct picture *picture, struct str text, const char *style)
{
	draw_text(picture->out, MARGIN, picture->y, str_head_columns(text, LINE_COLUMNS), style);
	buf_add_byte(picture->out, '\n');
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
		buf_add_text(&text, columns > 0 ? "[own cost]" : "[own cost] ");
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

static struct str label_of(struct arena *arena, const struct box *box, size_t columns)
{
	struct buf change = {.arena = arena};
	buf_printf(&change, " %s%s", box->is_estimate ? ROUGHLY : "", delta_text(net_of(box)).text);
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

static void draw_tooltip(struct picture *picture, struct arena *arena, const struct box *box)
{
	struct buf *out = picture->out;
	buf_add_text(out, "<title>");
	escape_xml(out, name_of(arena, box, 0));
	buf_add_byte(out, '\n');
	add_change(out, net_of(box), box->sums.cost, picture->diff->has_sides);
	if (box->sums.increases > 0 && box->sums.decreases > 0)
		buf_printf(out, "\nincreases %s, decreases %s",
		           delta_text(box->sums.increases).text,
		           delta_text(-box->sums.decreases).text);
	if (box->self_delta != 0 && box->self_delta != net_of(box))
		buf_printf(out, "\nown cost %s", delta_text(box->self_delta).text);
	buf_add_text(out, box->is_estimate ? "\nan estimate" : "");
	buf_add_text(out, is_noise(picture, box) ? "\nwithin noise" : "");
	buf_add_text(out, "</title>");
}

/* The caller ends the element, after its paint. */
static void begin_rectangle(struct buf *out, double x, unsigned top, double width)
{
	buf_printf(out, "<rect x=\"%.2f\" y=\"%u\" width=\"%.2f\" height=\"%d\" ", x, top, width,
	           ROW_HEIGHT - 1);
}

static double pixels(uint32_t units)
{
	return (double)units * GRAPH_WIDTH / FLAME_WIDTH;
}

static void begin_box(struct picture *picture, const struct box *box)
{
	begin_rectangle(picture->out, MARGIN + pixels(box->left),
	                picture->y + box->row * ROW_HEIGHT, pixels(box->right - box->left));
}

static void draw_box(struct picture *picture, const struct box *box)
{
	struct arena scratch = {0};
	struct buf *out = picture->out;
	buf_add_text(out, "<g>");
	draw_tooltip(picture, &scratch, box);
	begin_box(picture, box);
	buf_printf(out, "fill=\"%s\" stroke=\"" PAPER "\"/>", colour_of(picture, box));
	if (box->is_estimate) {
		begin_box(picture, box);
		buf_add_text(out, HATCHING "/>");
	}
	double room = pixels(box->right - box->left) - 2 * LABEL_PADDING;
	if (room >= SHORTEST_LABEL * COLUMN_WIDTH)
		draw_text(out, MARGIN + pixels(box->left) + LABEL_PADDING,
		          picture->y + box->row * ROW_HEIGHT,
		          label_of(&scratch, box, (size_t)(room / COLUMN_WIDTH)),
		          is_outlined(picture, box) ? " font-weight=\"bold\"" : "");
	buf_add_text(out, "</g>\n");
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
		picture->has_estimates |= box->is_estimate;
		picture->has_noise |= is_noise(picture, box);
	}
	/* Last, so that no neighbour covers them. */
	for (size_t i = 0; i < flame->boxes.len; i++) {
		if (!is_outlined(picture, &flame->boxes.at[i]))
			continue;
		begin_box(picture, &flame->boxes.at[i]);
		buf_add_text(picture->out, OUTLINE "/>\n");
		picture->has_outlines = true;
	}
	picture->y += flame->rows * ROW_HEIGHT;
}

/* Around the boxes */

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
	draw_line(picture, buf_str(&text), " font-weight=\"bold\"");

	const struct row *largest = picture->largest;
	if (picture->flame.boxes.len == 0) {
		draw_line(picture, STR("No change to draw."), "");
	} else if (largest != NULL) {
		buf_set(&text, STR("Largest change in own cost: "));
		buf_add(&text, shown(picture->arena, largest->name, LINE_COLUMNS / 2));
		buf_printf(&text, " %s%s", largest->doubtful ? ROUGHLY : "",
		           delta_text(largest->delta).text);
		draw_line(picture, buf_str(&text), "");
	}
	if (picture->finding.len > 0)
		draw_line(picture, picture->finding, "");
}

/* Parts of the legend. Each returns where the next thing goes. */
static double draw_words(struct picture *picture, double x, const char *words)
{
	draw_text(picture->out, x, picture->y, str_from(words), "");
	return x + (double)(strlen(words) + 1) * COLUMN_WIDTH;
}

static double draw_swatch(struct picture *picture, double x, const char *colour, const char *over)
{
	begin_rectangle(picture->out, x, picture->y, ROW_HEIGHT);
	buf_printf(picture->out, "fill=\"%s\"/>", colour);
	if (over != NULL) {
		begin_rectangle(picture->out, x, picture->y, ROW_HEIGHT);
		buf_printf(picture->out, "%s/>", over);
	}
	return x + ROW_HEIGHT;
}

static double draw_key(struct picture *picture, double x, const char *colour, const char *over,
                       const char *words)
{
	x = draw_swatch(picture, x + 2 * COLUMN_WIDTH, colour, over);
	return draw_words(picture, x + COLUMN_WIDTH, words);
}

static void draw_legend(struct picture *picture)
{
	double x = draw_words(picture, MARGIN, "Net change: cheaper");
	for (size_t i = 0; i < LENGTH(shades); i++)
		x = draw_swatch(picture, x, shades[i].less, NULL);
	x = draw_swatch(picture, x, NO_NET_COLOUR, NULL);
	for (size_t i = LENGTH(shades); i-- > 0;)
		x = draw_swatch(picture, x, shades[i].more, NULL);
	x = draw_words(picture, x + COLUMN_WIDTH, "costlier");
	if (picture->has_outlines)
		x = draw_key(picture, x, PAPER, OUTLINE, "largest change");
	if (picture->has_estimates)
		x = draw_key(picture, x, shades[0].more, HATCHING, "estimate");
	if (picture->has_noise)
		draw_key(picture, x, NOISE_COLOUR, NULL, "within noise");
	buf_add_byte(picture->out, '\n');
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
	                 "A listing's cut-off may hide part of a hatched cost. For true "
	                 "costs, compare the profiles themselves."},
	};
	struct flame_sums all = picture->flame.boxes.at[0].sums;
	struct buf text = {.arena = picture->arena};
	buf_printf(&text,
	           "A box is as wide as the increases plus the decreases beneath it: %s and %s in "
	           "all.",
	           delta_text(all.increases).text, delta_text(-all.decreases).text);
	draw_line(picture, buf_str(&text), "");
	draw_line(picture, str_from(notes[picture->stacks->source].source), "");
	if (picture->has_estimates)
		draw_line(picture, str_from(notes[picture->stacks->source].estimates), "");
}

/* Returns the height. */
static unsigned draw(struct picture picture, uint32_t thinnest)
{
	struct arena scratch = {0};
	picture.arena = &scratch;
	picture.flame = flame_lay_out(&scratch, picture.stacks, thinnest);
	draw_heading(&picture);
	if (picture.flame.boxes.len > 0) {
		picture.y += MARGIN / 2;
		draw_boxes(&picture);
		picture.y += MARGIN;
		draw_legend(&picture);
		draw_notes(&picture);
	}
	if (diff_is_filtered(picture.diff))
		draw_line(&picture, STR("What --only and --ignore leave out is not drawn."), "");
	arena_free(&scratch);
	return picture.y + MARGIN;
}

void flame_write_svg(struct buf *out, const struct diff *diff, const struct stacks *stacks,
                     struct str finding)
{
	struct arena scratch = {0};
	struct buf body = {.arena = &scratch};
	struct picture blank = {.out = &body,
	                        .diff = diff,
	                        .stacks = stacks,
	                        .finding = finding,
	                        .largest = largest_change(diff),
	                        .y = MARGIN};
	unsigned width = GRAPH_WIDTH + 2 * MARGIN;
	unsigned height = 0;
	/* This ends, as at last all frames are merged into one box. */
	uint32_t thinnest = 3 * UNITS_PER_PIXEL;
	do {
		body.len = 0;
		height = draw(blank, thinnest);
		thinnest *= 2;
	} while (body.len > MAX_BYTES);

	buf_printf(out,
	           "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" "
	           "viewBox=\"0 0 %u %u\" font-family=\"monospace\" font-size=\"%d\" fill=\"" INK
	           "\">\n",
	           width, height, width, height, FONT_SIZE);
	buf_add_text(out, "<defs><pattern id=\"estimate\" width=\"6\" height=\"6\" "
	                  "patternUnits=\"userSpaceOnUse\" patternTransform=\"rotate(45)\">"
	                  "<path d=\"M0 0h2v6h-2z\" fill=\"#fff\" fill-opacity=\"0.55\"/>"
	                  "</pattern></defs>\n"
	                  "<rect width=\"100%\" height=\"100%\" rx=\"6\" fill=\"" PAPER "\"/>\n");
	buf_add(out, buf_str(&body));
	buf_add_text(out, "</svg>\n");
	arena_free(&scratch);
}
