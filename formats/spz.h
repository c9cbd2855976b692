#ifndef FORMATS_SPZ_H
#define FORMATS_SPZ_H

#include "formats/capture.h"

struct capture *spz_decode(struct bytes file, struct vit_error *error);

#endif
