/* Runs the user's build command. */
#ifndef CGDELTA_RECORD_MEASURE_BUILD_COMMAND_H
#define CGDELTA_RECORD_MEASURE_BUILD_COMMAND_H

#include "build.h"

/* For each build that has not failed, several at once. Stops if a required one fails. */
void build_commands_run(struct build *builds, size_t count, const struct recipe *recipe,
                        const char *command, bool keeps_output_apart);

#endif
