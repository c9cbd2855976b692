#ifndef FORMATS_AXIS_H
#define FORMATS_AXIS_H

#include <stdbool.h>

/* The axis of a file's own coordinates that points up. */
enum up_axis {
	UP_UNSET,
	UP_Y,
	UP_MINUS_Y,
	UP_Z,
	UP_MINUS_Z,
	UP_X,
	UP_MINUS_X
};

#define UP_AXIS_NAMES "y, -y, z, -z, x or -x"

bool up_axis_parse(const char *text, enum up_axis *axis);
const char *up_axis_name(enum up_axis axis);
/* The columns of the rotation that turns the axis onto +Y. */
void up_axis_rotation(enum up_axis axis, float columns[3][3]);

#endif
