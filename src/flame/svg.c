/* The markup of a picture, which needs no script, font or link. */
#include "svg.h"

#include <inttypes.h>

#include "base/escape.h"

#define INK "#1b1b1b"

void svg_text(struct buf *svg, double x, unsigned top, struct str text, enum svg_weight weight)
{
	buf_printf(svg,
	           "<text x=\"%.2f\" y=\"%u\" textLength=\"%.1f\" "
	           "lengthAdjust=\"spacingAndGlyphs\"%s>",
	           x, top + FONT_SIZE + 2, (double)text_columns(text) * COLUMN_WIDTH,
	           weight == SVG_BOLD ? " font-weight=\"bold\"" : "");
	escape_xml(svg, text);
	buf_add_text(svg, "</text>\n");
}

/* The caller ends the element, after its paint. */
static void begin_rectangle(struct buf *svg, struct svg_area area)
{
	buf_printf(svg, "<rect x=\"%.2f\" y=\"%u\" width=\"%.2f\" height=\"%d\" ", area.x, area.top,
	           area.width, ROW_HEIGHT - 1);
}

void svg_fill(struct buf *svg, struct svg_area area, uint32_t colour)
{
	begin_rectangle(svg, area);
	buf_printf(svg, "fill=\"#%06" PRIx32 "\" stroke=\"#%06x\"/>\n", colour, PAPER);
}

void svg_overlay(struct buf *svg, struct svg_area area, enum svg_overlay overlay)
{
	if (overlay == SVG_PLAIN)
		return;
	begin_rectangle(svg, area);
	buf_add_text(svg, overlay == SVG_HATCHED ? "fill=\"url(#estimate)\"/>\n"
	                                         : "fill=\"none\" stroke=\"" INK
	                                           "\" stroke-width=\"2\"/>\n");
}

void svg_begin_group(struct buf *svg, struct str tooltip)
{
	buf_add_text(svg, "<g><title>");
	while (tooltip.len > 0) {
		escape_xml(svg, str_next_field(&tooltip, '\n'));
		buf_add_text(svg, tooltip.len > 0 ? "\n" : "");
	}
	buf_add_text(svg, "</title>");
}

void svg_end_group(struct buf *svg)
{
	buf_add_text(svg, "</g>\n");
}

void svg_write(struct buf *out, struct str body, unsigned width, unsigned height)
{
	buf_printf(out,
	           "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" "
	           "viewBox=\"0 0 %u %u\" font-family=\"monospace\" font-size=\"%d\" fill=\"" INK
	           "\">\n",
	           width, height, width, height, FONT_SIZE);
	buf_add_text(out, "<defs><pattern id=\"estimate\" width=\"6\" height=\"6\" "
	                  "patternUnits=\"userSpaceOnUse\" patternTransform=\"rotate(45)\">"
	                  "<path d=\"M0 0h2v6h-2z\" fill=\"#fff\" fill-opacity=\"0.55\"/>"
	                  "</pattern></defs>\n");
	buf_printf(out, "<rect width=\"100%%\" height=\"100%%\" rx=\"6\" fill=\"#%06x\"/>\n",
	           PAPER);
	buf_add(out, body);
	buf_add_text(out, "</svg>\n");
}
