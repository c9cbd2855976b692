#ifndef FORMATS_DOT_SPLAT_H
#define FORMATS_DOT_SPLAT_H

#include "formats/capture.h"

struct capture *dot_splat_load(FILE *file, size_t size, struct vit_error *error);

#endif
