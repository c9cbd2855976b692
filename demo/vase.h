#ifndef DEMO_VASE_H
#define DEMO_VASE_H

#include "base/error.h"

/* A glazed vase, 0.9 m tall and standing on the origin, as a 3DGS PLY with +Y up. */
bool vase_write(const char *path, struct vit_error *error);

#endif
