#ifndef RENDER_GL_DRIVER_H
#define RENDER_GL_DRIVER_H

#include <stdbool.h>

/* Of the current context. */
const char *driver_name(void);
bool driver_is_software(void);
/* Never more than TEXTURE_MAX_SIDE. */
int driver_max_texture_side(void);

#endif
