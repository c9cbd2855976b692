#include "render/gl/driver.h"

#include <string.h>

#include "base/scalar.h"
#include "render/gl/texture.h"

const char *driver_name(void)
{
	const char *name = (const char *)glGetString(GL_RENDERER);
	return name ? name : "unknown";
}

bool driver_is_software(void)
{
	return strstr(driver_name(), "llvmpipe") || strstr(driver_name(), "softpipe");
}

int driver_max_texture_side(void)
{
	GLint side = 0;
	glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
	return MIN(side, TEXTURE_MAX_SIDE);
}
