/* Where the boxes of a flame graph of the change go. Nothing here knows how they are drawn. */
#ifndef CGDELTA_FLAME_BOXES_H
#define CGDELTA_FLAME_BOXES_H

#include "flame/flame.h"

/* The picture's width in the units of a box's edges. */
#define FLAME_WIDTH 120000
#define FLAME_MAX_ROWS 48

/* Of a frame and all that is beneath it. */
struct flame_sums {
	int64_t cost[SIDES];
	int64_t increases, decreases; /* neither is negative */
	bool has_range;               /* some node among them has */
};

enum box_kind {
	BOX_ALL,   /* the first box, and no other */
	BOX_FRAME, /* one node of the stacks */
	BOX_SELF,  /* its parent's self cost, where the parent's net goes the other way */
	BOX_CHAIN, /* `count` frames, each calling the next, that are about equally wide */
	BOX_THIN,  /* `count` neighbours that are too thin to see */
	BOX_DEEP   /* `count` neighbours in the last row, and all beneath them */
};

struct box {
	enum box_kind kind;
	uint32_t parent; /* an earlier box, or NONE */
	uint32_t row;
	uint32_t left, right;
	uint32_t count;
	struct str name, last_name; /* of a frame, or of the two ends of a chain */
	struct flame_sums sums;
	int64_t self_delta; /* of a frame */
	bool is_estimate;
};

struct flame {
	VEC(struct box) boxes; /* row by row, widest first; none if nothing changed */
	uint32_t rows;
};

/* Frames that are narrower than `thinnest` are merged. */
struct flame flame_lay_out(struct arena *arena, const struct stacks *stacks, uint32_t thinnest);

#endif
