/*
 * Writes SVG. All markup is made here, from numbers and from text that is escaped here, so no
 * caller can make a picture that is not well-formed.
 */
#ifndef CGDELTA_FLAME_SVG_H
#define CGDELTA_FLAME_SVG_H

#include "base/buf.h"

/* In pixels. Monospace fonts are close to 0.6 em wide, and each text is held to that. */
#define ROW_HEIGHT 20
#define FONT_SIZE 12
#define COLUMN_WIDTH (0.6 * FONT_SIZE)

/* Colours are 0xRRGGBB. */
#define PAPER 0xfcfcfaU

/* A rectangle that is one row high. */
struct svg_area {
	double x;
	unsigned top;
	double width;
};

enum svg_overlay {
	SVG_PLAIN,
	SVG_HATCHED,
	SVG_OUTLINED
};

enum svg_weight {
	SVG_REGULAR,
	SVG_BOLD
};

/* Each adds to the body of a picture. */
void svg_text(struct buf *svg, double x, unsigned top, struct str text, enum svg_weight weight);
void svg_fill(struct buf *svg, struct svg_area area, uint32_t colour);
void svg_overlay(struct buf *svg, struct svg_area area, enum svg_overlay overlay);

/* What is drawn between these two shows the tooltip, which may have several lines. */
void svg_begin_group(struct buf *svg, struct str tooltip);
void svg_end_group(struct buf *svg);

/* The whole document. It has its own background, so it reads on any page. */
void svg_write(struct buf *out, struct str body, unsigned width, unsigned height);

#endif
