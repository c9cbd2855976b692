#ifndef FORMATS_PLY_SPLATS_H
#define FORMATS_PLY_SPLATS_H

#include <stdio.h>

#include "formats/capture.h"

/* A 3DGS PLY or a compressed one. */
struct capture *ply_load_splats(FILE *file, size_t size, struct vit_error *error);

#endif
