#include "formats/axis.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"

static const struct {
	const char *name;
	float columns[3][3];
} axes[] = {
	[UP_UNSET] = { "y", { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } },
	[UP_Y] = { "y", { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } },
	[UP_MINUS_Y] = { "-y", { { 1, 0, 0 }, { 0, -1, 0 }, { 0, 0, -1 } } },
	[UP_Z] = { "z", { { 1, 0, 0 }, { 0, 0, -1 }, { 0, 1, 0 } } },
	[UP_MINUS_Z] = { "-z", { { 1, 0, 0 }, { 0, 0, 1 }, { 0, -1, 0 } } },
	[UP_X] = { "x", { { 0, 1, 0 }, { -1, 0, 0 }, { 0, 0, 1 } } },
	[UP_MINUS_X] = { "-x", { { 0, -1, 0 }, { 1, 0, 0 }, { 0, 0, 1 } } },
};

bool up_axis_parse(const char *text, enum up_axis *axis)
{
	if (text[0] == '+' && text[1] != '-')
		text++;
	for (size_t i = UP_Y; i < LENGTH(axes); i++) {
		if (strcasecmp(text, axes[i].name) == 0) {
			*axis = (enum up_axis)i;
			return true;
		}
	}
	return false;
}

const char *up_axis_name(enum up_axis axis)
{
	return axes[axis].name;
}

void up_axis_rotation(enum up_axis axis, float columns[3][3])
{
	memcpy(columns, axes[axis].columns, sizeof axes[axis].columns);
}
