/* The graph's cycles. */
#ifndef CGDELTA_GRAPH_COMPONENTS_H
#define CGDELTA_GRAPH_COMPONENTS_H

#include "graph.h"

/* Sets each node's component, and returns the nodes with callees before their callers. */
uint32_t *find_components(struct arena *arena, struct graph *graph);

#endif
