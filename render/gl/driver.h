#ifndef RENDER_GL_DRIVER_H
#define RENDER_GL_DRIVER_H

#include <stdbool.h>

/* Of the current context. */
const char *driver_name(void);
bool driver_is_software(void);
/* Never more than TEXTURE_MAX_SIDE. */
bool driver_renders_half_floats(void);
int driver_max_texture_side(void);

#endif
